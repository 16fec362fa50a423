#pragma once

#include <vector>

#include "core/tokens.h"

namespace gfc {

/// The pairs of brackets in a file. One that lacks its partner is in none.
class Brackets {
 public:
  explicit Brackets(TokenRun tokens);

  /// From each opening bracket through its closing one, in the order of the first.
  const std::vector<Span>& pairs() const { return pairs_; }
  /// From `head` through the block that the next `{` opens, if that is ever closed.
  Span through_block(Span head) const;

 private:
  std::vector<Span> pairs_;
  /// The offset of each `{`.
  std::vector<std::uint32_t> braces_;
};

}  // namespace gfc
