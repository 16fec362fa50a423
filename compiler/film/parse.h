#pragma once

#include "base/parse_context.h"
#include "film/syntax.h"

namespace gfc::film {

Records parse_axi(const SourceFile& file, ParseContext& context);
Records parse_mlf(const SourceFile& file, ParseContext& context);
Listing<Net> parse_netlist(const SourceFile& file, ParseContext& context);
Listing<Part> parse_cross_reference(const SourceFile& file, ParseContext& context);

}  // namespace gfc::film
