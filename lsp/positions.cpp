#include "lsp/positions.h"

#include <algorithm>

#include "base/text.h"

namespace gfc::lsp {

std::uint32_t length_in(Units units, std::string_view text) {
  if (units == Units::utf8) return static_cast<std::uint32_t>(text.size());
  const auto needs_pair = [](char byte) { return static_cast<unsigned char>(byte) >= 0xF0; };
  return count_code_points(text) +
         (units == Units::utf16 ? static_cast<std::uint32_t>(std::ranges::count_if(text, needs_pair)) : 0);
}

Positions::Positions(std::string_view text, Units units, std::string_view mark)
    : text_(text), units_(units), mark_length_(length_in(units, mark)), last_{0, mark_length_} {
  for (std::uint32_t offset = 0; offset < text.size(); ++offset) {
    if (text[offset] == '\n' || (text[offset] == '\r' && !text.substr(offset).starts_with("\r\n")))
      line_starts_.push_back(offset + 1);
  }
}

Position Positions::position_of(std::uint32_t offset) {
  const auto line =
      static_cast<std::uint32_t>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin() - 1);
  if (line != last_.line) {
    last_offset_ = line_starts_[line];
    last_ = {line, line == 0 ? mark_length_ : 0};
  }
  const auto [from, to] = std::minmax(last_offset_, offset);
  const std::uint32_t between = length_in(units_, text_.substr(from, to - from));
  last_.character = offset >= last_offset_ ? last_.character + between : last_.character - between;
  last_offset_ = offset;
  return last_;
}

std::uint32_t Positions::end_of(std::uint32_t line) const {
  if (line >= line_starts_.size() - 1) return static_cast<std::uint32_t>(text_.size());
  const std::uint32_t next = line_starts_[line + 1];
  return next - (text_.substr(0, next).ends_with("\r\n") ? 2 : 1);
}

std::uint32_t Positions::offset_of(Position position) const {
  const std::uint32_t end = end_of(position.line);
  if (position.line >= line_starts_.size()) return end;
  std::uint32_t offset = line_starts_[position.line];
  for (std::uint32_t counted = position.line == 0 ? mark_length_ : 0; offset < end;) {
    const std::uint32_t size = std::max(first_code_point(text_.substr(offset)).size, 1U);
    counted += length_in(units_, text_.substr(offset, size));
    if (counted > position.character) break;
    offset += size;
  }
  return offset;
}

}  // namespace gfc::lsp
