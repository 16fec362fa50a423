#pragma once

#include <set>

#include "core/suggestions.h"
#include "languages/sbl/typed/program.h"

namespace gfc::sbl {

/// Adds completions for each kind of name that can be seen from a site.
class Offers {
 public:
  Offers(const Program& program, const Site& site, const Cursor& cursor, Suggestions& suggestions)
      : program_(program), site_(site), cursor_(cursor), out_(suggestions) {}

  /// `places` is bits of Keyword::Place.
  void keywords(unsigned places);
  void keyword(std::string_view name);
  void modules();
  /// `offset` is that of the cursor in the checked text.
  void values(const std::vector<const Symbol*>& locals, std::uint32_t offset);
  void functions();
  /// Those that can come once `reached` of a command's parameters have.
  void labels(const syntax::Function& command, std::size_t reached);
  void states();
  void events(bool is_for_handler);
  void types(bool with_monsters);
  void enums(bool with_monsters);
  void monsters(std::string_view except);
  void members(const NamedType& type);
  /// `Mood.calm`.
  void qualified_members(bool with_monsters);
  /// The parent's declarations that start with this keyword, for a monster to replace.
  void inherited(std::string_view keyword);
  /// What can follow a dot after a value of the type.
  void fields(Type type);
  /// What a test can ask of a monster, or else what its `spawn` can set.
  void variables_of(const Monster& monster, bool is_for_spawn);

 private:
  /// Unless a value of that name has been offered, which hides it.
  void offer_value(gfc::Symbol symbol, std::string snippet = {});
  /// Without its snippet where that would not fit the rest of the line.
  void offer_with_room(gfc::Symbol symbol, std::string snippet);
  std::vector<const NamedType*> named_types() const;

  const Program& program_;
  const Site& site_;
  const Cursor& cursor_;
  Suggestions& out_;
  std::set<std::string> offered_values_;
};

}  // namespace gfc::sbl
