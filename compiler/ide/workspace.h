#pragma once

#include <map>
#include <memory>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "core/index.h"
#include "project/disk_watch.h"
#include "project/project.h"

namespace gfc {

/// A project that changes while it is open in an editor. It finds what `gfc check` would, given the workspace's
/// folders and the open files, if every buffer were saved.
///
/// A change only marks what it spoils, and the work is done when somebody asks or has time, so changes that come
/// faster than that cost nothing. A file's text, or a folder's listing, spoils the units that read it, or the
/// part of one that its language names. When a file
/// comes or goes, the sources are also placed in units again, and a unit whose files stay the same is kept. Only
/// gfc.toml and .gitignore start everything afresh.
///
/// A unit is first analysed in a hurry. What its language puts off then, such as a long search of a story, is done
/// last of all, so that it holds up neither the unit's other diagnostics nor those of other units.
///
/// For one thread. What it returns, spans too, is valid until the next change.
class Workspace {
 public:
  struct Unit {
    std::vector<Path> paths;
    /// False for one that is kept while the sources are placed again, until one of them asks for it.
    bool is_placed = false;
    bool is_analysed = false;
    std::vector<Diagnostic> diagnostics;
    /// Diagnostics wait neither for it to be made nor for it to be freed, so it is stale until somebody asks for it.
    Index index;
    bool is_indexed = false;
    /// Whether its diagnostics can be brought up to date a part at a time; and if so, the parts that they lack.
    bool is_separable = false;
    std::set<std::vector<Path>> edited_parts;
    /// The files and folders that its analysis read.
    std::unordered_set<std::string> inputs;
    /// The files that its last analysis had diagnostics for.
    std::set<Path> blamed;
  };

  /// Thrown by the methods that take a way to be cancelled.
  struct Cancelled {};

  Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  void add_folder(const Path& folder);
  void remove_folder(const Path& folder);
  /// The path by which a walk reaches the file, where a symbolic link gives one of the folders a second name.
  Path walked_name(const Path& file) const;
  /// `is_surely_ours` is for a file that must be analysed even if its language takes it for another program's.
  void open_buffer(const Path& path, std::string text, bool is_surely_ours = false);
  void change_buffer(const Path& path, std::string text);
  void close_buffer(const Path& path);
  void notice_changes_on_disk();

  bool has_work() const { return has_quick_work() || !unfinished_.empty(); }
  bool has_quick_work() const { return !has_placed_open_files_ || !has_walked_ || !spoiled_.empty(); }
  bool has_work_for_open_files() const { return !has_placed_open_files_ || next_open_unit() != nullptr; }
  /// Does one piece of it, and that for open files first.
  void work(const std::stop_token& cancellation);
  /// The files whose diagnostics may have changed since the last call, and are now settled.
  std::vector<Path> take_news();
  /// What could not be read since the last call, in the words that `gfc check` would stop with.
  std::vector<std::string> take_failures() { return std::exchange(failures_, {}); }
  /// As far as they are known, and as many as a report would show.
  std::vector<Diagnostic> diagnostics_in(const Path& file) const;

  /// That of its unit, or of its part of one. Null for a file that is not ours, or neither open nor in the workspace.
  const Index* index_of(const Path& file, const std::stop_token& cancellation);
  /// Each has its index.
  std::vector<const Unit*> all_units(const std::stop_token& cancellation);
  static std::vector<const Index*> indices_of(const std::vector<const Unit*>& units);

  Project& project() { return *project_; }
  const Buffers& buffers() const { return buffers_; }

 private:
  /// By path.
  using Relation = std::unordered_map<std::string, std::set<Unit*>>;

  void start_afresh();
  /// Applies `change`, after which the file may have another text.
  void change_text(const Path& file, const std::function<void()>& change);
  /// Has a file or a folder read again.
  void forget(const Path& path);
  void spoil(Unit& unit);
  /// Where it can, has the file's own unit lose only the part around it when the file is forgotten.
  void spoil_part_around(const Path& file);
  void blame(Unit& unit, std::set<Path> files);

  void place_again();
  bool is_claimed(const Path& file);
  /// The files that its own lines bring into its unit, for a language in which they can.
  std::vector<Path> included_by(const Path& file);
  /// Gives a source its unit, if it has none.
  void place(const Path& source);
  void place_open_files();
  void walk_folders();

  /// One that is not analysed, or null.
  Unit* next_open_unit() const;
  bool is_settled(const Path& open_file) const;
  std::vector<Path> part_around(const Path& file);
  void analyse(Unit& unit, const std::stop_token& cancellation, bool wants_index = false);
  /// Analyses it again, with the work that was put off.
  void finish(Unit& unit, const std::stop_token& cancellation);
  void blame_by_diagnostics(Unit& unit);
  /// False if the whole unit must be analysed after all.
  bool analyse_edited_parts(Unit& unit, const std::stop_token& cancellation);
  /// Checks these of the unit's files, and notes what that reads. Nothing after a failure.
  std::optional<AnalysedUnit> check(Unit& unit, const std::vector<Path>& paths, Purpose purpose,
                                    const std::stop_token& cancellation, Index* index = nullptr,
                                    bool is_hurried = true);
  /// Runs `work`, and keeps the message of whatever it fails with.
  void attempt(const std::function<void()>& work);

  std::set<Path> folders_;
  Buffers buffers_;
  std::set<Path> surely_ours_;
  std::unique_ptr<Project> project_;
  DiskWatch watch_;

  std::map<std::vector<Path>, Unit> units_;
  std::unordered_map<std::string, Unit*> homes_;
  Relation readers_, blamers_;
  /// Those that are not analysed.
  std::set<Unit*> spoiled_;
  /// Those whose analysis put some work off.
  std::set<Unit*> unfinished_;
  /// The sources that the walk found.
  std::unordered_set<std::string> walked_;
  bool has_placed_open_files_ = false;
  bool has_walked_ = false;
  Unit* being_analysed_ = nullptr;
  /// The last that `index_of` made for a part.
  Index part_index_;

  std::set<Path> news_;
  std::vector<std::string> failures_;
};

}  // namespace gfc
