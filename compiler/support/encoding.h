#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// Turns a file's bytes into text and back, with iconv. An encoding is a name that iconv knows, and is never guessed.
namespace gfc {

inline constexpr std::string_view utf8 = "UTF-8";

struct DecodedText {
  /// A byte that is not valid in the encoding.
  struct InvalidByte {
    /// Where U+FFFD stands for it in the text.
    std::uint32_t offset;
    unsigned char value;
  };

  /// Well-formed UTF-8, without the byte order mark or any trailing Ctrl-Z and NULs. Line ends are as they were.
  std::string text;
  /// The encoding that the bytes were read in.
  std::string encoding;
  bool has_byte_order_mark = false;
  std::optional<InvalidByte> first_invalid;
};

bool is_known_encoding(std::string_view name);

/// A byte order mark takes precedence over `encoding`, which must be known.
DecodedText decode(std::string bytes, std::string_view encoding = utf8);

/// What a file that holds `bytes` must hold instead to decode to `text`. It keeps its encoding, its byte order mark and
/// whatever follows its text. Gives nothing if the encoding cannot write the old text as it was, or the new one at all.
std::optional<std::string> with_new_text(std::string_view bytes, std::string_view encoding, std::string_view text);

/// A new file that decodes to `text` in a place where files without a byte order mark are read in `encoding`.
std::string marked_if_needed(std::string text, std::string_view encoding);

}  // namespace gfc
