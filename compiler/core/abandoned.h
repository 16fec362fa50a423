#pragma once

#include <string_view>
#include <unordered_set>

#include "core/source.h"

namespace gfc {

/// The text that a parser gave up on. A checker asks it before blaming an absence, so that one mistake gives one error.
class Abandoned {
 public:
  void add(Span stretch);

  bool empty() const { return is_empty_; }
  /// Whether the name occurs in that text.
  bool may_declare(std::string_view name) const;
  bool may_declare_in_any_case(std::string_view name) const;

 private:
  std::unordered_set<std::string_view> words_;
  std::unordered_set<std::string> lowered_words_;
  bool is_empty_ = true;
};

}  // namespace gfc
