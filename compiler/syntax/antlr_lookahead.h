#pragma once

#include "syntax/antlr_parser.h"

namespace gfc::antlr {

/// Has ANTLR choose an alternative by looking ahead. Some choices look through a whole expression before the parser
/// has counted its nesting, so this too throws NestedTooDeep, once more than `most_rules` are open.
///
/// The ways to read an ambiguous expression can double with each level of it. Where there are too many to follow, this
/// takes the first alternative that is still viable, as ANTLR does at an ambiguity.
std::size_t look_ahead(ParserBase& parser, std::size_t decision, std::size_t most_rules);

}  // namespace gfc::antlr
