#pragma once

#include "core/code.h"

namespace gfc::codes::sba {

inline const Code syntax{"sba/syntax", Severity::error};
inline const Code unknown_action{"sba/unknown-action", Severity::error};
inline const Code argument_count{"sba/argument-count", Severity::error};
inline const Code wrong_type{"sba/wrong-type", Severity::error};
inline const Code out_of_range{"sba/out-of-range", Severity::error};
inline const Code unknown_key{"sba/unknown-key", Severity::warning};
inline const Code duplicate{"sba/duplicate", Severity::warning};

inline const Code script_name{"sba/script-name", Severity::warning};
inline const Code ignored_file{"sba/ignored-file", Severity::warning};
inline const Code no_actor{"sba/no-actor", Severity::warning};
inline const Code sync_mismatch{"sba/sync-mismatch", Severity::warning};
inline const Code missing_asset{"sba/missing-asset", Severity::warning};
inline const Code unreadable_asset{"sba/unreadable-asset", Severity::warning};
inline const Code variant_gap{"sba/variant-gap", Severity::warning};
inline const Code no_images{"sba/no-images", Severity::warning};

/// Only running or animating finds these.
inline const Code too_long{"sba/too-long", Severity::error};
inline const Code unknown_word{"sba/unknown-word", Severity::error};
inline const Code bad_sentence{"sba/bad-sentence", Severity::error};

}  // namespace gfc::codes::sba
