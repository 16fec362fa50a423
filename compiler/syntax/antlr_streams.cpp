#include "syntax/antlr_streams.h"

namespace gfc::antlr {

void TokenWindow::discard_consumed() {
  if (next_ < 2) return;
  // The last token consumed stays, as LT(-1).
  const std::size_t gone = next_ - 1;
  drop_slots_before(gone, gone);
  first_ += gone;
}

void TokenWindow::cut_out(std::size_t first, std::size_t end) {
  for (std::size_t slot = end - first_; slot < filled_; ++slot) slots_[slot]->index -= end - first;
  drop_slots_before(end - first_, end - first);
}

void TokenWindow::drop_slots_before(std::size_t end, std::size_t count) {
  for (std::size_t slot = end; slot < filled_; ++slot) slots_[slot - count].swap(slots_[slot]);
  next_ -= count;
  filled_ -= count;
}

ParserToken* TokenWindow::fill_to(std::size_t slot) {
  for (; filled_ <= slot && (filled_ == 0 || slots_[filled_ - 1]->lexeme.type != EOF); ++filled_) {
    if (filled_ == slots_.size()) slots_.push_back(std::make_unique<ParserToken>());
    // In place: a copy would read the fields just as they are being written, which stalls the processor.
    new (&slots_[filled_]->lexeme) Lexeme(supply_());
    slots_[filled_]->index = first_ + filled_;
  }
  return slots_[filled_ - 1].get();
}

}  // namespace gfc::antlr
