#include "lsp/edited_text.h"

#include <algorithm>
#include <tuple>

#include "support/text.h"

namespace gfc::lsp {
namespace {

constexpr std::string_view line_ends = "\r\n";

}  // namespace

void EditedText::replace(Position one, Position other, std::string_view text) {
  if (std::tie(other.line, other.character) < std::tie(one.line, one.character)) std::swap(one, other);
  move_to(one);
  const Position start = cursor_;
  const std::size_t kept = before_.size();
  move_to(other);
  before_.resize(kept);
  cursor_ = start;
  after_.append(text.rbegin(), text.rend());
  // The two have just become one line end, in which the cursor cannot stand.
  if (before_.ends_with('\r') && after_.ends_with('\n')) move_to_line_above();
}

std::string EditedText::take() {
  move_forward(after_.size());
  return std::move(before_);
}

void EditedText::move_to(Position wanted) {
  while (cursor_.line > wanted.line) move_to_line_above();
  while (cursor_.line < wanted.line && !after_.empty()) move_to_line_below();
  if (cursor_.line != wanted.line) return;
  while (cursor_.character < wanted.character && !is_at_line_end()) {
    const std::size_t start = before_.size();
    do move_forward(1);
    while (!after_.empty() && !starts_code_point(after_.back()));
    cursor_.character += length_in(units_, std::string_view(before_).substr(start));
  }
  while (cursor_.character > wanted.character) {
    std::size_t start = before_.size() - 1;
    while (start > 0 && !starts_code_point(before_[start])) --start;
    cursor_.character -= length_in(units_, std::string_view(before_).substr(start));
    move_back(before_.size() - start);
  }
}

void EditedText::move_to_line_above() {
  const auto move_to_line_start = [this] { move_back(before_.size() - (before_.find_last_of(line_ends) + 1)); };
  move_to_line_start();
  move_back(before_.ends_with("\r\n") ? 2 : 1);
  move_to_line_start();
  cursor_ = {cursor_.line - 1, 0};
}

/// On the last line, it goes to the end.
void EditedText::move_to_line_below() {
  const std::size_t start = before_.size();
  while (!is_at_line_end()) move_forward(1);
  if (after_.empty()) {
    cursor_.character += length_in(units_, std::string_view(before_).substr(start));
    return;
  }
  move_forward(after_.ends_with("\n\r") ? 2 : 1);
  cursor_ = {cursor_.line + 1, 0};
}

void EditedText::move_forward(std::size_t bytes) {
  for (; bytes > 0; --bytes, after_.pop_back()) before_ += after_.back();
}

void EditedText::move_back(std::size_t bytes) {
  for (; bytes > 0; --bytes, before_.pop_back()) after_ += before_.back();
}

bool EditedText::is_at_line_end() const { return after_.empty() || after_.back() == '\r' || after_.back() == '\n'; }

}  // namespace gfc::lsp
