#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "core/language.h"
#include "project/configuration.h"
#include "project/directives.h"
#include "project/disk.h"
#include "project/included_files.h"
#include "project/includers.h"

namespace gfc {

struct AnalysedUnit {
  std::vector<Path> paths;
  /// Includes those of the gfc.toml that governs the unit.
  std::vector<Diagnostic> diagnostics;
  /// Null where the unit has errors, or was only to be checked.
  std::unique_ptr<Analysis> analysis;
  /// The analysis instead, where all the errors are about behaviour. It is fit to be shown, and run to see them.
  std::unique_ptr<Analysis> misbehaving;
  /// Those in its own files' comments, well formed or not.
  std::vector<Directive> expectations;
  /// See Context.
  bool is_entangled = false;
  bool has_put_off_work = false;

  const Analysis* fit_to_show() const { return analysis != nullptr ? analysis.get() : misbehaving.get(); }
};

/// The one way in to the languages. It owns the sources, so it must outlive what it returns.
/// Paths are absolute. Any method throws Failure for a file that cannot be read or that is of no language of ours.
class Project {
 public:
  using Analyser = std::function<std::unique_ptr<Analysis>(const Unit&, Context&)>;
  using ProgressListener = std::function<void(std::size_t total)>;

  Disk& files() { return disk_; }
  /// What a language sees of them. Where a unit can do without some of its sources, it does without the excluded.
  Files& files_for(const Language* language);
  /// The nearest gfc.toml in this folder or above it.
  const Configuration& configuration_in(const Path& folder);
  /// What that says a file's encoding is, if it has no byte order mark.
  std::string_view encoding_of(const Path& file);

  /// Analyses the unit that a file belongs to.
  AnalysedUnit analyse(const Path& source, const std::stop_token& cancellation = {});
  /// Analyses only as much of that unit as it takes to show or run the file.
  AnalysedUnit analyse_least(const Path& source);
  /// Analyses each unit of these sources once, on up to `threads` threads (0: one a processor).
  /// The result does not depend on the threads. Each calls `on_progress` whenever it has finished a unit.
  std::vector<AnalysedUnit> analyse_all(const std::vector<Path>& sources, unsigned threads,
                                        const ProgressListener& on_progress = {}, Purpose purpose = Purpose::use);
  /// For a whole unit, or for a part of one where its language can analyse parts.
  AnalysedUnit analyse_unit(const std::vector<Path>& paths, const std::stop_token& cancellation = {},
                            Index* index = nullptr, Purpose purpose = Purpose::use, bool is_hurried = false);
  /// For a tool that is told its files, whatever their names.
  AnalysedUnit analyse_with(const Analyser& analyser, const std::vector<Path>& paths);

  /// For a source that another includes, it is the unit of that one.
  std::vector<Path> unit_of(const Path& source);
  /// As Disk::forget. It is not for a gfc.toml or a .gitignore, from which much else follows.
  std::vector<Path> forget(const Path& path);
  /// What a language is given to work on a file.
  Context context_for(const Path& source, const std::stop_token& cancellation);

 private:
  AnalysedUnit analyse_in(Context context, const Analyser& analyser, std::vector<Path> paths);

  Disk disk_{std::bind_front(&Project::encoding_of, this)};
  IncludedFiles included_{*this};
  Includers includers_{*this};
  std::recursive_mutex mutex_;
  std::map<std::string, std::shared_ptr<const Configuration>> configurations_;
};

/// All the units' diagnostics, sorted.
std::vector<Diagnostic> diagnostics_of(std::span<const AnalysedUnit> units);

}  // namespace gfc
