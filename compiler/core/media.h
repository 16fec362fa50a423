#pragma once

#include <optional>
#include <string>

#include "core/files.h"

/// Looks into sounds and pictures, without decoding them. A flaw is empty for a good file, and otherwise ends a
/// sentence that starts with the file's name: "is empty".
namespace gfc::media {

/// For a sound of any common format. Only its start is looked at.
std::string sound_flaw(const Path& path, Files& files);
/// These two follow the file's chunks to its end.
std::string wav_flaw(const Path& path, Files& files);
std::string png_flaw(const Path& path, Files& files);

struct Size {
  std::uint32_t width;
  std::uint32_t height;

  bool operator==(const Size&) const = default;
};

/// Nothing unless the file starts as a PNG does.
std::optional<Size> png_size(const Path& path, Files& files);

}  // namespace gfc::media
