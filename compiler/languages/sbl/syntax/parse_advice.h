#pragma once

#include "core/diagnostics.h"

namespace gfc::sbl {

/// Moves a syntax error that the parser put before a bracket to the mistake inside it. Where the mistake is a habit
/// from another language, it adds what to write.
void improve_syntax_error(Diagnostic& error);

}  // namespace gfc::sbl
