#pragma once

#include "ir/builder.h"
#include "ir/library.h"
#include "languages/sbl/lower/lower.h"

/// The state of lowering, which only the files of this folder use.
namespace gfc::sbl {

/// What all the functions of one module share while they are written.
struct ModuleWriter {
  /// Gives a callable its function, whose code is written later.
  ir::FunctionId function_of(const Callable& callable);

  std::stop_token cancellation;
  ir::Module module;
  ir::Library library;
  ControlFlow flow;
  /// By the callable's id.
  std::vector<std::optional<ir::FunctionId>> functions;
  std::deque<const Callable*> unwritten;
};

/// Writes one function. A body that heirs share is written once for each, with its own constants and overrides.
struct FunctionWriter {
  FunctionWriter(ModuleWriter& module_writer, const Site& where, CodeKind code_kind, std::string name, Span span,
                 Type result = Type::none)
      : whole(module_writer), site(where), kind(code_kind), out(whole.module, std::move(name), span, result) {}

  /// The owner's version of a member. Anything else is itself.
  const Symbol& resolve(const Symbol* symbol) const {
    return *(is_an_ancestors(symbol->site) ? site.owner->value_slots[symbol->slot] : symbol);
  }
  const Callable& resolve(const Callable* callable) const {
    return *(is_an_ancestors(callable->site) ? site.owner->function_slots[callable->slot] : callable);
  }
  bool is_an_ancestors(const Site& member) const { return member.owner != nullptr && member.owner != site.owner; }

  ModuleWriter& whole;
  Site site;
  CodeKind kind;
  ir::Builder out;
  /// What `super` calls.
  const Callable* replaced = nullptr;
  /// By slot: an IR local, or the value of a constant `let`.
  std::vector<Operand> locals;
  /// In an initialiser, the variables that have had their turn.
  std::unordered_set<const Symbol*> initialised;
  ControlFlow::Effects effects;
  std::vector<ir::Counter> counters;
  /// How many branches of a race or a together lie around the code.
  std::size_t branch_depth = 0;
};

/// The operand never changes afterwards, whatever is evaluated next. For an error it is no operand.
Operand lower_value(FunctionWriter& function, const typed::Expression& expression);
/// Where a value lies, with its indices evaluated and checked.
ir::Place lower_place(FunctionWriter& function, const typed::Expression& expression);
/// One for each parameter.
std::vector<Operand> lower_arguments(FunctionWriter& function, const typed::Call& call, const Callable& callee);
/// In an initialiser, gives a monster's variable its first value, unless it has had its turn.
void initialise(FunctionWriter& function, const Symbol& variable);

void lower_statements(FunctionWriter& function, const typed::Block& statements);

}  // namespace gfc::sbl
