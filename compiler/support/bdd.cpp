#include "support/bdd.h"

namespace gfc {
namespace {

/// Comes after every real bit, and is no set's number.
constexpr std::uint32_t no_bit = UINT32_MAX;
constexpr std::size_t first_table_size = 1024;
constexpr std::size_t slots_per_result = 2;

std::size_t hash(const std::array<std::uint32_t, 3>& words) {
  std::uint64_t mixed = 0;
  for (const std::uint32_t word : words) mixed = (mixed + word) * 0x9E3779B97F4A7C15;
  return mixed >> 32U;
}

}  // namespace

Bdd::Bdd(Budget& budget) : budget_(budget), nodes_(2, {no_bit}) { grow(); }

Set Bdd::branch(Bit bit, Set if_clear, Set if_set) {
  if (if_clear == if_set) return if_set;
  if (2 * nodes_.size() > slots_.size()) grow();
  const Node node{bit, if_clear, if_set};
  Set& slot = slot_for(node);
  if (slot == nothing) {
    slot = static_cast<Set>(nodes_.size());
    nodes_.push_back(node);
  }
  return slot;
}

Set Bdd::choose(Set condition, Set inside, Set outside) {
  if (inside == condition) inside = everything;
  if (outside == condition) outside = nothing;
  if (condition == everything || inside == outside) return inside;
  if (condition == nothing) return outside;
  if (inside == everything && outside == nothing) return condition;
  const Operands operands{condition, inside, outside};
  if (const Result& known = result_for(operands); known.operands == operands) return known.set;

  budget_.spend();
  const Bit bit = std::min({top_bit(condition), top_bit(inside), top_bit(outside)});
  const Set if_clear = choose(half(condition, bit, false), half(inside, bit, false), half(outside, bit, false));
  const Set if_set = choose(half(condition, bit, true), half(inside, bit, true), half(outside, bit, true));
  const Set set = branch(bit, if_clear, if_set);
  result_for(operands) = {operands, set};
  return set;
}

Set Bdd::given(Set set, Bit bit, bool value) {
  const Bit top = top_bit(set);
  if (top >= bit) return half(set, bit, value);
  const Operands operands{set, no_bit, 2 * bit + (value ? 1 : 0)};
  if (const Result& known = result_for(operands); known.operands == operands) return known.set;

  budget_.spend();
  const Set if_clear = given(half(set, top, false), bit, value);
  const Set result = branch(top, if_clear, given(half(set, top, true), bit, value));
  result_for(operands) = {operands, result};
  return result;
}

bool Bdd::contains(Set set, const Bits& bits) const {
  while (top_bit(set) != no_bit) set = half(set, top_bit(set), bits[top_bit(set)]);
  return set == everything;
}

std::vector<std::pair<Bit, bool>> Bdd::example_of(Set set, std::size_t most) const {
  std::vector<std::pair<Bit, bool>> values;
  while (set != everything && values.size() < most) {
    const Bit bit = top_bit(set);
    const bool value = half(set, bit, false) == nothing;
    values.emplace_back(bit, value);
    set = half(set, bit, value);
  }
  return values;
}

Set& Bdd::slot_for(const Node& node) {
  for (std::size_t at = hash(node);; ++at) {
    Set& slot = slots_[at & (slots_.size() - 1)];
    if (slot == nothing || nodes_[slot] == node) return slot;
  }
}

Bdd::Result& Bdd::result_for(const Operands& operands) { return results_[hash(operands) & (results_.size() - 1)]; }

void Bdd::grow() {
  slots_.assign(std::max(first_table_size, 2 * slots_.size()), nothing);
  for (Set set = everything + 1; set < nodes_.size(); ++set) slot_for(nodes_[set]) = set;
  for (const Result& result : std::exchange(results_, std::vector<Result>(slots_.size() / slots_per_result)))
    result_for(result.operands) = result;
}

}  // namespace gfc
