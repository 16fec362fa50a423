#pragma once

#include <string>
#include <vector>

#include "ir/instructions.h"

namespace gfc::ir {

/// A typed variable that can be assigned any number of times. In block order, it is written before it is read.
struct Local {
  /// Only flat functions use the last two. A reference is a parameter that stands for the caller's operand.
  enum class Storage : std::uint8_t { stack, frame, reference };

  Type type;
  /// Empty for a temporary.
  std::string name;
  Storage storage = Storage::stack;
  std::uint32_t frame_offset = 0;
};

using Block = std::vector<Instruction>;

/// A function, an action, a state's body or a guard. Whether it waits follows from its instructions.
///
/// It starts at its first block. Blocks are in source order: only a loop jumps backward, and the blocks of a branch of
/// a race lie together.
struct Function {
  std::string name;
  Span span;
  Type result = Type::none;
  /// The parameters are the first locals.
  std::uint32_t parameter_count = 0;
  std::vector<Local> locals;
  std::vector<Block> blocks;
};

struct Extern {
  /// Its C name, without the module's prefix.
  std::string name;
  Span span;
  bool is_action = false;
  std::vector<Local> parameters;
  /// An action's is bool.
  Type result = Type::none;
};

/// A member of a monster's struct.
struct Field {
  std::string name;
  Type type;
  Span span;
  /// Known once the module is laid out.
  std::uint32_t offset = 0;
};

/// The first fields of every module. Those before `ticks` are sbl_monster.
namespace builtin {
enum : FieldId {
  id,
  entity,
  state,
  status,
  trap,
  /// How many it has finished.
  ticks,
  /// How many more the body sleeps through.
  sleep,
  random,
  count,
};
}  // namespace builtin

struct State {
  std::string name;
  bool is_final = false;
  FunctionId body = 0;
  std::vector<FunctionId> guards;
  /// Some guard interrupts with it.
  bool interrupts = false;
};

struct Monster {
  std::string name;
  Span span;
  /// An enum of its states.
  Type state_type = Type::none;
  std::vector<FieldId> variables;
  std::vector<FunctionId> guards;
  std::vector<State> states;
  std::uint32_t start = 0;
  /// Gives the variables their first values. In a flat module it takes an id and a seed, and sets up a zeroed monster.
  FunctionId initialise = 0;

  /// Only in a flat module.
  FunctionId tick = 0;
  std::uint32_t size = 0;
};

struct TrapSite {
  TrapReason reason;
  Span span;
};

struct Module {
  Module();

  Types types;
  /// The elements of each constant array or vec.
  std::vector<std::vector<Operand>> aggregates;
  std::vector<Field> fields;
  /// Fields of every monster, which the host may change.
  std::vector<FieldId> extern_variables;
  std::vector<Extern> externs;
  std::string extern_prefix;
  std::vector<Function> functions;
  std::vector<Monster> monsters;

  /// A flat module has no waits, traps or changes of state left, only plain code: see flatten.h.
  bool is_flat = false;
  std::vector<TrapSite> traps;

  Operand field(FieldId id) const { return {Operand::Kind::field, fields[id].type, id}; }
  Type type_of(const Place& place) const;
  /// Whether the instruction gives an enum or a text that the host chose, and that may therefore be out of range.
  bool needs_range_check(const Instruction& instruction) const;
};

/// The C name of what `print` calls, without the module's prefix.
inline constexpr std::string_view print_extern = "print";

/// Where an extern is first called; absent if it never is.
std::vector<std::optional<Span>> extern_uses(const Module& module);

}  // namespace gfc::ir
