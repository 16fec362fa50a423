#pragma once

#include <deque>
#include <unordered_set>

#include "languages/sbl/typed/scopes.h"

namespace gfc::sbl {

/// A name in the text, and what it means. The editor's index is made from these.
struct Reference {
  /// A `tie` is a declaration that must keep another's name, as a stand-in must keep its extern's.
  enum class Kind { use, tie, built_in_function, built_in_value, built_in_field, built_in_method };

  Kind kind;
  Span name;
  /// The name in the declaration. Empty for what is built in.
  Span declaration;
};

/// A literal that is passed by position, which the editor labels with its parameter's name.
struct LiteralArgument {
  Span argument;
  Span parameter;
};

/// Which declarations are used. Each is known by the place of its name, so all the heirs of a member count together.
class Uses {
 public:
  /// A declaration to warn of if it is never used. `noun` is as in "the variable", and `advice` follows the message.
  struct Expected {
    Span name;
    std::string_view noun, advice;
  };

  void expect(Expected declaration) { expected_.push_back(declaration); }
  void add(Span declared) { used_.insert(declared.text().data()); }
  void remove(Span declared) { used_.erase(declared.text().data()); }
  bool has(Span declared) const { return used_.contains(declared.text().data()); }
  const std::vector<Expected>& expected() const { return expected_; }

 private:
  std::vector<Expected> expected_;
  std::unordered_set<const char*> used_;
};

/// What code at some place in a file would see.
struct Vantage {
  Site site;
  /// The innermost around the place. Null among declarations.
  const Body* body = nullptr;
  /// Those in scope, in written order. A later one hides an earlier one of its name.
  std::vector<const Symbol*> locals;
};

/// The typed program: one file and the modules that it uses, checked. Only the checker writes it. Lowering, the
/// warnings, the editor and `.sba` read it. It may have errors, and its parts point at each other, so it cannot move.
struct Program {
  /// Each module comes before its users, so the file itself is last.
  Program(std::vector<Source> all_sources, std::int64_t ticks_a_second);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  std::vector<Source> sources;
  std::int64_t tick_rate;
  /// The types, texts, fields, externs, events and monsters that lowering starts from. It has no functions.
  ir::Module tables;
  /// As they were before the tests added to them. Absent if there is no test.
  std::optional<ir::Module> tables_before_tests;

  Declarers declarers;
  /// One for each source.
  std::vector<FileScope> files;
  /// Those of the modules, then the file's own, and then its tests.
  std::deque<Monster> monsters;
  /// The monsters that are not tests, each after its parent.
  std::vector<const Monster*> parents_first;
  std::deque<Symbol> symbols;
  std::deque<Callable> callables;
  std::deque<Body> bodies;
  std::deque<NamedType> enums, structs;
  std::unordered_map<std::string_view, const Callable*> events;
  /// The monster that a handle refers to, and the one whose states a type lists.
  std::map<Type, const Monster*> handles, state_types;
  /// Those for every test. Only a file without monsters has any, since they would change what is tested.
  StandIns shared_stand_ins;

  std::deque<Reference> references;
  std::vector<LiteralArgument> literal_arguments;
  Uses uses;

  const FileScope& main_file() const { return files.back(); }
  const std::string& name_of(Type type) const { return tables.types[type].name; }
  /// For a message: "an int".
  std::string describe(Type type) const;
  /// Whether every value of one type is also of the other, with the same bits: a handle is an entity and its
  /// ancestors' handle, and a monster's states are its heirs' too.
  bool widens(Type from, Type to) const;
  /// Whether a value of one type can stand where the other is wanted: it widens, or is an int for a float, or has
  /// elements that fit a list.
  bool converts(Type from, Type to) const;
  /// For the start of a span in any of the sources. In code that `heir` inherits, it gives what the heir's version
  /// sees.
  Vantage vantage_at(Span place, const Monster* heir = nullptr) const;
};

const std::map<std::string_view, Type>& built_in_types();
std::optional<Type> built_in_type(std::string_view name);

}  // namespace gfc::sbl
