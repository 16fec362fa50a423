#pragma once

#include <string>

#include "ir/module.h"

namespace gfc::ir {

/// The part of the TypeScript bindings that exists at run time: `loadProgram`, and the `Bindings` of
/// web/src/bindings.ts that it is made from.
std::string write_typescript_tables(const Module& flat);

/// A monster's variables, parameters and arguments, without the extern vars.
inline std::vector<Field> own_variables_of(const Module& flat, const Monster& monster) {
  std::vector<Field> variables = flat.variables_of(monster);
  variables.erase(variables.begin(), variables.begin() + std::ssize(flat.extern_variables));
  return variables;
}

/// What the game's function gives, apart from an action's progress. It may be Type::none.
inline Type value_given_by(const Extern& declared) {
  return declared.is_action && !declared.gives_value ? Type::none : declared.result;
}

}  // namespace gfc::ir
