#include "syntax/antlr_tree.h"

namespace gfc::antlr {

void Tree::destroy_from(std::size_t first) {
  for (std::size_t i = first; i < rules_.size(); ++i) {
    rules_[i]->children.clear();
    rules_[i]->children.swap(child_lists_[i]);
    rules_[i]->~Rule();
  }
  rules_.resize(first);
  unpinned_memory_.release();
}

void Tree::clear() {
  destroy_from(0);
  memory_.release();
  pinned_ = 0;
}

void Tree::clear_unpinned() {
  if (pinned_ == 0) pinned_ = rules_.size();
  destroy_from(pinned_);
}

}  // namespace gfc::antlr
