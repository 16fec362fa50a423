#include "core/brackets.h"

#include <algorithm>

namespace gfc {

Brackets::Brackets(TokenRun tokens) {
  std::vector<Span> open;
  const auto close = [&](std::string_view opening, Span closing) {
    if (open.empty() || open.back().text() != opening) return;
    pairs_.push_back(open.back().through(closing));
    open.pop_back();
  };
  for (const Token& token : tokens) {
    // A brace ends any other bracket that was left open.
    while ((token.is("{") || token.is("}")) && !open.empty() && open.back().text() != "{") open.pop_back();
    if (token.is("{") || token.is("(") || token.is("[")) open.push_back(token.span);
    if (token.is("{")) braces_.push_back(token.span.begin);
    if (token.is("}")) close("{", token.span);
    if (token.is(")")) close("(", token.span);
    if (token.is("]")) close("[", token.span);
  }
  std::ranges::sort(pairs_, {}, &Span::begin);
}

Span Brackets::through_block(Span head) const {
  const auto brace = std::ranges::lower_bound(braces_, head.end);
  if (brace == braces_.end()) return head;
  const auto block = std::ranges::lower_bound(pairs_, *brace, {}, &Span::begin);
  return block != pairs_.end() && block->begin == *brace ? head.through(*block) : head;
}

}  // namespace gfc
