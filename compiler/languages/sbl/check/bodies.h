#pragma once

#include "languages/sbl/check/program.h"

/// Lowers whole functions.
namespace gfc::sbl {

/// Writes the bodies of all the callables that have been given a function and lack one.
void write_functions(Program& program);

/// Adds a function for each guard. `owner` starts their names.
void write_guards(Program& program, syntax::Block& guards, const Site& site, const std::string& owner,
                  std::vector<ir::FunctionId>& functions);

}  // namespace gfc::sbl
