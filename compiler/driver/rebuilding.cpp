#include "driver/rebuilding.h"

#include <algorithm>

#include "driver/checking.h"
#include "driver/printing.h"
#include "project/output/output_list.h"
#include "project/source_watch.h"
#include "support/os/process.h"

namespace gfc::driver {
namespace {

class Rebuilder {
 public:
  Rebuilder(const Arguments& arguments, const BuildPlanner& plan) : arguments_(arguments), plan_(plan) {}

  void run() {
    while (!os::is_interrupted()) {
      if (!build()) continue;
      say_that_it_waits();
      watch_.wait_for_change([this] {
        if (unwritten_ && write()) say_that_it_waits();
      });
    }
  }

 private:
  /// It goes to standard output, since a report such as JSON must have standard error to itself.
  static void say_that_it_waits() {
    print("watching for changes; Ctrl-C stops\n");
    flush_output();
  }

  /// False if it gave up, for Ctrl-C or because a source was saved while it read.
  bool build() try {
    unwritten_.reset();
    last_complaint_.clear();
    // A checkout may have removed the folder and made another of its name.
    std::error_code error;
    current_path(working_folder_, error);
    if (error) throw Failure("cannot enter `" + working_folder_.string() + "`, which is the working folder");

    Project project;
    project.files().listen([this](const Path& path) { watch_.note(path); });
    const CheckedSources checked = check_paths(project, arguments_);
    has_found_sources_ = true;
    if (watch_.catch_up()) return false;
    Build planned{folder_};
    plan_(planned, checked, project, watch_.looked_at());
    if (os::is_interrupted()) return false;
    watch_.forget_unread();
    unwritten_ = std::move(planned);
    write();
    return true;
  } catch (const std::exception& failure) {
    if (!has_found_sources_) throw;
    print_failure(failure.what());
    return true;
  }

  /// What stands in its way may go without a change to any source: a full disk, or a game that has the file open.
  bool write() {
    const Build& planned = *unwritten_;
    std::vector<Path> outputs = planned.output_paths();
    std::ranges::transform(planned.extras, std::back_inserter(outputs), &Output::path);
    StaleOutputs stale;
    try {
      stale = update_output_folder(planned);
    } catch (const std::exception& failure) {
      if (std::exchange(last_complaint_, failure.what()) != failure.what()) print_failure(failure.what());
      return false;
    }
    watch_.miss_if_gone(outputs);
    std::ranges::copy(stale.removed, std::back_inserter(outputs));
    outputs.push_back(folder_ / OutputList::file_name);
    watch_.accept(outputs);
    print_outcome(planned, stale, arguments_);
    unwritten_.reset();
    return true;
  }

  const Arguments& arguments_;
  const BuildPlanner& plan_;
  const Path working_folder_ = std::filesystem::current_path();
  const Path folder_ = absolute_path(output_in(arguments_));
  SourceWatch watch_;
  /// Only the first build must. Later, they may be in the middle of being moved.
  bool has_found_sources_ = false;
  std::optional<Build> unwritten_;
  /// Why that could not be written.
  std::string last_complaint_;
};

}  // namespace

void keep_building(const Arguments& arguments, const BuildPlanner& plan) {
  os::catch_interruption();
  Rebuilder(arguments, plan).run();
}

}  // namespace gfc::driver
