#pragma once

#include "base/diagnostics.h"
#include "movie/model.h"

namespace gfc::movie {

/// Warns of what the glTF cannot hold. `frames` is the text that decides how many there are.
void check_gltf_limits(const Movie& movie, Span frames, Diagnostics& diagnostics);

/// A glTF 2.0 file with its buffer embedded, sampled from `built`. Nothing for a movie that is beyond the limits.
std::optional<std::string> write_gltf(const Movie& movie, const runtime::movie::Movie& built, const std::string& name);

}  // namespace gfc::movie
