#pragma once

#include "base/diagnostics.h"
#include "film/syntax.h"

namespace gfc::film {

/// Gives each part's record the links that the nets make. `most_links` has each record's limit.
void wire(Records& records, const std::vector<Net>& nets, const std::vector<std::size_t>& most_links,
          Diagnostics& diagnostics);

}  // namespace gfc::film
