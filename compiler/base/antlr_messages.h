#pragma once

#include <antlr4-runtime.h>

#include "base/antlr_grammar.h"
#include "base/diagnostics.h"

namespace gfc::antlr {

/// Says, in the author's words, why `parser` cannot go on at the token `found`, where one of `expected` should be.
Diagnostic describe_mistake(antlr4::Parser& parser, antlr4::Token& found, const antlr4::misc::IntervalSet& expected,
                            const Grammar& grammar);

}  // namespace gfc::antlr
