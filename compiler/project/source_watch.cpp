#include "project/source_watch.h"

#include <algorithm>
#include <ctime>
#include <thread>

#include "support/os/process.h"

namespace gfc {
namespace {

using namespace std::chrono_literals;

constexpr auto polling_interval = 20ms;
/// Looking at everything takes one part in this many of a processor's time, however much there is.
constexpr int rest_per_work = 100;
constexpr std::size_t most_recent_files = 8;

constexpr auto settling_interval = 5ms;
/// A new file is not watched yet, so nothing else tells whether it is still being written.
constexpr auto time_to_fill_new_file = 25ms;
/// For an editor that truncates a file or moves it away, and only then writes the new text.
constexpr auto time_to_bring_text = 500ms;

std::chrono::microseconds processor_time() {
  return std::chrono::duration<std::clock_t, std::ratio<1, CLOCKS_PER_SEC>>(std::clock());
}

bool has_text(const Path& file) {
  const std::optional<os::FileStamp> stamp = os::stamp_of(file);
  return stamp && stamp->size != 0;
}

}  // namespace

void SourceWatch::note(const Path& path) {
  if (looked_at_.insert(path).second) disk_.note(path);
}

void SourceWatch::record(const DiskWatch::Changes& changes) {
  const Clock::time_point now = Clock::now();
  // Only the first counts, or a program that keeps making files in a folder would put off the next round for ever.
  if (!changes.folders.empty() && !quiet_at_) quiet_at_ = now + time_to_fill_new_file;
  for (const Path& file : changes.files) {
    quiet_at_ = std::max(quiet_at_.value_or(now), now + settling_interval);
    if (!has_text(file)) without_text_.try_emplace(file, now);
    std::erase(recent_, file);
    recent_.push_back(file);
    if (recent_.size() > most_recent_files) recent_.erase(recent_.begin());
  }
}

void SourceWatch::record_losses() {
  DiskWatch::Changes losses;
  std::ranges::copy_if(kept_, std::back_inserter(losses.files), [](const Path& file) { return !os::stamp_of(file); });
  record(losses);
}

bool SourceWatch::awaits_text() {
  std::erase_if(without_text_, [](const auto& entry) { return has_text(entry.first); });
  return std::ranges::any_of(without_text_,
                             [](const auto& entry) { return Clock::now() < entry.second + time_to_bring_text; });
}

void SourceWatch::settle() {
  while (!os::is_interrupted() && (awaits_text() || Clock::now() < quiet_at_)) {
    std::this_thread::sleep_for(settling_interval);
    record(disk_.take_changes(recent_));
    // A checkout changes more files than are recent.
    if (Clock::now() >= quiet_at_) record(disk_.take_changes());
  }
  looked_at_.clear();
  kept_.clear();
  without_text_.clear();
  quiet_at_.reset();
}

bool SourceWatch::catch_up() {
  const DiskWatch::Changes changes = disk_.take_changes();
  record(changes);
  if (!changes.files.empty()) settle();
  return !changes.files.empty();
}

void SourceWatch::wait_for_change(const std::function<void()>& meanwhile) {
  for (Clock::time_point next_survey; !quiet_at_ && !os::is_interrupted();) {
    std::this_thread::sleep_for(polling_interval);
    if (Clock::now() < next_survey) {
      record(disk_.take_changes(recent_));
      continue;
    }
    const std::chrono::microseconds start = processor_time();
    record(disk_.take_changes());
    record_losses();
    if (!quiet_at_) meanwhile();
    next_survey = Clock::now() + (processor_time() - start) * rest_per_work;
  }
  settle();
}

}  // namespace gfc
