#pragma once

#include <chrono>
#include <functional>
#include <map>

#include "project/disk_watch.h"

namespace gfc {

/// Tells a command that keeps running when to read its sources again. That is once a save is over, since an editor may
/// take several steps for one. Every wait ends early on `os::is_interrupted`.
class SourceWatch {
 public:
  /// Call this just before a file or a folder is read. It need not exist.
  void note(const Path& path);
  /// What has been noted in this round, which began when the last wait was over.
  const std::set<Path>& looked_at() const { return looked_at_; }
  /// Stops watching what only earlier rounds have read.
  void forget_unread() { disk_.forget_all_but(looked_at_); }

  /// Says that the command has just written or removed these files itself, which is then no change.
  void accept(const std::vector<Path>& files) { disk_.accept(files); }
  /// In this round, it is a change too if one of these goes.
  void miss_if_gone(std::vector<Path> files) { kept_ = std::move(files); }

  /// Whether a file has changed since it was noted, so that what was read may be half a save. If so, it waits until the
  /// save is over, and a new round begins.
  bool catch_up();
  /// It calls `meanwhile` now and then.
  void wait_for_change(const std::function<void()>& meanwhile = [] {});

 private:
  using Clock = std::chrono::steady_clock;

  void record(const DiskWatch::Changes& changes);
  void record_losses();
  /// Whether a file has been missing or empty for so short a time that its text may be about to follow.
  bool awaits_text();
  void settle();

  DiskWatch disk_;
  std::set<Path> looked_at_;
  std::vector<Path> kept_;
  /// The few files that changed last, oldest first. They are the likeliest to change next.
  std::vector<Path> recent_;
  /// The files that a change in this round has left missing or empty, and since when.
  std::map<Path, Clock::time_point> without_text_;
  /// Absent until something changes in this round.
  std::optional<Clock::time_point> quiet_at_;
};

}  // namespace gfc
