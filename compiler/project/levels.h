#pragma once

#include "project/configuration.h"
#include "project/directives.h"

namespace gfc {

/// Takes the diagnostics, each at the level that gfc.toml and `gfc: allow` comments give it, without those that are
/// allowed.
std::vector<Diagnostic> apply_levels(Diagnostics& diagnostics, const std::vector<Directive>& directives,
                                     const Configuration& configuration);

}  // namespace gfc
