#pragma once

#include <string>

#include "protocol/positions.h"

namespace gfc::lsp {

/// A text that takes an editor's changes, each in the positions that the last one left. A format or a replace sends
/// thousands, upwards or downwards, so each costs only its distance from the one before.
class EditedText {
 public:
  /// The text is UTF-8.
  EditedText(std::string_view text, Units units) : after_(text.rbegin(), text.rend()), units_(units) {}

  /// The positions mean what they do to `Positions::offset_of`, and may come in either order.
  void replace(Position one, Position other, std::string_view text);
  std::string take();

 private:
  void move_to(Position wanted);
  void move_to_line_above();
  void move_to_line_below();
  void move_forward(std::size_t bytes);
  void move_back(std::size_t bytes);
  bool is_at_line_end() const;

  /// The text on each side of the cursor, the second in reverse.
  std::string before_, after_;
  Position cursor_{0, 0};
  Units units_;
};

}  // namespace gfc::lsp
