#pragma once

#include "core/code.h"

namespace gfc::codes::movie {

inline const Code syntax{"movie/syntax", Severity::error};
inline const Code unknown_name{"movie/unknown-name", Severity::error};
inline const Code unknown_stream{"movie/unknown-stream", Severity::error};
inline const Code incomplete_stream{"movie/incomplete-stream", Severity::error};
inline const Code duplicate{"movie/duplicate", Severity::error};
inline const Code duplicate_key{"movie/duplicate-key", Severity::error};
inline const Code wrong_type{"movie/wrong-type", Severity::error};
inline const Code out_of_range{"movie/out-of-range", Severity::error};
inline const Code letter_case{"movie/letter-case", Severity::warning};
inline const Code unknown_parameter{"movie/unknown-parameter", Severity::warning};
inline const Code parameter_range{"movie/parameter-range", Severity::warning};
inline const Code key_past_end{"movie/key-past-end", Severity::warning};
inline const Code unknown_escape{"movie/unknown-escape", Severity::warning};
inline const Code camera_clash{"movie/camera-clash", Severity::warning};
inline const Code fov_range{"movie/fov-range", Severity::warning};
inline const Code gltf_limit{"movie/gltf-limit", Severity::warning};

}  // namespace gfc::codes::movie
