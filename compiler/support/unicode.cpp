// The functions of text.h that need Unicode's tables or its encoding, for which they call LLVM's support library. The
// previews' players cannot link it, and so use none of these.

#include <algorithm>
#include <array>

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

#include "support/text.h"

namespace gfc {
namespace {

/// `change` takes each code point, and U+FFFD for each byte that is not part of one.
std::string map_code_points(std::string_view text, char32_t (*change)(char32_t)) {
  std::string result;
  while (!text.empty()) {
    const auto [value, size] = first_code_point(text);
    append_code_point(result, change(value));
    text.remove_prefix(std::max(size, 1U));
  }
  return result;
}

}  // namespace

CodePoint first_wide_code_point(std::string_view text) {
  const auto* const start = reinterpret_cast<const llvm::UTF8*>(std::to_address(text.begin()));
  const llvm::UTF8* next = start;
  llvm::UTF32 value = 0;
  if (llvm::convertUTF8Sequence(&next, start + text.size(), &value, llvm::strictConversion) != llvm::conversionOK)
    return {U'\uFFFD', 0};
  return {value, static_cast<std::uint32_t>(next - start)};
}

void append_code_point(std::string& text, char32_t code_point) {
  std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> bytes{};
  char* end = bytes.data();
  llvm::ConvertCodePointToUTF8(code_point, end);
  text.append(bytes.data(), end);
}

std::string well_formed(std::string_view text) {
  return is_ascii(text) ? std::string(text) : map_code_points(text, [](char32_t same) { return same; });
}

std::string printable(std::string_view text) { return with_control_pictures(well_formed(text)); }

std::string excerpt(std::string_view text) { return printable(shortened(text)); }

std::string case_folded(std::string_view text) {
  return map_code_points(text, [](char32_t each) {
    return static_cast<char32_t>(llvm::sys::unicode::foldCharSimple(static_cast<int>(each)));
  });
}

std::size_t width_of(std::string_view text) {
  if (is_ascii(text)) return text.size();
  std::size_t width = 0;
  while (!text.empty()) {
    const auto [value, size] = first_code_point(text);
    const std::string_view character = text.substr(0, std::max(size, 1U));
    // LLVM gives no width to what it cannot print. gfc shows a control character as a picture, in one cell.
    const int cells = llvm::sys::unicode::columnWidthUTF8(character);
    width += cells >= 0 ? cells : llvm::sys::unicode::isFormatting(static_cast<int>(value)) ? 0 : 1;
    text.remove_prefix(character.size());
  }
  return width;
}

}  // namespace gfc
