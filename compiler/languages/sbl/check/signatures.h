#pragma once

#include "languages/sbl/check/program.h"

namespace gfc::sbl {

/// Enters a function in its scope. An earlier one of that name and first label is replaced if it is inherited, and is
/// otherwise a duplicate, for which this gives null.
Callable* declare_function(Program& program, const syntax::Function& written, const Site& site, Scope& scope);

/// Works out the types of the parameters and the result, and the defaults.
void resolve_signature(Program& program, Callable& callable);

/// Whether they have the same labels and types of parameters.
bool has_same_parameters(const Callable& first, const Callable& second);
/// `look for target [within range]`.
std::string usage(const Callable& callable);
/// `fn look(for target: entity) -> bool`.
std::string declaration_text(const Program& program, const Callable& callable);

}  // namespace gfc::sbl
