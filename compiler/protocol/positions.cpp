#include "protocol/positions.h"

#include <algorithm>

#include "support/text.h"

namespace gfc {
namespace {

constexpr std::uint32_t stretch_size = 64;

}  // namespace

std::uint32_t length_in(Units units, std::string_view text) {
  if (units == Units::bytes) return static_cast<std::uint32_t>(text.size());
  const auto needs_pair = [](char byte) { return static_cast<unsigned char>(byte) >= 0xF0; };
  return count_code_points(text) +
         (units == Units::utf16 ? static_cast<std::uint32_t>(std::ranges::count_if(text, needs_pair)) : 0);
}

Positions::Positions(std::string_view text, Units units, std::string_view mark)
    : text_(text), units_(units), mark_length_(length_in(units, mark)) {
  for (std::uint32_t offset = 0; offset < text.size(); ++offset) {
    if (text[offset] == '\n' || (text[offset] == '\r' && !text.substr(offset).starts_with("\r\n")))
      line_starts_.push_back(offset + 1);
  }
  if (units == Units::bytes || is_ascii(text)) return;
  stretch_starts_.push_back(0);
  for (std::size_t offset = 0; offset + stretch_size <= text.size(); offset += stretch_size)
    stretch_starts_.push_back(stretch_starts_.back() + length_in(units, text.substr(offset, stretch_size)));
}

std::uint32_t Positions::units_before(std::uint32_t offset) const {
  if (stretch_starts_.empty()) return offset;
  const std::uint32_t into_stretch = offset % stretch_size;
  return stretch_starts_[offset / stretch_size] + length_in(units_, text_.substr(offset - into_stretch, into_stretch));
}

Position Positions::position_of(std::uint32_t offset) const {
  const auto line =
      static_cast<std::uint32_t>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin() - 1);
  return {line, (line == 0 ? mark_length_ : 0) + units_before(offset) - units_before(line_starts_[line])};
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

}  // namespace gfc
