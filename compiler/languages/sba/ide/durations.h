#pragma once

#include <optional>

#include "languages/sba/model.h"

namespace gfc::sba {

/// Works out the formula of the step's macro-action. Absent where that needs more than the step's own numbers.
std::optional<double> seconds_of(const Step& step);

}  // namespace gfc::sba
