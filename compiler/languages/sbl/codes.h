#pragma once

#include "core/code.h"

namespace gfc::codes::sbl {

inline const Code syntax{"sbl/syntax", Severity::error};
inline const Code unknown_name{"sbl/unknown-name", Severity::error};
inline const Code duplicate{"sbl/duplicate", Severity::error};
inline const Code wrong_type{"sbl/wrong-type", Severity::error};
inline const Code wrong_arguments{"sbl/wrong-arguments", Severity::error};
inline const Code bad_signature{"sbl/bad-signature", Severity::error};
inline const Code out_of_range{"sbl/out-of-range", Severity::error};
inline const Code not_constant{"sbl/not-constant", Severity::error};
inline const Code not_assignable{"sbl/not-assignable", Severity::error};
inline const Code cannot_wait{"sbl/cannot-wait", Severity::error};
inline const Code misplaced{"sbl/misplaced", Severity::error};
inline const Code missing_return{"sbl/missing-return", Severity::error};
inline const Code not_exhaustive{"sbl/not-exhaustive", Severity::error};
inline const Code recursion{"sbl/recursion", Severity::error};
inline const Code start_state{"sbl/start-state", Severity::error};
inline const Code c_name_clash{"sbl/c-name-clash", Severity::error};
inline const Code renamed_in_c{"sbl/renamed-in-c", Severity::warning};
inline const Code unknown_module{"sbl/unknown-module", Severity::error};
inline const Code ambiguous{"sbl/ambiguous", Severity::error};
inline const Code bad_override{"sbl/bad-override", Severity::error};
inline const Code bad_map{"sbl/bad-map", Severity::error};
inline const Code no_effect{"sbl/no-effect", Severity::warning};
inline const Code unused{"sbl/unused", Severity::warning};
inline const Code unreachable{"sbl/unreachable", Severity::warning};
inline const Code endless_loop{"sbl/endless-loop", Severity::warning};
inline const Code lost_from_parent{"sbl/lost-from-parent", Severity::warning};
inline const Code pulled_back{"sbl/pulled-back", Severity::warning};
inline const Code late_guard{"sbl/late-guard", Severity::warning};
inline const Code int_division{"sbl/int-division", Severity::warning};
inline const Code certain_chance{"sbl/certain-chance", Severity::warning};
inline const Code replaces_nothing{"sbl/replaces-nothing", Severity::warning};
/// Only a check of several files finds this.
inline const Code event_mismatch{"sbl/event-mismatch", Severity::warning};
/// Only running finds these.
inline const Code undefined_extern{"sbl/undefined-extern", Severity::error};
inline const Code trap{"sbl/trap", Severity::error};
inline const Code test_failed{"sbl/test-failed", Severity::error};

}  // namespace gfc::codes::sbl
