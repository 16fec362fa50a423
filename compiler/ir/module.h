#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "ir/instructions.h"
#include "ir/marks.h"
#include "ir/outline.h"

namespace gfc::ir {

/// A typed variable that can be assigned any number of times. In block order, it is written before it is read.
struct Local {
  /// Only flat functions use the last three. A reference is a parameter that stands for the caller's operand, and
  /// `monster` is the optimiser's name for a field, or a part of one.
  enum class Storage : std::uint8_t { stack, frame, reference, monster };

  Type type;
  /// Empty for a temporary.
  std::string name;
  Storage storage = Storage::stack;
  /// In the frame, or in the monster.
  std::uint32_t offset = 0;
};

using Block = std::vector<Instruction>;

/// Where a flat function, or one branch of a race or a together, can be waiting. Offsets are in the function's frame.
struct ResumeMap {
  struct Point {
    /// The action that waits there, and where its frame is.
    std::optional<FunctionId> callee;
    std::uint32_t callee_frame = 0;
    std::vector<ResumeMap> branches;
    /// What waits there, in the function before flattening.
    InstructionId instruction;
  };

  /// Of the resume word, which is 1 for the first point.
  std::uint32_t offset = 0;
  std::vector<Point> points;
};

/// The local that counts the turns of a `for` or a `repeat`.
struct Counter {
  LocalId local;
  /// For a `for`, its first value and the one that it stops before. A `repeat` has neither.
  Operand from, to;
};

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
  /// It is the body of a test.
  bool is_test = false;
  /// For the schema. Checking needs no outline, so it is made on demand, from a typed program that must still exist.
  std::function<Outline()> outline;
  std::vector<Counter> counters;
  /// In the order of the instructions that they stand before. Built-in code has none, and neither has flat code.
  std::vector<Mark> marks;
  std::vector<NamedLocal> named_locals;
  /// Only in a flat module.
  ResumeMap resume_map;

  const Instruction& operator[](InstructionId id) const { return blocks[id.block][id.index]; }
  Operand add_local(Local local) {
    locals.push_back(std::move(local));
    return {Operand::Kind::local, locals.back().type, static_cast<LocalId>(locals.size() - 1)};
  }
};

/// What can happen to a call of an extern action while it is under way. Each has a function of the host that hears of
/// it.
enum class Hook : std::uint8_t { cancel, suspend, resume };
inline constexpr std::array all_hooks{Hook::cancel, Hook::suspend, Hook::resume};
std::string_view name_of(Hook hook);

template <typename Value>
struct ByHook : std::array<Value, all_hooks.size()> {
  Value& operator[](Hook hook) { return this->at(static_cast<std::size_t>(hook)); }
  const Value& operator[](Hook hook) const { return this->at(static_cast<std::size_t>(hook)); }
};

struct Extern {
  /// Its C name, without the module's prefix.
  std::string name;
  Span span;
  bool is_action = false;
  std::vector<Local> parameters;
  /// An action's is bool, which says whether it succeeded, unless it `gives_value`.
  Type result = Type::none;
  /// A call as it is written, with `{}` for each argument.
  std::string pattern;
  /// gfc has a definition of it: it is the arena's, or the test runner's.
  bool is_built_in = false;
  /// For an action, the externs that it declares for these. They take only the sbl_call.
  ByHook<std::optional<ExternId>> hooks{};
  bool is_hook = false;
  /// For an action that declares its result. A flat call takes an array of one such value last, for the host to fill.
  bool gives_value = false;
};

/// A member of a monster's struct, or of the block of an event's arguments.
struct Field {
  enum class Role : std::uint8_t {
    variable,
    let,
    parameter,
    /// Of a state: its value, and the one that a `goto` gives it while the old state is still being left.
    argument,
    next_argument,
    /// An array of bools, which says for each parameter whether it was given.
    given,
    mailbox,
  };

  /// One that gfc adds has a dot in its name.
  std::string name;
  Type type;
  Span span;
  /// Known once the module is laid out.
  std::uint32_t offset = 0;
  Role role = Role::variable;
  /// The names that its `/// was:` comment lists. States and monsters have these too.
  std::vector<std::string> former_names;
  /// Of a parameter or an argument, if it has one.
  Operand default_value;
  /// A parameter's `///` comment.
  std::string comment;
  /// The enum that the code indexes it with, if any.
  Type index_type = Type::none;
  /// In a flat module, what other monsters ask the host for. It is the same wherever the name and the type are.
  std::uint32_t key = 0;
};

