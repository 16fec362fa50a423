#include <csignal>
#include <set>
#include <thread>

#include "base/text.h"
#include "driver/checking.h"
#include "driver/fixing.h"
#include "project/disk_watch.h"
#include "project/walk.h"

namespace gfc::driver {
namespace {

constexpr std::chrono::milliseconds polling_interval{100};

volatile std::sig_atomic_t is_interrupted = 0;

/// A second signal ends gfc at once.
void note_interruptions() {
  struct sigaction action{};
  action.sa_handler = [](int) { is_interrupted = 1; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

/// Returns once something has changed and a moment has passed, since saving a file may take several steps.
void wait_for_change(DiskWatch& watch) {
  for (bool has_changed = false; is_interrupted == 0;) {
    std::this_thread::sleep_for(polling_interval);
    if (has_changed) return;
    const DiskWatch::Changes changes = watch.take_changes();
    has_changed = !changes.files.empty() || !changes.folders.empty();
  }
}

/// Only the first check must find its sources. Later, they may be in the middle of being moved.
Status keep_checking(const CheckOptions& options) {
  note_interruptions();
  for (bool is_first = true; is_interrupted == 0; is_first = false) {
    if (options.format == "text" && is_terminal(Stream::output)) print("\x1B[H\x1B[2J");
    DiskWatch watch;
    Project project;
    project.files().listen([&](const Path& path) { watch.note(path); });
    std::optional<CheckedSources> checked;
    try {
      checked = check_sources(project, options, Purpose::check);
      // What is fixed is a change like any other, and the report can wait for the check that follows it.
      if (options.fix && fix_sources(options).has_changed_files) continue;
    } catch (const Failure& failure) {
      if (is_first) throw;
      print_failure(failure.what());
    }
    if (checked) conclude(checked->report(), options, Stream::output);
    flush_output();
    print_error("watching for changes; Ctrl-C stops\n");
    wait_for_change(watch);
  }
  return Status::done;
}

Status list_files(const CheckOptions& options) {
  Project project;
  std::set<Path> sources;
  for (const std::string& argument : options.paths) {
    const Path path = absolute_path(argument);
    for (const Path& source : find_sources(project, path)) {
      if (source == path) project.unit_of(source);  // Refuses what is no source.
      sources.insert(source);
    }
  }
  for (const Path& source : sources) print(printable(display_path(source)) + '\n');
  return Status::done;
}

}  // namespace

Status check(const CheckOptions& options) {
  if (options.only_list) return list_files(options);
  if (options.watch) return keep_checking(options);
  const Fixing fixing = options.fix ? fix_sources(options) : Fixing();
  Project project;
  const Status status = conclude(check_sources(project, options, Purpose::check).report(), options, Stream::output);
  return fixing.has_failed ? Status::failure : status;
}

}  // namespace gfc::driver
