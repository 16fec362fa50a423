#pragma once

#include "base/diagnostics.h"
#include "film/syntax.h"

namespace gfc::film {

/// The specification's grammar has no `DATA` line for a relay. Gives each relay that names no count the one among its
/// backlinks, and reports a relay that has several there.
void infer_relay_counts(Records& records, Diagnostics& diagnostics);

}  // namespace gfc::film
