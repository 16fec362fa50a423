#pragma once

#include "languages/sbl/check/program.h"

/// Enters declarations into their scopes, so that bodies can use them in any order.
namespace gfc::sbl {

/// An enum's type, or a monster's. Reports a member that is repeated.
void define_members(Program& program, NamedType& type, const std::vector<syntax::Word>& members, std::string name);
void declare_type(Program& program, FileScope& file, const syntax::Word& name, NamedType& type);

/// Those that did not lose their name to an earlier one, in written order.
struct Declared {
  std::vector<Symbol*> constants;
  std::vector<Symbol*> variables;
  std::vector<Callable*> functions;
};

/// Gives each constant, variable and function its name, before anything is evaluated. An inherited one of the same name
/// is replaced.
void declare_names(Program& program, const syntax::Declarations& written, const Site& site, Scope& scope,
                   Declared& declared);

/// Has each that replaces nothing reported if it is never used.
void expect_uses(Program& program, const Declared& declared);

}  // namespace gfc::sbl
