#include "debugger/hit_count.h"

#include <algorithm>
#include <array>

#include "support/text.h"

namespace gfc::debugger {

std::optional<HitCount> HitCount::parse(std::string_view text) {
  using enum Test;
  static constexpr std::array<std::pair<std::string_view, Test>, 7> signs{
      {{"==", equal}, {">=", at_least}, {">", above}, {"<=", at_most}, {"<", below}, {"%", multiple}, {"", equal}}};
  text = trimmed(text);
  const auto [sign, chosen] =
      *std::ranges::find_if(signs, [&](const auto& each) { return text.starts_with(each.first); });
  const std::optional<std::int64_t> bound = parse_integer(trimmed(text.substr(sign.size())));
  const std::int64_t least = chosen == at_least || chosen == above ? 0 : 1;
  return bound && *bound >= least ? std::optional(HitCount{chosen, *bound}) : std::nullopt;
}

bool HitCount::takes(std::int64_t hit) const {
  switch (test) {
    case Test::equal: return hit == number;
    case Test::at_least: return hit >= number;
    case Test::above: return hit > number;
    case Test::at_most: return hit <= number;
    case Test::below: return hit < number;
    case Test::multiple: return hit % number == 0;
  }
  return false;
}

}  // namespace gfc::debugger
