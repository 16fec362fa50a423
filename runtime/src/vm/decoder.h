#pragma once

#include <algorithm>

#include <gfc/detail/stack_reads.h>

#include "patterns.h"

/// Turns verified code into the steps of the virtual machine, by way of drafts.
namespace gfc::runtime::bytecode {

/// An instruction in the form that patterns are written for.
struct Draft {
  Op op = Op::fault;
  /// All but its function, and the pointers to other steps of the routine.
  Step step{};
  /// Indices among the drafts, for a jump, a branch or a test.
  std::uint32_t target = absent, otherwise = absent;
  bool is_target = false;
  /// Whether it was a subtraction of a constant, and is now an addition whose second operand must be its number.
  bool is_negated = false;
};

/// For a routine of the image, once all those before it have their steps. `state_count` is the least of any kind that
/// can run it.
std::vector<Draft> drafts_of(const Image& image, const Routine& routine, const StackReads& reads,
                             std::uint32_t state_count);
std::vector<Step> steps_for(std::vector<Draft> drafts, const StackReads& reads);

/// For slots of a word or less.
inline bool may_overlap(Slot one, Slot other) {
  constexpr std::uint32_t widest = sizeof(std::uint32_t);
  if (one.base == other.base) return one.offset < other.offset + widest && other.offset < one.offset + widest;
  return std::min(one.base, other.base) != Slot::stack || std::max(one.base, other.base) >= Slot::first_reference;
}

/// Whether it adds its second number to its first slot.
inline bool counts_up(const Draft& draft) {
  const std::array<Slot, 4>& slots = draft.step.slots;
  return draft.op == Op::add && slots[0] == slots[1] && slots[2].base == Slot::constants;
}

/// Those of its slots, after the first, that a pattern can take from another Source.
constexpr std::size_t operand_count(Op op) {
  if (is_computation(op) || op == made::divide_unless) return is_unary(op) ? 1 : 2;
  return is_select(op) || is_fork(op) || op == Op::jump_table ? 1 : 0;
}

constexpr bool is_commutative(Op op) {
  return op == Op::add || op == Op::multiply || op == Op::add_real || op == Op::multiply_real || op == Op::equal ||
         op == Op::not_equal || op == Op::and_bool || op == Op::or_bool || (op >= Op::bit_and && op <= Op::bit_xor);
}

}  // namespace gfc::runtime::bytecode