struct Event {
  std::string name;
  Span span;
  /// Each starts at a multiple of 4.
  std::vector<Field> parameters;
  std::uint32_t size = 0;
  /// It is declared without `extern`, so the game has no function for it.
  bool is_internal = false;
};

/// Where an event is kept for a `wait for`. Its fields are structs: a bool that says whether the event has arrived
/// since the body last ran, and then the arguments of the first that did.
struct Mailbox {
  EventId event;
  /// For the body that runs, and for one that an interrupt has paused.
  FieldId current;
  std::optional<FieldId> paused;
  /// Takes the event's arguments, and puts them in each of those that is empty.
  FunctionId fill = 0;
};

/// Something that a trace or a test is told of.
struct Note {
  /// A `cause` is a goto, an interrupt or a stop, which may yet change nothing. A `change` with no span has the last's.
  /// A `reading` is of an `extern let`. A `printing` comes just before a print, and gives its place. A `probe` is for
  /// the tool that added it, such as the debugger, and no trace shows it.
  enum class Kind { cause, change, event, call, reading, printing, failure, probe };

  Kind kind;
  Span span;
  /// With `{}` for each value.
  std::string pattern;
  /// For a probe that flattening has written.
  Probe probe;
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
  /// How many more the body sleeps through. 0 once it has stopped or trapped.
  sleep,
  random,
  count,
};
}  // namespace builtin

/// Each takes its event's parameters.
using Handlers = std::map<EventId, FunctionId>;

/// Guards and handlers that some states share.
struct Group {
  std::string name;
  std::optional<std::uint32_t> parent;
  std::vector<FunctionId> guards;
  Handlers handlers;
};

struct State {
  struct Argument {
    FieldId current, next;
  };

  std::string name;
  bool is_final = false;
  FunctionId body = 0;
  std::vector<FunctionId> guards;
  Handlers handlers;
  /// Some guard or handler interrupts with it.
  bool interrupts = false;
  std::vector<std::string> former_names;
  /// The innermost that it is in.
  std::optional<std::uint32_t> group;
  std::vector<Argument> arguments;
};

struct Monster {
  std::string name;
  Span span;
  /// An enum of its states.
  Type state_type = Type::none;
  /// Its own fields, of every role.
  std::vector<FieldId> variables;
  std::vector<FunctionId> guards;
  Handlers handlers;
  std::vector<State> states;
  std::uint32_t start = 0;
  std::vector<std::string> former_names;
  /// Their names.
  std::vector<std::string> ancestors;
  std::vector<Group> groups;
  std::vector<Mailbox> mailboxes;
  /// Its field of that role, if it has parameters.
  std::optional<FieldId> given;
  /// Gives the variables their first values. In a flat module it takes an id and a seed, and sets up a monster that is
  /// zeroed but for the parameters that it is given.
  FunctionId initialise = 0;

  /// Only in a flat module: the other entry points, with a receiver for each event, and where their frame starts.
  FunctionId tick = 0;
  FunctionId stop = 0;
  std::vector<FunctionId> receivers;
  std::uint32_t frame_offset = 0;
  std::uint32_t size = 0;
  std::uint64_t layout_hash = 0;
  /// In the stored form of gfc/schema.h. Empty unless the module has schemas.
  std::string schema;
  /// Whether it can wait for longer than a tick.
  bool can_sleep = false;

  /// The groups that a state is in, from the outermost.
  std::vector<std::uint32_t> groups_around(const State& state) const;

  std::uint64_t layout_hash_for(std::endian order) const {
    return order == std::endian::big ? ~layout_hash : layout_hash;
  }
};

/// Calls `visit` on each function that a monster of a module that is not flat names.
void for_each_function(auto& monster, const auto& visit) {
  const auto visit_reactions = [&](auto& owner) {
    for (auto& guard : owner.guards) visit(guard);
    for (auto& [event, handler] : owner.handlers) visit(handler);
  };
  visit(monster.initialise);
  visit_reactions(monster);
  for (auto& group : monster.groups) visit_reactions(group);
  for (auto& mailbox : monster.mailboxes) visit(mailbox.fill);
  for (auto& state : monster.states) {
    visit(state.body);
    visit_reactions(state);
  }
}

struct TrapSite {
  TrapReason reason;
  Span span;

  /// Without its folder, so that the outputs are the same wherever they are built.
  std::string file() const { return span.file->path().filename().string(); }
};

/// A call that the optimiser has replaced by the callee's code. Debug information shows it as a stack frame.
struct InlinedCall {
  FunctionId callee;
  /// The `span` and the `inlined_call` that the call had.
  Span span;
  std::uint32_t outer;
};

/// All of a module but its code.
struct Declarations {
  Declarations();

