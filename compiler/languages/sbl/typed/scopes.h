#pragma once

#include <span>

#include <gfc/arena_map.h>

#include "languages/sbl/syntax/sources.h"
#include "languages/sbl/typed/declarations.h"

/// Files and monsters, and the rules by which a name is looked up in them. The checker and the editor share these.
namespace gfc::sbl {

struct Scope {
  std::unordered_map<std::string_view, const Symbol*> values;
  /// Those of one name differ in their first label.
  std::unordered_map<std::string_view, std::vector<const Callable*>> functions;

  /// These give null for none.
  const Symbol* value(std::string_view name) const;
  const Callable* function(std::string_view name, std::string_view first_label) const;
  std::span<const Callable* const> overloads(std::string_view name) const;
};

/// The result of a lookup. It has a rival if two modules declare the name and neither uses the other.
template <typename Item>
struct Found {
  const Item* item = nullptr;
  const Item* rival = nullptr;
};

/// Some of a program's files, by index.
class FileSet {
 public:
  explicit FileSet(std::size_t files = 0) : words_((files + word_bits - 1) / word_bits) {}

  bool contains(std::size_t file) const { return (words_[file / word_bits] >> file % word_bits & 1U) != 0; }
  void add(std::size_t file) { words_[file / word_bits] |= std::uint64_t{1} << file % word_bits; }
  /// Whether any was new.
  bool add_all(const FileSet& other) {
    std::uint64_t news = 0;
    for (std::size_t i = 0; i < words_.size(); ++i) {
      news |= other.words_[i] & ~words_[i];
      words_[i] |= other.words_[i];
    }
    return news != 0;
  }

 private:
  static constexpr std::size_t word_bits = 64;

  std::vector<std::uint64_t> words_;
};

/// For each name, the files that declare it, the last first. It spares a search of every module for every name.
using Declarers = std::unordered_map<std::string_view, std::vector<const FileScope*>>;

/// A file's own names hide those of the modules that it uses.
struct FileScope : Scope {
  const Source* source = nullptr;
  std::size_t index = 0;
  std::unordered_map<std::string_view, const NamedType*> types;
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
};

struct Guard {
  /// From `when` to the end of the condition.
  Span heading;
  /// One `if`.
  const Body* body;
};

/// What a monster, a group or a state runs without being called.
struct Reactions {
  /// In the order in which they are tested.
  std::vector<Guard> guards;
  /// By the event's name.
  std::vector<const Callable*> handlers;
};

struct State : Reactions {
  const Callable* callable = nullptr;
};

/// Its parent, and each state's group, are in the monster of Program::tables.
struct Group : Reactions {
  /// Where the lineage first declares it.
  Span name;
};

/// The functions that tests call in place of externs.
using StandIns = std::map<ir::ExternId, const Callable*>;

/// A test runs as a monster with this entity, outside the world that it makes.
inline constexpr sbl_entity test_entity = UINT32_MAX;
/// The extern behind a test's `spawn entity`. It gives a new entity that is no monster.
inline constexpr std::string_view entity_extern = ".entity";

struct TestBlock {
  const syntax::Test* written;
  const Body* body = nullptr;
  StandIns stand_ins;
  std::optional<runtime::sbl::ArenaMap> map;
  /// The call that gives the map its lines.
  const syntax::Call* map_call = nullptr;

  /// The text of a place in the map.
  Span span_of(runtime::sbl::MapPlace place) const;
};

/// A monster with all that it inherits. A test is one too, whose variables and functions are its members.
struct Monster : Scope {
  /// In Program::monsters, and among the monsters of Program::tables.
  std::size_t index = 0;
  const FileScope* file = nullptr;
  /// One of these two is set.
  const syntax::Monster* written = nullptr;
  Box<TestBlock> test;
  const Monster* parent = nullptr;
  /// It or an ancestor names a parent that could not be found, so any member might exist.
  bool lacks_parent = false;
  /// Those that name it as their parent.
  std::vector<const Monster*> heirs;
  /// The type of an entity that is one, once the program has needed it.
  Type handle = Type::none;
  /// Its constants, variables and signatures have been checked, or are being.
  bool has_members = false;

  /// Its members, each in the slot of the one that it overrides. A test's variables have no slots.
  std::vector<const Symbol*> value_slots;
  std::vector<const Callable*> function_slots;
  NamedType state_type;
  /// By their values in `state_type`. A parent's come first, in the parent's order.
  std::vector<State> states;
  /// A parent's come first.
  std::vector<Group> groups;
  std::unordered_map<std::string_view, std::uint32_t> group_indices;
  Reactions reactions;

  /// Its first ancestor first, and itself last.
  std::vector<const Monster*> lineage() const;
  /// Its heirs, their heirs and so on, each after its parent.
  std::vector<const Monster*> descendants() const;
  /// Whether it is that monster, or descends from it.
  bool is_a(const Monster& kind) const;
};

Found<Symbol> find_value(const Site& site, std::string_view name);
Found<Callable> find_function(const Site& site, std::string_view name, std::string_view first_label);
Found<NamedType> find_type(const Site& site, std::string_view name);
/// What other code can reach in a monster: one of its constants and variables, or an extern var. Null for none.
const Symbol* find_member(const Monster& monster, std::string_view name);
/// The innermost first.
std::vector<const Scope*> scopes_at(const Site& site);

/// A scope for each source, which knows the others that it sees, and has no names yet. They point at each other and at
/// `declarers`, which this fills in.
std::vector<FileScope> file_scopes(std::span<const Source> sources, Declarers& declarers);

}  // namespace gfc::sbl
