#pragma once

#include <unordered_map>

#include "ir/module.h"
#include "languages/sbl/syntax/syntax.h"
#include "languages/sbl/typed/code.h"

/// What the typed program knows of each declaration. Values, functions, types, states and events have separate name
/// spaces. A monster has its own Symbol or Callable for each member that it inherits, since an override can change
/// an inherited constant, and with it a type.
namespace gfc::sbl {

struct FileScope;
struct Monster;

/// Where a declaration or some code stands, which decides the names that it sees.
struct Site {
  const FileScope* file = nullptr;
  /// The monster or the test whose members it sees, if any.
  const Monster* owner = nullptr;
  /// The monster in whose text it is written: the owner, or an ancestor of it.
  const Monster* author = nullptr;

  bool is_inherited() const { return author != owner; }
};

/// How a monster's variable gets its first value.
struct Initialiser {
  /// Variables that have had no turn yet, and that the value reads only on the right of an `and` or an `or`. They are
  /// initialised first. Any other such variable is initialised where the value reads it.
  std::vector<const Symbol*> prerequisites;
  /// Absent for zero.
  Box<typed::Expression> value;
};

/// A named value.
struct Symbol {
  /// A `variable` belongs to a monster or a test, and may be a `param`. A `local` may be a function's parameter, or the
  /// counter of a `for`. An `argument` is a state's.
  enum class Kind { constant, variable, extern_variable, extern_value, local, argument };

  Kind kind;
  /// Its index in Program::symbols.
  std::uint32_t id = 0;
  /// Its name, where it is declared. Empty for a predefined constant.
  Span name;
  /// Null unless it is declared by `const`, `var`, `let` or `param`.
  const syntax::Variable* declaration = nullptr;
  /// Absent after an error.
  std::optional<Type> type;
  bool is_mutable = false;
  /// The value of a constant, or of a local `let` that depends only on constants.
  std::optional<Operand> constant;
  /// The FieldId of a variable or an argument, or the ExternId of an `extern let`.
  std::uint32_t storage = 0;
  /// A local's index in Body::locals, and an argument's in its state's. A member's in Monster::value_slots, which is
  /// the same in every heir.
  std::uint32_t slot = 0;
  /// Empty for a local.
  Site site;
  /// The text in which a local can be named.
  Span scope;
  /// The inherited member that this one overrides.
  const Symbol* replaced = nullptr;
  Box<Initialiser> initialiser;

  Span declared_at() const { return name; }
  const Symbol& original() const { return replaced != nullptr ? replaced->original() : *this; }
  bool is_parameter() const { return declaration != nullptr && declaration->keyword.text() == "param"; }
  bool is_extern() const { return kind == Kind::extern_variable || kind == Kind::extern_value; }
  /// Two modules may declare one extern.
  bool is_same_as(const Symbol& other) const {
    return is_extern() && kind == other.kind && type == other.type && storage == other.storage;
  }
};

/// What some code is part of, which decides what it may do.
enum class CodeKind { constant, initialiser, function, action, state, guard, handler, test };

/// The checked code of a function, a state, a guard, a handler or a test. Heirs share it with the monster that it was
/// written in, unless their overrides change its meaning.
struct Body {
  CodeKind kind;
  /// Of the monster that it was checked for.
  Site site;
  /// With its braces.
  Span extent;
  /// What `super` calls in that monster, if anything.
  const Callable* replaced = nullptr;
  /// The named parameters, and then the other locals in written order.
  std::vector<const Symbol*> locals;
  typed::Block statements;
  /// The state that it is part of, whose arguments it sees. It may be null.
  const Callable* state = nullptr;
};

/// A function, an action, a state, a handler, an event or a struct's constructor, of the program or of the host.
struct Callable {
  struct Parameter {
    /// Absent after an error, as is a default's value.
    std::optional<Type> type;
    bool has_default = false;
    std::optional<Operand> default_value;
  };

  const syntax::Function* declaration;
  Site site;
  /// As the IR and traces give it: `Guard.state.patrol`.
  std::string qualified_name;
  /// What `super` calls.
  const Callable* replaced = nullptr;
  std::vector<Parameter> parameters;
  /// Absent after an error.
  std::optional<Type> result;
  /// Its index in Program::callables.
  std::uint32_t id = 0;
  /// A member's index in Monster::function_slots, which is the same in every heir. A constructor's in Program::structs.
  std::uint32_t slot = 0;
  /// An extern's ExternId, or the EventId of an event or its handler. Absent after an error.
  std::optional<std::uint32_t> host_id;
  /// Null for an extern or an event, and for an overridden member that no `super` calls.
  const Body* body = nullptr;
  /// Its signature has an error, so calls of it cannot be judged.
  bool is_broken = false;
  /// For a state, one for each parameter.
  std::vector<const Symbol*> arguments;
  /// For a state's handler, that state.
  const Callable* state = nullptr;

  std::string_view first_label() const { return declaration->first_label(); }
  Span declared_at() const { return declaration->name; }
  const Callable& original() const { return replaced != nullptr ? replaced->original() : *this; }
  bool is_constructor() const { return declaration->kind == syntax::Function::Kind::structure; }
  bool is_extern() const { return !declaration->body && !is_constructor(); }
  /// Two modules may declare one extern.
  bool is_same_as(const Callable& other) const { return is_extern() && other.is_extern() && host_id == other.host_id; }
};

/// An enum; a monster, whose members are its states; or a struct, which has no members.
struct NamedType {
  /// For a struct, `none` until its fields have been checked, and after an error.
  Type type = Type::none;
  Span name;
  std::unordered_map<std::string_view, std::uint32_t> members;
  /// Their names, by value.
  std::vector<Span> member_names;
  const Monster* monster = nullptr;
  /// Only for a struct.
  const Callable* constructor = nullptr;

  Span declared_at() const { return name; }
  static bool is_same_as(const NamedType& /*other*/) { return false; }
};

}  // namespace gfc::sbl
