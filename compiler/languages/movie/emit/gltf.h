#pragma once

#include "core/diagnostics.h"
#include "languages/movie/model.h"

namespace gfc::movie {

/// Warns of what the glTF cannot hold. `frames` is the text that decides how many there are.
void check_gltf_limits(const Movie& movie, Span frames, Diagnostics& diagnostics);

bool can_have_gltf(const Movie& movie);
/// For a movie that can: a glTF 2.0 file with its buffer embedded, sampled from `built`.
std::string write_gltf(const Movie& movie, const runtime::movie::Movie& built, const std::string& name);

}  // namespace gfc::movie
