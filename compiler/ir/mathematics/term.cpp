#include "ir/mathematics/term.h"

#include <ranges>

namespace gfc::ir::mathematics {

Term magnitude(Term x) {
  // Subtracting from zero, unlike negating, makes both zeros positive.
  return x.with(Op::less_or_equal, 0).choose(x.number(0) - x, x);
}

Term clamped(Term x, double limit) {
  const Term low = x.number(-limit), high = x.number(limit);
  return (x < low).choose(low, (high < x).choose(high, x));
}

Term polynomial(Term x, std::initializer_list<double> terms) {
  Term sum = x.number(*std::rbegin(terms));
  for (const double term : std::views::reverse(terms) | std::views::drop(1)) sum = sum * x + term;
  return sum;
}

}  // namespace gfc::ir::mathematics
