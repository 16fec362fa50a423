#include "support/encoding.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <span>

#include "libc_iconv.inc"
#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc {
namespace {

constexpr char32_t replacement_character = 0xFFFD;
constexpr char32_t last_code_point = 0x10FFFF;

struct ByteOrderMark {
  std::string_view bytes;
  std::string_view encoding;
  std::size_t code_unit_size;
};

constexpr ByteOrderMark utf8_mark{"\xEF\xBB\xBF", utf8, 1};
constexpr std::array<ByteOrderMark, 3> marks{{utf8_mark, {"\xFF\xFE", "UTF-16LE", 2}, {"\xFE\xFF", "UTF-16BE", 2}}};

ByteOrderMark mark_of(std::string_view bytes, std::string_view unmarked_encoding) {
  const auto* mark = std::ranges::find_if(marks, [&](const auto& each) { return bytes.starts_with(each.bytes); });
  return mark != marks.end() ? *mark : ByteOrderMark{"", unmarked_encoding, 1};
}

class Converter {
 public:
  Converter(std::string_view from, std::string_view to)
      : descriptor_(iconv_open(std::string(to).c_str(), std::string(from).c_str())) {
    if (reinterpret_cast<std::intptr_t>(descriptor_) == -1)
      throw Failure(formatted("this system's iconv cannot convert {} to {}", from, to));
  }
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() { iconv_close(descriptor_); }

  /// Converts `input` up to its first invalid byte, at which it is left. `take` gets the result a piece at a time.
  template <typename Unit, typename Take>
  void convert(std::string_view& input, const Take& take) {
    std::array<Unit, 1024> buffer;  // NOLINT(*-member-init): it is filled once for each invalid byte of a binary file.
    for (bool is_done = false; !is_done;) {
      // A last call without input gives what the converter has held back.
      const bool is_last = input.empty();
      char* in = const_cast<char*>(input.data());  // NOLINT(*-const-cast): iconv only reads it.
      char* out = reinterpret_cast<char*>(buffer.data());
      std::size_t in_left = input.size(), out_left = sizeof buffer;
      const std::size_t result = iconv(descriptor_, is_last ? nullptr : &in, &in_left, &out, &out_left);
      is_done = is_last || (result == static_cast<std::size_t>(-1) && errno != E2BIG);
      input.remove_prefix(input.size() - in_left);
      take(std::span(buffer.data(), buffer.size() - out_left / sizeof(Unit)));
    }
  }

 private:
  iconv_t descriptor_;
};

/// By way of code points, since glibc lets values beyond Unicode through from UTF-8 to UTF-8.
void convert_to_text(std::string_view bytes, const ByteOrderMark& mark, DecodedText& decoded) {
  const auto add_invalid = [&](char32_t byte) {
    if (!decoded.first_invalid)
      decoded.first_invalid = {static_cast<std::uint32_t>(decoded.text.size()), static_cast<unsigned char>(byte)};
    append_code_point(decoded.text, replacement_character);
  };
  const auto add = [&](std::span<const wchar_t> characters) {
    for (const char32_t character : characters)
      character <= last_code_point ? append_code_point(decoded.text, character) : add_invalid(0xF0 | character >> 18U);
  };
  Converter converter(mark.encoding, "WCHAR_T");
  // DOS ends even UTF-16 with a single byte.
  while (converter.convert<wchar_t>(bytes, add), !bytes.empty() && bytes != "\x1A" && bytes != std::string(1, '\0')) {
    add_invalid(static_cast<unsigned char>(bytes.front()));
    bytes.remove_prefix(std::min(mark.code_unit_size, bytes.size()));
  }
}

std::optional<std::string> encode(std::string_view text, std::string_view encoding) {
  if (encoding == utf8) return std::string(text);
  std::string bytes;
  Converter(utf8, encoding).convert<char>(text, [&](std::span<const char> piece) {
    bytes.append(piece.data(), piece.size());
  });
  return text.empty() ? std::optional(std::move(bytes)) : std::nullopt;
}

void remove_end_of_file_marker(std::string& text) {
  // An editor that opened a DOS file may have put a line end after the marker.
  const std::size_t tail = text.find_last_not_of(std::string_view("\x1A\0\r\n", 4)) + 1;
  const std::size_t marker = text.find_first_of(std::string_view("\x1A\0", 2), tail);
  if (marker != std::string::npos) text.resize(marker);
}

}  // namespace

bool is_known_encoding(std::string_view name) {
  // To iconv, no name means the locale's encoding, and `//IGNORE` after one means to drop invalid bytes.
  const auto is_allowed = [](char c) { return is_in_name(c) || c == '-' || c == '.'; };
  if (name.empty() || !std::ranges::all_of(name, is_allowed)) return false;
  try {
    const Converter converter(name, "WCHAR_T");
    return true;
  } catch (const Failure&) {
    return false;
  }
}

DecodedText decode(std::string bytes, std::string_view encoding) {
  const ByteOrderMark mark = mark_of(bytes, encoding);
  DecodedText decoded{.encoding = std::string(mark.encoding), .has_byte_order_mark = !mark.bytes.empty()};
  if (mark.encoding == utf8 && is_ascii(bytes)) {
    decoded.text = std::move(bytes);
  } else {
    convert_to_text(std::string_view(bytes).substr(mark.bytes.size()), mark, decoded);
  }
  remove_end_of_file_marker(decoded.text);
  return decoded;
}

std::optional<std::string> with_new_text(std::string_view bytes, std::string_view encoding, std::string_view text) {
  const ByteOrderMark mark = mark_of(bytes, encoding);
  const auto old_part = encode(decode(std::string(bytes), encoding).text, mark.encoding);
  const auto new_part = encode(text, mark.encoding);
  bytes.remove_prefix(mark.bytes.size());
  if (!old_part || !new_part || !bytes.starts_with(*old_part)) return std::nullopt;
  std::string result = formatted("{}{}{}", mark.bytes, *new_part, bytes.substr(old_part->size()));
  return decode(result, encoding).text == text ? std::optional(std::move(result)) : std::nullopt;
}

std::string marked_if_needed(std::string text, std::string_view encoding) {
  if (decode(text, encoding).text != text) text.insert(0, utf8_mark.bytes);
  return text;
}

}  // namespace gfc
