#include "languages/sbl/ide/standpoint.h"

#include "languages/sbl/check/check.h"
#include "languages/sbl/ide/open_calls.h"
#include "languages/sbl/syntax/parse.h"

namespace gfc::sbl {

std::optional<Type> Standpoint::type_of(TokenRun expression) const {
  if (expression.empty()) return std::nullopt;
  const std::optional<syntax::Expression> parsed =
      parse_expression(expression.front().span.through(expression.back().span));
  return parsed ? type_at(program, vantage, *parsed) : std::nullopt;
}

std::optional<Type> Standpoint::type_before_operator(TokenRun tokens) const {
  // Words such as `wait until` may stand before it, and they are not reserved.
  constexpr std::size_t most_leading_words = 2;
  const TokenRun sum = last_sum(tokens);
  for (std::size_t skipped = 0; skipped <= most_leading_words && skipped < sum.size(); ++skipped) {
    if (const std::optional<Type> type = type_of(sum.subspan(skipped))) return type;
  }
  return std::nullopt;
}

const Monster* Standpoint::monster_named(const Token& name) const {
  const NamedType* type = find_type(site(), name.text()).item;
  return type != nullptr ? type->monster : nullptr;
}

}  // namespace gfc::sbl
