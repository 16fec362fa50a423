#pragma once

#include <optional>
#include <unordered_map>

#include "languages/sbl/check/check.h"
#include "languages/sbl/check/file_set.h"

/// What names mean. Values, functions, types, states and events do not clash with each other.
namespace gfc::sbl {

using ir::Operand;
using ir::Type;

/// The result of an expression. It is absent after an error that has been reported, and then gives no further errors.
using Value = std::optional<Operand>;

struct FileScope;
struct MemberScope;

/// Where code stands. Inherited code sees the members of the monster that inherits it, and the file that it is in.
struct Site {
  FileScope* file = nullptr;
  /// Null outside a monster or a test.
  MemberScope* owner = nullptr;
  /// The monster in whose text it stands: the owner, or an ancestor of it.
  const MemberScope* layer = nullptr;

  bool is_inherited() const { return layer != owner; }
};

/// What a name means as a value.
struct Symbol {
  enum class Kind { constant, variable, host_value };
  /// A constant is worked out when it is first used, and a monster's variable when its turn comes.
  enum class Progress { waiting, under_way, done };

  Kind kind;
  const syntax::Variable* declaration = nullptr;
  syntax::Word name;
  /// A constant, a local or a field. For a host's value, only the type counts.
  Value value;
  bool is_mutable = false;
  Progress progress = Progress::done;
  ir::ExternId getter = 0;
  /// Empty for a local.
  Site site;
  /// The parent's, which this one takes the place of.
  Symbol* replaced = nullptr;

  Span declared_at() const { return name.span; }
  const Symbol& original() const { return replaced != nullptr ? replaced->original() : *this; }
  /// Two modules may declare one extern.
  bool is_same_as(const Symbol& other) const {
    return kind != Kind::constant && kind == other.kind && value == other.value && getter == other.getter;
  }
};

/// A function, an action, a state, a handler or an event, of the program or of the host.
struct Callable {
  struct Parameter {
    std::optional<Type> type;
    bool has_default = false;
    Value default_value;
  };

  const syntax::Function* declaration;
  Site site;
  /// Its name in the IR.
  std::string name;
  /// What `super` calls.
  Callable* replaced = nullptr;
  std::vector<Parameter> parameters;
  std::optional<Type> result;
  /// A FunctionId, from when it is first needed; without a body, an ExternId or an EventId.
  std::optional<std::uint32_t> id;
  /// Its signature has an error, so calls of it cannot be judged.
  bool is_broken = false;

  std::string_view first_label() const {
    return declaration->parameters.empty() ? "" : declaration->parameters.front().keyword.text;
  }
  Span declared_at() const { return declaration->name.span; }
  const Callable& original() const { return replaced != nullptr ? replaced->original() : *this; }
  bool is_same_as(const Callable& other) const {
    return !declaration->body && !other.declaration->body && id == other.id;
  }
};

/// An enum, or a monster, whose members are its states.
struct NamedType {
  Type type = Type::none;
  Span span;
  std::unordered_map<std::string_view, std::uint32_t> members;
  /// Their names, by value.
  std::vector<Span> member_spans;
  MemberScope* monster = nullptr;

  Span declared_at() const { return span; }
  static bool is_same_as(const NamedType& /*other*/) { return false; }
};

struct Scope {
  std::unordered_map<std::string_view, Symbol*> values;
  /// Those of one name differ in their first label.
  std::unordered_map<std::string_view, std::vector<Callable*>> functions;

  /// These give null for none.
  Symbol* value(std::string_view name) const;
  Callable* function(std::string_view name, std::string_view first_label) const;
};

/// With the rival, if two modules declare the name and neither uses the other.
template <typename Item>
struct Found {
  Item* item = nullptr;
  Item* rival = nullptr;
};

/// For each name, the files that declare it, the last first. It spares a search of every module for every name.
using Declarers = std::unordered_map<std::string_view, std::vector<const FileScope*>>;

/// A file's own names hide those of the modules that it uses.
struct FileScope : Scope {
  const Source* source = nullptr;
  std::size_t index = 0;
  std::unordered_map<std::string_view, NamedType*> types;
  /// Itself, and each module that it uses, directly or not.
  FileSet sees;
  /// All the program's, each module before the files that use it unless they form a cycle.
  std::span<const FileScope> all;
  /// Null for a file that is alone.
  const Declarers* declarers = nullptr;

  /// Itself, and then the others that it sees, each before those which that one uses.
  std::vector<const FileScope*> visible() const;
  /// The same, but only those that may have a value, a function or a type of this name.
  std::vector<const FileScope*> visible_with(std::string_view name) const;

  /// `find_in` looks for the name in one file, and gives a pointer.
  template <typename Find>
  auto find(std::string_view name, const Find& find_in) const {
    Found<std::remove_pointer_t<decltype(find_in(*this))>> found{find_in(*this)};
    if (found.item != nullptr || declarers == nullptr) return found;
    const FileScope* home = nullptr;
    for (const FileScope* file : visible_with(name)) {
      auto* item = home == nullptr || !home->sees.contains(file->index) ? find_in(*file) : nullptr;
      if (item == nullptr) continue;
      if (home == nullptr) {
        found.item = item;
        home = file;
      } else if (!found.item->is_same_as(*item)) {
        found.rival = item;
      }
    }
    return found;
  }
  Found<NamedType> find_type(std::string_view name) const;
};

/// A monster's members, its parents' among them; or a test's.
struct MemberScope : Scope {
  /// Its index in the module.
  std::size_t monster = 0;
  FileScope* file = nullptr;
  /// One of these two is set.
  const syntax::Monster* written = nullptr;
  Test* test = nullptr;

  MemberScope* parent = nullptr;
  /// Itself or an ancestor has a parent that could not be found, so any member might exist.
  bool lacks_parent = false;
  bool has_heirs = false;
  NamedType states;
  /// The type of what `spawn` gives for it.
  std::optional<Type> handle;

  /// Its first ancestor first, and itself last.
  std::vector<const MemberScope*> lineage() const;
};

Found<Symbol> find_value(const Site& site, std::string_view name);
/// What a test can reach in a monster: one of its own constants and variables, or an extern var. Null for none.
Symbol* find_member(const MemberScope& monster, std::string_view name);
Found<Callable> find_function(const Site& site, std::string_view name, std::string_view first_label);
/// The innermost first.
std::vector<const Scope*> scopes_at(const Site& site);

}  // namespace gfc::sbl
