#pragma once

#include <map>
#include <set>

#include "core/allowed_paths.h"
#include "core/language.h"
#include "languages/film/syntax/syntax.h"

namespace gfc::film {

/// Where the voices and clips of a source in this folder are looked for, in order.
std::vector<Path> media_folders(const Path& folder, Context& context);
/// By their extensions.
bool looks_like_voice(const Path& file);
bool looks_like_clip(const Path& file);

/// Finds one film's voices and clips, and reports those that are missing, are damaged, or are not the project's.
class MediaFinder {
 public:
  /// `film` is the file that includes any others.
  MediaFinder(const SourceFile& film, Context& context);

  /// These two find the file that a line names. If it lies beside an included file, they also rewrite the name to be
  /// relative to the film's own folder.
  std::optional<Path> find_voice(Text& name);
  std::optional<Path> find_clip(Text& name);
  /// The clip of a film that has no `VIDEO` line.
  std::optional<Clip> clip_named_for(const Tag& tag);
  /// Looks for a voice that has been found, in a folder named for a language. If there is no such folder, that
  /// language has only subtitles, and nothing is reported.
  std::optional<Path> find_dubbing(const Segment& segment, const std::string& language);

  /// The folders from which the film may take files into its outputs.
  const AllowedPaths& bounds();
  /// The folders in which a new file could be taken for one of the film's.
  const std::set<Path>& open_folders() const { return open_folders_; }

 private:
  struct Medium;
  struct Finding {
    bool is_outside = false;
    /// Empty for a good file.
    std::string flaw;
  };

  std::optional<Path> find(Text& name, const Medium& medium);
  std::optional<Path> find_in(const Path& folder, std::string_view name);
  /// False for a file that the film may not take.
  bool vet(const Text& name, const Path& path, const Medium& medium);
  void report_twins(const Text& name, const Path& path);

  const SourceFile& film_;
  Context& context_;
  /// The film's own is the first.
  std::vector<Path> folders_;
  std::set<Path> open_folders_;
  std::optional<AllowedPaths> bounds_;
  /// For each file that has been looked at.
  std::map<std::pair<Path, const Medium*>, Finding> findings_;
};

}  // namespace gfc::film
