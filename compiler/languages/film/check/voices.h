#pragma once

#include <map>

#include "core/allowed_paths.h"
#include "core/language.h"
#include "languages/film/model.h"

namespace gfc::film {

/// Where the voice files that a source names are looked for, in order.
std::vector<Path> voice_folders(const SourceFile& source, Context& context);
/// The folders in which a voice file that is missing could turn up.
std::vector<Path> folders_awaiting_voices(const Film& film, const std::vector<Path>& voice_folders, Files& files);
/// By its extension.
bool looks_like_voice(const Path& file);

/// Finds one source's voice files, and reports those that are missing, are not sound, or are not the project's.
class VoiceFinder {
 public:
  explicit VoiceFinder(Context& context) : context_(context) {}

  std::optional<Path> find(const Text& voice);

 private:
  struct Finding {
    bool is_outside = false;
    /// Empty for a good file.
    std::string flaw;
  };

  void report_twins(const Text& voice, const Path& path);

  Context& context_;
  std::vector<Path> folders_;
  std::optional<AllowedPaths> bounds_;
  /// For each file that has been looked at.
  std::map<Path, Finding> findings_;
};

}  // namespace gfc::film
