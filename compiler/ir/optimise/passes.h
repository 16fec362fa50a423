#pragma once

#include <algorithm>
#include <functional>

#include "ir/module.h"

/// Each pass changes one function of a flat module. Those after `name_scalars` need its work done.
namespace gfc::ir {

/// Asks `is_wanted` once for each call. It adds those that it inlines to the module's `inlined_calls`.
void inline_calls(Module& flat, Function& caller, const std::function<bool(FunctionId)>& is_wanted);

/// Makes a local of each scalar whose place is constant, so that its loads and stores are copies. Locals for the same
/// bytes and type become one.
void name_scalars(const Module& flat, Function& function);

/// Puts the blocks in reverse postorder, so that only a loop jumps backward. Drops those that nothing reaches or that
/// only jump, and joins those that always run in a row.
void order_blocks(Function& function);

/// Folds what is known of each scalar (facts.h) into its uses. Where that decides a branch for one of the ways into it,
/// that way gets a copy of the few instructions between, and goes round. The blocks must be in order.
void propagate(const Module& flat, Function& function);

/// Drops what sets a scalar on the stack that is never read, and computes a value where it would be copied to.
void remove_dead_code(const Module& flat, Function& function);

/// Has arithmetic read a float as it was before it was made canonical, so that the processor need not wait for that.
void bypass_canonical_nans(const Module& flat, Function& function);

/// Runs the passes from `name_scalars` to `bypass_canonical_nans`, for a few rounds.
void improve(const Module& flat, Function& function);

/// By block, in order, the scalars on the stack that may be read before they are set.
std::vector<std::vector<LocalId>> live_on_entry(const Module& flat, const Function& function);

/// Gives an instruction the place in the source of the one whose work it takes over.
inline Instruction in_place_of(const Instruction& original, Instruction replacement) {
  replacement.span = original.span;
  replacement.inlined_call = original.inlined_call;
  return replacement;
}

inline bool is_stack_scalar(const Module& flat, const Function& function, const Operand& operand) {
  return operand.is_local() && function.locals[operand.bits].storage == Local::Storage::stack &&
         !flat.types.is_aggregate(operand.type);
}

/// Whether the operand is the optimiser's name for that built-in field.
inline bool is_field(const Module& flat, const Function& function, const Operand& operand, FieldId field) {
  return operand.is_local() && function.locals[operand.bits].storage == Local::Storage::monster &&
         function.locals[operand.bits].offset == flat.fields[field].offset;
}

/// Whether it is the instruction with which a tick adds to `ticks`, or takes from `sleep`.
inline bool counts_in(const Module& flat, const Function& tick, const Instruction& instruction, FieldId field) {
  return instruction.op == Op::add && is_field(flat, tick, instruction.result, field) &&
         instruction.operands[0] == instruction.result;
}

/// Whether setting its result is all that it does.
inline bool only_computes(const Instruction& instruction) {
  return instruction.op <= Op::load && instruction.place.owner.type == Type::none;
}

/// Whether two locals share bytes.
inline bool overlap(const Module& flat, const Function& function, LocalId first, LocalId second) {
  const Local &one = function.locals[first], &other = function.locals[second];
  const bool has_offset = one.storage == Local::Storage::frame || one.storage == Local::Storage::monster;
  return first == second ||
         (has_offset && one.storage == other.storage && one.offset < other.offset + flat.types[other.type].size &&
          other.offset < one.offset + flat.types[one.type].size);
}

}  // namespace gfc::ir
