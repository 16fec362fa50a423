#pragma once

#include "languages/sbl/check/check.h"
#include "languages/sbl/check/fractions.h"
#include "languages/sbl/check/shared_bodies.h"
#include "languages/sbl/codes.h"
#include "support/text.h"

namespace gfc::sbl {

/// The state of one check, which all its declarations and bodies share: the program so far, the constants that are
/// still to be evaluated, and the bodies that are still to be checked. Every part of the checker takes one.
class Checker {
 public:
  /// A constant is evaluated when it is first used, and a monster's variable when its turn comes.
  enum class Progress { waiting, under_way, done };

  Checker(Program& target, Diagnostics& sink, std::stop_token cancellation)
      : program(target), diagnostics(sink), cancellation_(std::move(cancellation)) {}

  bool is_cancelled() const { return cancellation_.stop_requested(); }

  /// These give it its id.
  Symbol& add(Symbol symbol);
  Callable& add(Callable callable);
  /// The program's parts point at each other read-only. These are how the checker finishes one.
  Symbol& edit(const Symbol& symbol) { return program.symbols[symbol.id]; }
  Callable& edit(const Callable& callable) { return program.callables[callable.id]; }
  Monster& edit(const Monster& monster) { return program.monsters[monster.index]; }

  Progress progress_of(const Symbol& symbol) const;
  void set_progress(const Symbol& symbol, Progress progress);

  /// These give nothing after an error.
  std::optional<Type> resolve(const syntax::Type& written, const Site& site);
  std::optional<Type> array_of(Type element, std::int64_t length, Span span, bool is_list = false);
  /// Checks its fields the first time that it is asked for.
  std::optional<Type> struct_type(const NamedType& named, Span use);
  const Monster* find_monster(Span name, const Site& site);
  /// The type that a monster's name stands for.
  Type handle_of(const Monster& monster);
  std::vector<std::string> type_names(const Site& site) const;

  /// Evaluates a constant the first time that it is asked for.
  std::optional<Operand> value_of(const Symbol& constant, Span use);
  /// `what` is the subject of an error: "an array's length". `defining` is the constant whose value it is, if any.
  std::optional<Operand> evaluate(const syntax::Expression& expression, std::optional<Type> wanted, const Site& site,
                                  std::string_view what, const Symbol* defining = nullptr);
  /// The type that a constant or a monster's variable must have, by its own declaration or by the one that it
  /// overrides. `Type::none` where it is free to follow from the value, and absent after an error.
  std::optional<Type> required_type(const Symbol& symbol);

  /// Has the body checked by the next `check_required_bodies`.
  void require_body(const Callable& callable) { required_bodies.push_back(&callable); }

  void refer(Span use, Span declaration) { program.references.push_back({Reference::Kind::use, use, declaration}); }
  /// Has the declaration reported if it is never used.
  void expect_use(Span name, std::string_view noun, std::string_view advice = {});
  /// Records what a lookup found, and gives it. It reports a rival.
  template <typename Item>
  const Item* choose(Found<Item> found, Span use) {
    if (found.rival != nullptr) report_ambiguous(use, found.item->declared_at(), found.rival->declared_at());
    if (found.item != nullptr) refer(use, found.item->declared_at());
    return found.item;
  }
  /// Reports "there is no `kind` `name`", unless `may_also_declare`.
  void report_unknown(std::string_view kind, Span name, const Site& site, const std::vector<std::string>& candidates);
  /// `first` is empty for a built-in type.
  void report_duplicate(Span name, Span first);

  Program& program;
  Diagnostics& diagnostics;
  std::deque<const Callable*> required_bodies;
  SharedBodies shared_bodies;
  IntDivisions divisions;
  /// Those of the body that is being checked, if an heir may want to share it.
  Dependencies* dependencies = nullptr;
  /// How deep the checker has recursed, counting constants that need other constants.
  std::size_t depth = 0;

 private:
  void report_ambiguous(Span use, Span first, Span second);

  std::stop_token cancellation_;
  /// Only of those that are not done.
  std::unordered_map<const Symbol*, Progress> progress_;
  /// Those whose fields have been checked, or are being.
  std::unordered_map<const NamedType*, Progress> structs_;
};

/// Whether a syntax error, or a missing module or parent, may have hidden the name.
bool may_also_declare(std::string_view name, const Site& site);

}  // namespace gfc::sbl
