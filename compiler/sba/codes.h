#pragma once

#include "base/code.h"

namespace gfc::codes::sba {

inline const Code syntax{"sba/syntax", Severity::error};
inline const Code unknown_action{"sba/unknown-action", Severity::error};
inline const Code argument_count{"sba/argument-count", Severity::error};
inline const Code wrong_type{"sba/wrong-type", Severity::error};
inline const Code out_of_range{"sba/out-of-range", Severity::error};
/// Only running finds this.
inline const Code too_long{"sba/too-long", Severity::error};

}  // namespace gfc::codes::sba
