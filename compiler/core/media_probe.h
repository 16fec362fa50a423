#pragma once

#include <optional>
#include <span>

#include "core/source.h"

/// Asks FFmpeg for the lengths of clips and compressed sounds. The answers last as long as the process, or until the
/// file changes, since an editor checks a film at every key.
namespace gfc::media {

bool has_been_probed(const Path& path);
/// It takes about a tenth of a second, and a few milliseconds more for each file.
void probe_lengths(std::span<const Path> paths);
/// In seconds. Nothing if the file has not been probed, if `ffmpeg` is not on PATH, or if that cannot tell.
std::optional<double> probed_length(const Path& path);

}  // namespace gfc::media
