#pragma once

#include "core/language.h"
#include "languages/film/syntax/syntax.h"

namespace gfc::film {

/// Turns parts and nets into records, in the order of the parts.
Records read_drawing(const Listing<Part>& parts, const Listing<Net>& nets, Context& context);

/// Moves the data of an AXI file's records into those of the drawing.
void add_axi_data(Records& drawing, Records axi, Diagnostics& diagnostics);

}  // namespace gfc::film
