#pragma once

#include "core/code.h"

namespace gfc::codes::sif {

inline const Code syntax{"sif/syntax", Severity::error};
inline const Code wrong_type{"sif/wrong-type", Severity::error};
inline const Code malformed_header{"sif/malformed-header", Severity::warning};
inline const Code malformed_value{"sif/malformed-value", Severity::warning};
inline const Code block_comment{"sif/block-comment", Severity::warning};
inline const Code fov_range{"sif/fov-range", Severity::warning};
inline const Code unknown_section{"sif/unknown-section", Severity::warning};
inline const Code unknown_key{"sif/unknown-key", Severity::warning};
inline const Code duplicate_key{"sif/duplicate-key", Severity::warning};
inline const Code missing_key{"sif/missing-key", Severity::warning};
inline const Code ignored_key{"sif/ignored-key", Severity::warning};
inline const Code wrong_file_kind{"sif/wrong-file-kind", Severity::warning};
inline const Code superseded{"sif/superseded", Severity::warning};
inline const Code unknown_function{"sif/unknown-function", Severity::warning};
inline const Code unknown_timeblock{"sif/unknown-timeblock", Severity::warning};
inline const Code action_file_name{"sif/action-file-name", Severity::warning};
inline const Code duplicate_file{"sif/duplicate-file", Severity::warning};
inline const Code duplicate_label{"sif/duplicate-label", Severity::warning};
inline const Code undefined_reference{"sif/undefined-reference", Severity::warning};
inline const Code multiple_egos{"sif/multiple-egos", Severity::warning};
inline const Code duplicate_actor{"sif/duplicate-actor", Severity::warning};
inline const Code unplayable_stage{"sif/unplayable-stage", Severity::warning};
inline const Code dead_section{"sif/dead-section", Severity::warning};
inline const Code missing_asset{"sif/missing-asset", Severity::warning};
inline const Code unproven{"sif/unproven", Severity::warning};
inline const Code naming{"sif/naming", Severity::allow};
inline const Code capitals{"sif/capitals", Severity::allow};

}  // namespace gfc::codes::sif
