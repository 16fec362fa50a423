#include "base/antlr_tree.h"

namespace gfc::antlr {

void Tree::clear() {
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    rules_[i]->children.clear();
    rules_[i]->children.swap(child_lists_[i]);
    rules_[i]->~Rule();
  }
  rules_.clear();
  memory_.release();
}

}  // namespace gfc::antlr
