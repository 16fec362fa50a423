#pragma once

#include "base/language.h"
#include "project/configuration.h"

namespace gfc {

/// Takes the context's diagnostics, each at the level that gfc.toml and `gfc: allow` comments give it, without those
/// that are allowed.
std::vector<Diagnostic> apply_levels(Context& context, const Configuration& configuration);

}  // namespace gfc
