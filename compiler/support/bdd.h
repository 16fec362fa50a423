#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "support/budget.h"

namespace gfc {

/// A state of whatever is being analysed.
using Bits = std::vector<bool>;
using Bit = std::uint32_t;

/// A set of Bits. Equal sets are equal numbers.
using Set = std::uint32_t;
inline constexpr Set nothing = 0;
inline constexpr Set everything = 1;

/// Makes and combines sets, as reduced, ordered binary decision diagrams. A bit on which a set does not depend costs it
/// nothing. The libraries for these bound their work by time or memory, if at all, and not by a count of steps.
class Bdd {
 public:
  explicit Bdd(Budget& budget);

  /// The members of `if_set` that have this bit, and those of `if_clear` that lack it. Neither may depend on this bit
  /// or a lower one. It spends nothing.
  Set branch(Bit bit, Set if_clear, Set if_set);

  /// The members of `inside` that are in `condition`, and those of `outside` that are not.
  Set choose(Set condition, Set inside, Set outside);
  Set both(Set left, Set right) { return choose(left, right, nothing); }
  Set either(Set left, Set right) { return choose(left, everything, right); }
  Set complement(Set set) { return choose(set, nothing, everything); }
  /// Whatever is in `set` once this bit is given this value.
  Set given(Set set, Bit bit, bool value);
  bool contains(Set set, const Bits& bits) const;
  /// For a set that is not `nothing`: values for some bits that make a member, whatever the others are. It has a bit
  /// clear wherever it can, and stops short at `most` bits.
  std::vector<std::pair<Bit, bool>> example_of(Set set, std::size_t most) const;

 private:
  /// A bit, and the sets for its two values.
  using Node = std::array<std::uint32_t, 3>;
  using Operands = std::array<std::uint32_t, 3>;
  struct Result {
    Operands operands;
    Set set;
  };

  Bit top_bit(Set set) const { return nodes_[set][0]; }
  Set half(Set set, Bit bit, bool value) const { return top_bit(set) == bit ? nodes_[set][value ? 2 : 1] : set; }
  Set& slot_for(const Node& node);
  Result& result_for(const Operands& operands);
  void grow();

  Budget& budget_;
  std::vector<Node> nodes_;
  /// A hash table of the nodes, with `nothing` for an empty slot.
  std::vector<Set> slots_;
  /// A cache, in which a later result replaces an earlier one.
  std::vector<Result> results_;
};

}  // namespace gfc
