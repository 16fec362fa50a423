#pragma once

#include <bit>
#include <optional>
#include <vector>

#include "ir/types.h"

/// The behaviour IR's instructions. docs/architecture.md says how they fit together.
namespace gfc::ir {

/// Each is an index into the vector of that name in a Function or a Module.
using BlockId = std::uint32_t;
using LocalId = std::uint32_t;
using FieldId = std::uint32_t;
using FunctionId = std::uint32_t;
using ExternId = std::uint32_t;
using EventId = std::uint32_t;

struct Operand {
  /// A field can only be the root of a Place.
  enum class Kind : std::uint8_t { none, constant, local, field };

  Kind kind = Kind::none;
  Type type = Type::none;
  /// A scalar constant's bits; else an index into Module::aggregates, Function::locals or Module::fields.
  std::uint32_t bits = 0;

  static Operand constant(Type type, std::uint32_t bits) { return {Kind::constant, type, bits}; }
  static Operand boolean(bool value) { return constant(Type::boolean, value ? 1 : 0); }
  static Operand integer(std::int64_t value) { return constant(Type::integer, static_cast<std::uint32_t>(value)); }
  static Operand real(float value) { return constant(Type::real, std::bit_cast<std::uint32_t>(value)); }

  bool is_constant() const { return kind == Kind::constant; }
  bool is_local() const { return kind == Kind::local; }
  std::int32_t as_integer() const { return static_cast<std::int32_t>(bits); }
  float as_real() const { return std::bit_cast<float>(bits); }
  bool operator==(const Operand&) const = default;
};

/// A variable, or a part of one. Each index of the path must be in range. A field's is its position, as a constant.
struct Place {
  Operand root;
  std::vector<Operand> path;
  /// The monster whose field the root is, where that is not the one that is running. A `find` must have found it.
  Operand owner;
};

enum class Op : std::uint8_t {
  // result = f(operands), with SBL's meaning for ints and floats. An int's divisor must not be zero.
  add,
  subtract,
  multiply,
  divide,
  remainder,
  negate,
  square_root,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  shift_right_unsigned,
  multiply_high_unsigned,
  equal,
  not_equal,
  less,
  less_or_equal,
  less_unsigned,
  select,
  to_real,
  to_integer,
  /// The float itself, except that every NaN becomes the one that gfc/detail/arithmetic.h names.
  canonical,
  /// result = operand, which for a word may be of another type of word.
  copy,

  /// result = all zeros.
  zero,
  /// result = place.
  load,
  /// place = operand.
  store,
  /// result = functions[target](operands). If the callee waits, so does the caller.
  call,
  /// result = externs[target](operands). An extern action is polled until it ends.
  call_extern,
  /// Hands events[target] to the host. The operands are the entity that it is for, and then its arguments.
  send,
  /// result = whether the operand is a monster of the kind that its type names, which has fields[target].
  find,
  /// result = a new monster of spawned_kinds[target], or none. It has an operand for each parameter, which is no
  /// operand
  /// where that takes its default.
  spawn,
  /// Tells the host of notes[target], with the operands as its values.
  note,
  print,
  /// Traps for the reason `target` unless the operand holds.
  check,
  /// Traps if the operand, or else the place, which came from the host, holds an enum, a text or a list's length that
  /// is out of range.
  check_range,
  /// Does nothing but read its operands, so that they live until here for the sake of a pending `defer`.
  keep,
  /// Marks a loop turn or a change of state, where work must be paid for: see work_charges.h.
  spend,
  /// Goes on that many ticks later.
  wait,

  // Each of these ends its block.
  jump,
  /// To the first successor if the operand holds, else to the second.
  branch,
  /// The first operand picks the successor at the index of the constant that it equals, or else successor 0.
  switch_,
  return_,
  /// The successors are the first block of each branch, and then the block after the last branch.
  race,
  together,
  /// Ends a branch.
  join,
  /// Makes the blocks from its first successor up to its second pending, and goes on at the second. A pending block
  /// runs
  /// at a `run_deferred`, or else when its strand ends or is dropped in any other way than by a `join`.
  defer,
  /// Ends the blocks of a `defer`.
  end_deferred,
  /// Runs the `defer` that became pending last, and goes on at the successor.
  run_deferred,
  /// These three unwind the whole monster. The first two take a constant that is a state.
  goto_,
  interrupt,
  stop,
};

enum class TrapReason : std::uint32_t {
  zero_divisor,
  bad_index,
  bad_value_from_host,
  runaway,
  too_many_sends,
  not_spawned,
  too_many_monsters,
  no_such_monster,
  missing_parameter,
  bad_length,
  failed_assertion
};

struct Instruction {
  Op op;
  Operand result;
  std::vector<Operand> operands;
  std::uint32_t target = 0;
  /// How many of its function's marks stand just before it.
  std::uint32_t marks = 0;
  Place place;
  std::vector<BlockId> successors;
  /// For a flat call: where the callee's frame lies in the caller's.
  std::uint32_t frame_offset = 0;
  /// If the optimiser has inlined it, one more than an index into Module::inlined_calls. Otherwise 0.
  std::uint32_t inlined_call = 0;
  Span span;
};

/// Where an instruction is in its function.
struct InstructionId {
  BlockId block = 0;
  std::uint32_t index = 0;

  auto operator<=>(const InstructionId&) const = default;
};

std::string_view name_of(Op op);
std::string_view describe(TrapReason reason);

inline bool is_pure(Op op) { return op <= Op::copy; }
constexpr bool is_comparison(Op op) { return op >= Op::equal && op <= Op::less_unsigned; }
inline bool is_for_host(Op op) { return op >= Op::call_extern && op <= Op::print; }
inline bool is_terminator(Op op) { return op >= Op::jump; }
inline bool is_change_of_state(Op op) { return op == Op::goto_ || op == Op::interrupt; }
inline bool is_fork(Op op) { return op == Op::race || op == Op::together; }

/// The type that a pure instruction other than `copy` gives.
Type result_type(Op op, const std::vector<Operand>& operands);

/// Calls `visit` on everything that the instruction reads or writes.
void for_each_operand(auto& instruction, const auto& visit) {
  for (auto& operand : instruction.operands) visit(operand);
  for (auto& index : instruction.place.path) visit(index);
  visit(instruction.place.owner);
  visit(instruction.place.root);
  visit(instruction.result);
}

}  // namespace gfc::ir
