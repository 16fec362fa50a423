#include "base/encoding.h"

#include <string_view>

#include "base/text.h"

namespace gfc {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

bool is_utf8(std::string_view bytes) {
  if (is_ascii(bytes)) return true;
  while (!bytes.empty()) {
    const std::uint32_t size = first_code_point(bytes).size;
    if (size == 0) return false;
    bytes.remove_prefix(size);
  }
  return true;
}

void append_windows_1252(std::string& text, unsigned char byte) {
  // Where it differs from Latin-1: bytes 0x80 to 0x9F.
  constexpr std::u16string_view upper = u"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ";
  append_code_point(text, byte >= 0x80 && byte < 0xA0 ? upper[byte - 0x80] : byte);
}

/// Text that is declared to be UTF-8 keeps its well-formed sequences, and only stray bytes count as Windows-1252.
std::string from_bytes(std::string_view bytes, bool declared_utf8) {
  std::string text;
  while (!bytes.empty()) {
    const std::uint32_t size = declared_utf8 ? first_code_point(bytes).size : 0;
    if (size == 0) append_windows_1252(text, static_cast<unsigned char>(bytes[0]));
    text += bytes.substr(0, size);
    bytes.remove_prefix(size == 0 ? 1 : size);
  }
  return text;
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const std::size_t units = bytes.size() / 2;
  const auto unit = [&](std::size_t index) -> char32_t {
    if (index >= units) return 0;
    const char32_t first = static_cast<unsigned char>(bytes[2 * index]);
    const char32_t second = static_cast<unsigned char>(bytes[2 * index + 1]);
    return big_endian ? first << 8U | second : second << 8U | first;
  };
  std::string text;
  for (std::size_t i = 0; i < units; ++i) {
    char32_t value = unit(i);
    if ((value & 0xFC00U) == 0xD800 && (unit(i + 1) & 0xFC00U) == 0xDC00) {
      value = 0x10000 + ((value & 0x3FFU) << 10U | (unit(++i) & 0x3FFU));
    } else if ((value & 0xF800U) == 0xD800) {
      value = replacement_character;
    }
    append_code_point(text, value);
  }
  const bool ends_in_half_a_unit = bytes.size() % 2 != 0 && bytes.back() != '\x1A' && bytes.back() != '\0';
  if (ends_in_half_a_unit) append_code_point(text, replacement_character);
  return text;
}

DecodedText convert(std::string bytes) {
  const std::string_view view = bytes;
  if (view.starts_with("\xFF\xFE")) return {from_utf16(view.substr(2), false), Encoding::utf16_little_endian};
  if (view.starts_with("\xFE\xFF")) return {from_utf16(view.substr(2), true), Encoding::utf16_big_endian};
  if (view.starts_with("\xEF\xBB\xBF")) return {from_bytes(view.substr(3), true), Encoding::utf8_with_bom};
  if (is_utf8(view)) return {std::move(bytes), Encoding::utf8};
  return {from_bytes(view, false), Encoding::windows_1252};
}

}  // namespace

DecodedText decode(std::string bytes) {
  DecodedText decoded = convert(std::move(bytes));
  std::string& text = decoded.text;
  // An editor that opened a DOS file may have put a line end after the marker.
  const std::size_t tail = text.find_last_not_of(std::string_view("\x1A\0\r\n", 4)) + 1;
  const std::size_t marker = text.find_first_of(std::string_view("\x1A\0", 2), tail);
  if (marker != std::string::npos) text.resize(marker);
  return decoded;
}

}  // namespace gfc
