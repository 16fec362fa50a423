#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace gfc {

/// What a position's `character` counts.
enum class Units { bytes, utf16, utf32 };

/// Of a text in UTF-8.
std::uint32_t length_in(Units units, std::string_view text);

/// Both count from 0.
struct Position {
  std::uint32_t line;
  std::uint32_t character;
};

/// Converts between offsets in UTF-8 and the protocol's positions. Its lines are not quite a SourceFile's, to which
/// CR CR LF is one line end.
class Positions {
 public:
  /// The text must outlive this. `mark` is what the editor has before it: a byte order mark, or nothing.
  Positions(std::string_view text, Units units, std::string_view mark = {});

  Position position_of(std::uint32_t offset) const;
  /// A position past the end of its line is at that end, and one within a character is before it.
  std::uint32_t offset_of(Position position) const;
  /// The offset of the line's end.
  std::uint32_t end_of(std::uint32_t line) const;

 private:
  std::uint32_t units_before(std::uint32_t offset) const;

  std::string_view text_;
  Units units_;
  std::uint32_t mark_length_;
  std::vector<std::uint32_t> line_starts_{0};
  /// The units before each stretch of the text, so that a position is quick to find on a line of any length. Empty if
  /// each byte is a unit.
  std::vector<std::uint32_t> stretch_starts_;
};

}  // namespace gfc
