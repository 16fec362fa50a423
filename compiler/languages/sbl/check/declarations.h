#pragma once

#include "languages/sbl/check/checker.h"

/// The steps that check declarations. check.cpp takes them in order: types, then every name, then signatures and
/// constants, and only then bodies, so that a name can be used above its declaration.
namespace gfc::sbl {

// declarations.cpp

/// Makes the type of an enum, or of a monster's states. It reports a member that is repeated.
void define_members(Checker& checker, NamedType& type, const std::vector<Span>& members, std::string name);
void declare_type(Checker& checker, FileScope& file, Span name, NamedType& type);

/// Gives a monster's Symbol or Callable the slot of the one that it overrides, or else a new one.
template <typename Member>
void take_slot(Member& member, std::vector<const Member*>& slots) {
  member.slot = member.replaced != nullptr ? member.replaced->slot : static_cast<std::uint32_t>(slots.size());
  if (member.replaced == nullptr) slots.emplace_back();
  slots[member.slot] = &member;
}

/// The declarations that did not lose their name to an earlier one, in written order.
struct Declared {
  std::vector<Symbol*> constants;
  std::vector<Symbol*> variables;
  std::vector<Callable*> functions;
};

/// Enters each constant, variable and function in the scope, where it overrides an inherited one of its name.
void declare_names(Checker& checker, const syntax::Declarations& written, const Site& site, Scope& scope,
                   Declared& declared);
/// Has each that overrides nothing reported if it is never used.
void expect_uses(Checker& checker, const Declared& declared);

// structs.cpp

/// Enters each struct's name in its file.
void declare_structs(Checker& checker);
/// Checks its fields, and gives it its type unless they have an error. Only Checker::struct_type calls it.
void define_struct(Checker& checker, const NamedType& named);

// signatures.cpp

/// Enters a function in the scope. It overrides an inherited one of its name and first label. Any other such makes it
/// a duplicate, for which this gives null.
Callable* declare_function(Checker& checker, const syntax::Function& written, const Site& site, Scope& scope);
/// Works out the types of the parameters and the result, and the defaults.
void resolve_signature(Checker& checker, Callable& callable);
/// Whether they have the same labels and types of parameters.
bool has_same_parameters(const Callable& first, const Callable& second);
/// `look for target [within range]`.
std::string usage(const Callable& callable);
/// `fn look(for target: entity) -> bool`.
std::string declaration_text(const Program& program, const Callable& callable);

// externs.cpp

/// Adds what the host provides to the program's tables. Two files may declare one extern, if they do so alike.
class Externs {
 public:
  explicit Externs(Checker& checker) : checker_(checker), tables_(checker.program.tables) {}

  void add_value(Symbol& symbol);
  /// Its signature must have been resolved.
  void add_function(Callable& callable);
  void add_event(const syntax::Function& written, const FileScope& file);

 private:
  ir::ExternId add(ir::Extern declared, const FileScope& file);

  Checker& checker_;
  ir::Module& tables_;
  std::map<std::string, ir::ExternId> functions_;
  std::map<std::string_view, ir::FieldId> variables_;
};

// lineage.cpp

/// Adds every file's monsters to the program, with their parents and the names of their states and groups. The files'
/// enums must have been declared.
void declare_monsters(Checker& checker);

// groups.cpp

/// Numbers a monster's groups, and puts its states in them. Its states must have been numbered.
void declare_groups(Checker& checker, Monster& monster);

// members.cpp

/// One for each monster of the lineage.
std::vector<Site> sites_of(const Monster& monster);
/// Checks a monster's constants, variables and signatures, unless that has been done. Code that reaches into another
/// monster needs this before that one's turn has come.
void check_members(Checker& checker, const Monster& monster);

// monsters.cpp

/// Checks all the rest of a monster, what it inherits too. Its parent must have been checked.
void check_monster(Checker& checker, Monster& monster);

// bodies.cpp

/// Gives a body to each callable that Checker::require_body was called for, and to those that they call with `super`.
void check_required_bodies(Checker& checker);
void check_guards(Checker& checker, const syntax::Reactions& written, const Site& site, Reactions& reactions,
                  const Callable* state = nullptr);

// tests.cpp

/// Adds a monster to the program for each test of the main file.
void check_tests(Checker& checker);

}  // namespace gfc::sbl
