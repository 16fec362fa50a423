#pragma once

#include <string>

namespace gfc {

enum class Encoding { utf8, utf8_with_bom, utf16_little_endian, utf16_big_endian, windows_1252 };

struct DecodedText {
  /// Well-formed UTF-8, without the byte order mark or any trailing Ctrl-Z and NULs. Line ends are as they were.
  std::string text;
  Encoding encoding;
};

/// Never fails: whatever is neither UTF-8 nor marked as UTF-16 is Windows-1252.
DecodedText decode(std::string bytes);

}  // namespace gfc
