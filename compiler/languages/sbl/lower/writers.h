#pragma once

#include <functional>

#include "ir/builder.h"
#include "ir/library.h"
#include "languages/sbl/lower/lower.h"
#include "languages/sbl/typed/operators.h"

/// The state of lowering, which only the files of this folder use.
namespace gfc::sbl {

/// What all the functions of one module share while they are written.
struct ModuleWriter {
  /// Gives a callable its function, whose code is written later.
  ir::FunctionId function_of(const Callable& callable);

  const Program& program;
  std::stop_token cancellation;
  ir::Module module;
  ir::Library library;
  ControlFlow flow;
  /// By the callable's id.
  std::vector<std::optional<ir::FunctionId>> functions;
  std::deque<const Callable*> unwritten;
  /// Those that every monster has, since an action outside any monster waits for their events.
  std::vector<ir::Mailbox> shared_mailboxes;
  std::map<ir::EventId, Type> mailbox_types;
  /// By monster, its index in the module's `spawned_kinds`.
  std::map<const Monster*, std::uint32_t> spawned_kinds;
};

/// Writes one function. A body that heirs share is written once for each, with its own constants and overrides.
struct FunctionWriter {
  FunctionWriter(ModuleWriter& module_writer, const Site& where, CodeKind code_kind, std::string name, Span span,
                 Type result = Type::none)
      : whole(module_writer), site(where), kind(code_kind), out(whole.module, std::move(name), span, result) {
    if (kind != CodeKind::initialiser) out.mark({ir::Mark::Kind::entry, span});
  }

  /// The owner's version of a member. Anything else is itself.
  const Symbol& resolve(const Symbol* symbol) const {
    return *(is_an_ancestors(symbol->site) ? site.owner->value_slots[symbol->slot] : symbol);
  }
  const Callable& resolve(const Callable* callable) const {
    return *(is_an_ancestors(callable->site) ? site.owner->function_slots[callable->slot] : callable);
  }
  bool is_an_ancestors(const Site& member) const { return member.owner != nullptr && member.owner != site.owner; }
  bool is_in_test() const { return site.owner != nullptr && site.owner->test; }
  Output output() { return {out, whole.library}; }
  /// After each instruction that can wait: has what the pending `defer`s use outlive it.
  void keep_deferred_locals();

  ModuleWriter& whole;
  Site site;
  CodeKind kind;
  ir::Builder out;
  /// What `super` calls.
  const Callable* replaced = nullptr;
  /// By slot: an IR local, or the value of a constant `let`.
  std::vector<Operand> locals;
  /// In a state that only `super` runs, its parameters. Other code has a state's arguments in the monster's fields.
  std::vector<Operand> arguments;
  /// In an initialiser, the variables that have had their turn.
  std::unordered_set<const Symbol*> initialised;
  ControlFlow::Effects effects;
  std::vector<ir::Counter> counters;
  /// How many branches of a race or a together lie around the code.
  std::size_t branch_depth = 0;
  /// For each pending `defer`, the locals around it that it uses.
  std::vector<std::vector<Operand>> pending_defers;
  /// How many `defer`s lie around the code, and the locals that have been named since the outermost began.
  std::size_t defer_depth = 0;
  std::vector<Operand> locals_in_defers;
  /// How many expressions have been written that may change a list.
  std::size_t side_effects = 0;
};

/// The operand never changes afterwards, whatever is evaluated next. For an error it is no operand.
Operand lower_value(FunctionWriter& function, const typed::Expression& expression);
/// Where a value lies, with its indices evaluated and checked.
ir::Place lower_place(FunctionWriter& function, const typed::Expression& expression);
/// Evaluates what is to be stored in a place. If that may have shortened a list on the way there, it checks again.
Operand lower_value_for(FunctionWriter& function, const ir::Place& place, const typed::Expression& expression);
/// The value of a place, and the last handle on the way to it, which is no operand if there is none.
std::pair<Operand, Operand> lower_read(FunctionWriter& function, const typed::Expression& expression);
/// One for each parameter.
std::vector<Operand> lower_arguments(FunctionWriter& function, const typed::Call& call, const Callable& callee);
/// In an initialiser, gives a monster's variable its first value, unless it has had its turn.
void initialise(FunctionWriter& function, const Symbol& variable);

/// For a handle of this kind: what `value_for` gives for the monster's own kind, which may be an heir. That may give no
/// operand for an heir that has its parent's value.
Operand lower_by_kind(FunctionWriter& function, Operand handle, const Monster& kind,
                      const std::function<Operand(const Monster&)>& value_for);

struct Comparison {
  Operand holds;
  std::vector<Operand> sides;
};
/// Two heirs of a monster may give their own states the same number. So where a side is a state that is read through a
/// handle, this also compares which kinds declare the two. For anything else it is absent, and has written nothing.
std::optional<Comparison> compare_states(FunctionWriter& function, const typed::Expression& left,
                                         const typed::Link& link);
Operand lower_in_group(FunctionWriter& function, const typed::InGroup& test);
Operand lower_spawn(FunctionWriter& function, const typed::Spawn& spawn, const typed::Expression& whole);

/// The field in which the function's monster finds the event. The first use adds it.
ir::FieldId mailbox_for(FunctionWriter& function, const Callable& event);
/// Once all of a monster's code has been written, gives its mailboxes their other parts.
void finish_mailboxes(ModuleWriter& writer, ir::Monster& monster);

void lower_statements(FunctionWriter& function, const typed::Block& statements);

}  // namespace gfc::sbl