  Types types;
  /// The parts of each constant aggregate.
  std::vector<std::vector<Operand>> aggregates;
  /// For each struct, a constant with the default of each field, or zero.
  std::map<Type, Operand> defaults;
  std::vector<Field> fields;
  /// Fields of every monster, which the host may change.
  std::vector<FieldId> extern_variables;
  /// A field of every monster, if anything sends: how often it has in this tick, or in this run of a handler.
  std::optional<FieldId> send_count;
  /// For the states of a monster whose `state` another reads: how many an heir of it may have.
  std::map<Type, std::size_t> states_of_heirs;
  /// More fields of every monster: the mailboxes that actions outside any monster wait on.
  std::vector<FieldId> shared_mailboxes;
  /// The names of the monsters that a `spawn` makes. They need not be in this module.
  std::vector<std::string> spawned_kinds;
  std::vector<Extern> externs;
  std::string extern_prefix;
  std::vector<Event> events;
  std::vector<Note> notes;
  /// Its monsters also note their changes of state and their events.
  bool is_traced = false;
  Probing probing = Probing::none;
  /// It runs so little that compiling it quickly matters more than compiling it well.
  bool is_cold = false;
  /// An sbl_world may run it, so machine code for it includes that of gfc/detail/crowd_code.h.
  bool is_for_worlds = false;
  /// Its monsters can be saved. All its functions that wait then have outlines.
  bool has_schemas = false;
  std::uint32_t tick_rate = 0;
  /// For `gfc build --program`, what the C names of its descriptors start with. Otherwise empty.
  std::string program_name;
  /// For a program that a world can record, its sources as gfc/recording.h stores them. Otherwise empty.
  std::string recorded_sources;

  Operand field(FieldId id) const { return {Operand::Kind::field, fields[id].type, id}; }
  FieldId add_field(Field field);
  std::uint32_t add_note(Note note);
  Type type_of(const Place& place) const;
  /// Calls `visit` with the offset and the value of each bool, float and word of a constant.
  void for_each_scalar(Operand constant, const std::function<void(std::uint32_t, Operand)>& visit,
                       std::uint32_t offset = 0) const;
  /// Whether the instruction gives a value that the host chose, and that may therefore be out of range.
  bool needs_range_check(const Instruction& instruction) const;
};

struct Module : Declarations {
  std::vector<Function> functions;
  std::vector<Monster> monsters;

  /// A flat module has no waits, traps or changes of state left, only plain code: see flatten.h.
  bool is_flat = false;
  std::vector<TrapSite> traps;
  std::vector<InlinedCall> inlined_calls;

  FunctionId add_function(Function function);
  /// The extern vars, and then the monster's own variables, parameters and arguments.
  std::vector<Field> variables_of(const Monster& monster) const;
  std::vector<Field> parameters_of(const Monster& monster) const;
};

/// What `print` and `send` call, without the module's prefix.
inline constexpr std::string_view print_extern = "print";
inline constexpr std::string_view send_extern = "send";
/// Like `print`, with the note's index first.
inline constexpr std::string_view note_extern = ".note";
/// What `spawn` calls, and what `find` and a Place with an owner do.
inline constexpr std::string_view spawn_extern = "spawn_monster";
inline constexpr std::string_view find_extern = "find_monster";
/// Those that the runtime defines for a game.
inline constexpr std::array runtime_externs{print_extern, send_extern, spawn_extern, find_extern};

/// Calls `visit` on each instruction, in block order.
void for_each_instruction(auto& function, const auto& visit) {
  for (auto& block : function.blocks) {
    for (auto& instruction : block) visit(instruction);
  }
}

/// Calls `visit` with the index of each mark, and the id of the instruction that it stands before.
void for_each_mark(const Function& function, const auto& visit) {
  std::uint32_t mark = 0;
  for (BlockId block = 0; block < function.blocks.size(); ++block) {
    for (std::uint32_t index = 0; index < function.blocks[block].size(); ++index) {
      for (const std::uint32_t end = mark + function.blocks[block][index].marks; mark < end; ++mark)
        visit(mark, InstructionId{block, index});
    }
  }
}

/// Whether the instruction is a call that passes this operand by reference.
inline bool is_by_reference(const Module& flat, const Instruction& instruction, std::size_t index) {
  return instruction.op == Op::call &&
         flat.functions[instruction.target].locals[index].storage == Local::Storage::reference;
}

/// In instructions.
inline std::size_t size_of(const Function& function) {
  std::size_t size = 0;
  for (const Block& block : function.blocks) size += block.size();
  return size;
}

}  // namespace gfc::ir
