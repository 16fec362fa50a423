#pragma once

#include "base/code.h"

namespace gfc::codes::sif {

inline const Code syntax{"sif/syntax", Severity::error};
inline const Code wrong_type{"sif/wrong-type", Severity::error};
inline const Code malformed_header{"sif/malformed-header", Severity::warning};
inline const Code malformed_value{"sif/malformed-value", Severity::warning};
inline const Code unknown_section{"sif/unknown-section", Severity::warning};
inline const Code unknown_key{"sif/unknown-key", Severity::warning};
inline const Code duplicate_key{"sif/duplicate-key", Severity::warning};
inline const Code missing_key{"sif/missing-key", Severity::warning};
inline const Code ignored_key{"sif/ignored-key", Severity::warning};
inline const Code wrong_file_kind{"sif/wrong-file-kind", Severity::warning};
inline const Code superseded{"sif/superseded", Severity::warning};
inline const Code unknown_function{"sif/unknown-function", Severity::warning};
inline const Code unknown_timeblock{"sif/unknown-timeblock", Severity::warning};

}  // namespace gfc::codes::sif
