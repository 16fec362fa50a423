#pragma once

#include <deque>
#include <map>

#include "ir/library.h"
#include "languages/sbl/check/observer.h"
#include "languages/sbl/check/scopes.h"
#include "languages/sbl/verify/warnings.h"

namespace gfc::sbl {

/// The state of checking one file with its modules, which all their bodies share.
class Program {
 public:
  Program(std::span<const Source> sources, const Options& settings, Diagnostics& sink, Observer& onlooker);

  struct Cancelled {};
  void throw_if_cancelled() const {
    if (options.cancellation.stop_requested()) throw Cancelled();
  }

  const std::string& name_of(Type type) const { return module.types[type].name; }
  /// "an int".
  std::string describe(Type type) const;

  static const std::map<std::string_view, Type>& built_in_types();
  static std::optional<Type> built_in_type(std::string_view name);
  std::optional<Type> resolve(const syntax::Type& written, const Site& site);
  std::optional<Type> array_of(Type element, std::int64_t length, Span span);
  Type handle_of(MemberScope& monster);
  /// Whether every value of one type is also of the other, with the same bits: a handle is an entity, and a monster's
  /// states are its heirs' too.
  bool widens(Type from, Type to) const;
  /// Null after an error.
  MemberScope* find_monster(const syntax::Word& name, const Site& site);
  std::vector<std::string> type_names(const Site& site) const;

  /// Evaluates a constant the first time that it is asked for.
  Value value_of(Symbol& constant, Span use);
  /// `what` is the subject of an error: "an array's length".
  Value evaluate(const syntax::Expression& expression, std::optional<Type> wanted, const Site& site,
                 std::string_view what, Symbol* replaced = nullptr);

  /// The type that a constant or a monster's variable must have, by its own declaration or by the one that it replaces.
  /// `Type::none` where it is free to follow from the value, and absent after an error.
  std::optional<Type> required_type(const Symbol& symbol);

  /// Gives a callable with a body its function, which is written later.
  ir::FunctionId function_of(Callable& callable);

  /// Whether a syntax error or a missing module or parent may have hidden the name.
  bool may_also_declare(std::string_view name, const Site& site) const;
  /// Reports "there is no `kind` `name`", unless that is so.
  void report_unknown(std::string_view kind, const syntax::Word& name, const Site& site,
                      const std::vector<std::string>& candidates);
  void report_duplicate(const syntax::Word& name, Span first);
  /// The item, after an error if it has a rival.
  template <typename Item>
  Item* choose(Found<Item> found, const syntax::Word& use) {
    if (found.rival != nullptr) report_ambiguous(use, found.item->declared_at(), found.rival->declared_at());
    if (found.item != nullptr) observer.refer(use.span, found.item->declared_at());
    return found.item;
  }

  const Options& options;
  Diagnostics& diagnostics;
  Observer& observer;
  ir::Module module;
  ir::Library library;
  Warnings warnings;

  Declarers declarers;
  std::vector<FileScope> files;
  /// By index in the module.
  std::deque<MemberScope> monsters;
  std::deque<Symbol> symbols;
  std::deque<Callable> callables;
  std::deque<NamedType> enums;
  std::unordered_map<std::string_view, Callable*> events;
  /// Those that have a function which is yet to be written.
  std::deque<Callable*> unwritten;
  /// The monster that a handle refers to, and the one whose states a type lists.
  std::map<Type, MemberScope*> handles, state_types;
  /// How deep the checker has recursed, counting constants that need other constants.
  std::size_t depth = 0;
  /// Each function is cut down, as soon as it is written, to what the limits are checked on, and its syntax freed.
  bool drops_code = false;

 private:
  void report_ambiguous(const syntax::Word& use, Span first, Span second);
};

}  // namespace gfc::sbl
