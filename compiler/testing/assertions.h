#pragma once

#include "project/expectation.h"
#include "support/json.h"

namespace gfc::testing {

/// Follows the expectation's path through a run's JSON, compares what it finds, and reports how that falls short.
void judge(const Expectation& expectation, const Json& document, Diagnostics& diagnostics);

}  // namespace gfc::testing
