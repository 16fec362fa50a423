#pragma once

#include <optional>
#include <string>

#include "core/files.h"

/// Looks into sounds, clips and pictures, without decoding them. A flaw is empty for a good file, and otherwise ends a
/// sentence that starts with the file's name: "is empty".
namespace gfc::media {

/// For a sound of any common format. Only its start is looked at.
std::string sound_flaw(const Path& path, Files& files);
/// For a clip of any format. It finds only a file that is empty, or that stands in for the real one.
std::string video_flaw(const Path& path, Files& files);
/// These two follow the file's chunks to its end.
std::string wav_flaw(const Path& path, Files& files);
std::string png_flaw(const Path& path, Files& files);

/// The same sound as a WAV file, which browsers can play. Nothing unless it is a VOC file of PCM, A-law or µ-law.
std::optional<std::string> voc_as_wav(std::string_view bytes);

/// In seconds, for a WAV or a VOC file whose header tells it. Any other needs `probe_lengths`.
std::optional<double> length_in_header(const Path& path, Files& files);

struct Size {
  std::uint32_t width;
  std::uint32_t height;

  bool operator==(const Size&) const = default;
};

/// Nothing unless the file starts as a PNG does.
std::optional<Size> png_size(const Path& path, Files& files);

}  // namespace gfc::media
