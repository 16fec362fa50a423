#include "base/edits.h"

#include <algorithm>
#include <map>

#include "base/text.h"

namespace gfc {
namespace {

constexpr char32_t first_beyond_16_bits = 0x10000;

bool is_utf16(Encoding encoding) {
  return encoding == Encoding::utf16_little_endian || encoding == Encoding::utf16_big_endian;
}

std::size_t byte_order_mark_size(Encoding encoding) {
  return is_utf16(encoding) ? 2 : encoding == Encoding::utf8_with_bom ? 3 : 0;
}

/// How many of the first `bytes` were decoded to `text`.
std::size_t size_as_stored(std::string_view text, std::string_view bytes, Encoding encoding) {
  std::size_t size = 0;
  while (!text.empty() && size < bytes.size()) {
    const CodePoint character = first_code_point(text);
    text.remove_prefix(character.size);
    if (is_utf16(encoding)) {
      size += character.value < first_beyond_16_bits ? 2 : 4;
    } else {
      // Among UTF-8, a stray byte is a character too.
      size += encoding == Encoding::windows_1252 ? 1 : std::max(first_code_point(bytes.substr(size)).size, 1U);
    }
  }
  return std::min(size, bytes.size());
}

/// A question mark for a character that it lacks.
char in_windows_1252(char32_t character) {
  static const std::map<char32_t, char> beyond_ascii = [] {
    std::map<char32_t, char> bytes;
    for (int value = 0x80; value <= 0xFF; ++value) {
      const auto byte = static_cast<char>(value);
      bytes.emplace(first_code_point(decode({byte}).text).value, byte);
    }
    return bytes;
  }();
  if (character < 0x80) return static_cast<char>(character);
  const auto found = beyond_ascii.find(character);
  return found != beyond_ascii.end() ? found->second : '?';
}

void append_utf16(std::string& bytes, char32_t character, bool big_endian) {
  if (character >= first_beyond_16_bits) {
    append_utf16(bytes, 0xD800 + ((character - first_beyond_16_bits) >> 10U), big_endian);
    append_utf16(bytes, 0xDC00 + (character & 0x3FFU), big_endian);
    return;
  }
  const auto high = static_cast<char>(character >> 8U), low = static_cast<char>(character & 0xFFU);
  bytes += {big_endian ? high : low, big_endian ? low : high};
}

void append_encoded(std::string& bytes, std::string_view text, Encoding encoding) {
  while (!text.empty()) {
    const auto [character, size] = first_code_point(text);
    text.remove_prefix(std::max(size, 1U));
    if (is_utf16(encoding)) {
      append_utf16(bytes, character, encoding == Encoding::utf16_big_endian);
    } else if (encoding == Encoding::windows_1252) {
      bytes += in_windows_1252(character);
    } else {
      append_code_point(bytes, character);
    }
  }
}

}  // namespace

std::string edited_text(std::string_view text, std::span<const Edit> edits) {
  std::string result;
  std::size_t done = 0;
  for (const Edit& edit : edits) {
    result.append(text.substr(done, edit.span.begin - done)).append(edit.text);
    done = edit.span.end;
  }
  return result.append(text.substr(done));
}

std::optional<std::string> edited_bytes(std::string_view bytes, std::span<const Edit> edits) {
  if (edits.empty()) return std::string(bytes);
  const SourceFile& file = *edits.front().span.file;
  const Encoding encoding = file.encoding();
  const auto take = [&](std::size_t size) {
    const std::string_view taken = bytes.substr(0, size);
    bytes.remove_prefix(taken.size());
    return taken;
  };
  std::string result(take(byte_order_mark_size(encoding)));
  std::size_t done = 0;
  for (const Edit& edit : edits) {
    result += take(size_as_stored(file.text().substr(done, edit.span.begin - done), bytes, encoding));
    take(size_as_stored(edit.span.text(), bytes, encoding));
    append_encoded(result, edit.text, encoding);
    done = edit.span.end;
  }
  result += bytes;
  if (decode(result).text != edited_text(file.text(), edits)) return std::nullopt;
  return result;
}

}  // namespace gfc
