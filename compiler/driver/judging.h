#pragma once

#include "base/json.h"
#include "project/expectation.h"

namespace gfc::driver {

/// Reports how a command's JSON falls short of the expectation, if it does.
void judge(const Expectation& expectation, const Json& document, Diagnostics& diagnostics);

}  // namespace gfc::driver
