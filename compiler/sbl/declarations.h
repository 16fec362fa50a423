#pragma once

#include "sbl/program.h"

/// Enters declarations into their scopes, so that bodies can use them in any order.
namespace gfc::sbl {

/// Enums, and monsters with their states. Returns a scope for each monster of the module.
std::vector<Scope> declare_types(Program& program, Scope& file_scope);

/// Gives each constant, variable and function its name, before anything is evaluated.
void declare_names(Program& program, const syntax::Declarations& declarations, Scope& scope);

/// Evaluates the constants, and works out the types of the host's variables and of functions.
void declare_signatures(Program& program, const syntax::Declarations& declarations, Scope& scope);

/// The index of a function that is yet to be written.
ir::FunctionId reserve_function(ir::Module& module);

}  // namespace gfc::sbl
