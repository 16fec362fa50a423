#include "base/antlr_streams.h"

namespace gfc::antlr {

void TokenWindow::discard_consumed() {
  if (next_ < 2) return;
  // The last token consumed stays, as LT(-1).
  const std::size_t gone = next_ - 1;
  for (std::size_t slot = gone; slot < filled_; ++slot) slots_[slot - gone].swap(slots_[slot]);
  first_ += gone;
  next_ -= gone;
  filled_ -= gone;
}

void TokenWindow::cut_out(std::size_t first, std::size_t end) {
  const std::size_t gone = end - first;
  for (std::size_t slot = end - first_; slot < filled_; ++slot) {
    slots_[slot]->index -= gone;
    slots_[slot - gone].swap(slots_[slot]);
  }
  next_ -= gone;
  filled_ -= gone;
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
