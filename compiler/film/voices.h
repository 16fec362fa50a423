#pragma once

#include <map>

#include "base/language.h"
#include "film/model.h"

namespace gfc::film {

/// Where the voice files that a source names are looked for, in order.
std::vector<Path> voice_folders(const SourceFile& source, Context& context);
/// The folders in which a voice file that is missing could turn up.
std::vector<Path> folders_awaiting_voices(const Film& film, const std::vector<Path>& voice_folders, Files& files);
/// By its extension.
bool looks_like_voice(const Path& file);

/// Finds one source's voice files, and warns of those that are missing or are not sound.
class VoiceFinder {
 public:
  explicit VoiceFinder(Context& context) : context_(context) {}

  std::optional<Path> find(const Text& voice);

 private:
  Context& context_;
  std::vector<Path> folders_;
  /// What is wrong with each file that has been looked at; empty for nothing.
  std::map<Path, std::string> flaws_;
};

}  // namespace gfc::film
