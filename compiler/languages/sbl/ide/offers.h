#pragma once

#include <set>

#include "core/suggestions.h"
#include "languages/sbl/ide/callees.h"
#include "languages/sbl/ide/keywords.h"
#include "languages/sbl/ide/wanted_types.h"
#include "languages/sbl/typed/builtins.h"

namespace gfc::sbl {

/// Gathers completions for each kind of name that can be seen from a site.
class Offers {
 public:
  Offers(const Program& program, const Site& site, const Cursor& cursor, WantedType wanted)
      : program_(program), site_(site), cursor_(cursor), wanted_(wanted) {}

  /// Those of the wanted type are first, and then those that convert to it. Equals keep their order.
  std::vector<Completion> ranked() &&;

  /// `places` is bits of Keyword::Place.
  void keywords(unsigned places);
  /// Of a keyword of two words, it offers the second.
  void keyword(std::string_view name);
  /// `if`, as a value.
  void conditional();
  /// `offset` is that of the cursor in the checked text.
  void values(const std::vector<const Symbol*>& locals, std::uint32_t offset);
  void functions();
  /// Those that can come once `reached` of a command's parameters have.
  void labels(const syntax::Function& command, std::size_t reached);
  /// `spin =`, for each parameter that the arguments so far leave.
  void argument_names(const Callee& callee, const Parenthesis& open);
  /// With the arguments that they must have, for a `goto`.
  void states_to_enter(const Monster& monster);
  void groups(const Monster& monster);
  enum class EventUse { sent, handled, awaited };
  void events(EventUse use);
  void types();
  /// The names of types that can start a value: `Mood` for `Mood.calm`, and `Threat` for `Threat(…)`.
  void types_in_values();
  void monsters(std::string_view except);
  void members(const NamedType& type);
  /// `Mood.calm`. Without `with_states`, a monster's are offered only where they are wanted.
  void qualified_members(bool with_states);
  /// The parent's declarations that start with this keyword, for a monster to replace.
  void inherited(std::string_view keyword);
  /// What can follow a dot after a value of the type.
  void fields(Type type);
  void add(gfc::Symbol symbol, std::string snippet = {}, Fit fit = Fit::none);

 private:
  /// Unless a value of that name has been offered, which hides it.
  void offer_value(gfc::Symbol symbol, Fit fit);
  /// Without its snippet where that would not fit the rest of the line.
  void offer_with_room(gfc::Symbol symbol, std::string snippet, Fit fit = Fit::none);
  Fit fit_of(std::optional<Type> type) const { return type ? wanted_.fit_of(*type, program_) : Fit::none; }
  Fit fit_of(const BuiltinValue& value, const Monster* owner) const;
  Fit fit_of(const Builtin& function) const;
  Fit fit_of(const Keyword& keyword) const;
  bool wants_entity() const;
  std::vector<const NamedType*> named_types() const;

  const Program& program_;
  const Site& site_;
  const Cursor& cursor_;
  WantedType wanted_;
  std::multimap<Fit, Completion> completions_;
  std::set<std::string> offered_values_;
};

/// Offers the modules, and the folders of modules, that can follow `use` and the folders in `within`.
void offer_modules(const Path& within, const Cursor& cursor, Suggestions& suggestions);

}  // namespace gfc::sbl
