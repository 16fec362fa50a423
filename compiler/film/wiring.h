#pragma once

#include "base/diagnostics.h"
#include "film/syntax.h"

namespace gfc::film {

/// Gives each part's record the links that the nets make.
void wire(Records& records, const std::vector<Net>& nets, Diagnostics& diagnostics);

}  // namespace gfc::film
