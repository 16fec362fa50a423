#include <set>

#include "driver/checking.h"
#include "ide/fixing.h"
#include "project/languages.h"
#include "project/source_watch.h"
#include "project/walk.h"
#include "support/os/process.h"
#include "support/text.h"

namespace gfc::driver {
namespace {

const Option fix_option{"--fix", "First apply the fixes that are evident"};
const Option watch_option{"--watch", "Check again whenever a file changes, until Ctrl-C"};

Option list_files_option() {
  return {.name = "--list-files",
          .help = "Only name the sources that are found",
          .excludes = {"--fix", "--watch", "--format"}};
}

const Option without_included_option{"--without-included", "With --list-files, leave out those that another includes"};

Fixing fix_if_asked(const Arguments& arguments) {
  if (!arguments.has(fix_option)) return {};
  Fixing fixing = fix_sources([&](Project& project) { return check_paths(project, arguments); });
  print_error(fixing.notes);
  for (const std::string& failure : fixing.failures) print_failure(failure);
  return fixing;
}

/// Only the first check must find its sources. Later, they may be in the middle of being moved.
Status keep_checking(const Arguments& arguments) {
  os::catch_interruption();
  SourceWatch watch;
  for (bool is_first = true; !os::is_interrupted(); is_first = false) {
    if (format_in(arguments) == "text" && is_terminal(Stream::output)) print("\x1B[H\x1B[2J");
    Project project;
    project.files().listen([&](const Path& path) { watch.note(path); });
    std::optional<CheckedSources> checked;
    try {
      checked = check_paths(project, arguments, Purpose::check);
      // What is fixed is a change like any other, and the report can wait for the check that follows it.
      if (!fix_if_asked(arguments).notes.empty()) {
        watch.catch_up();
        continue;
      }
      watch.forget_unread();
    } catch (const Failure& failure) {
      if (is_first) throw;
      print_failure(failure.what());
    }
    if (checked) conclude(checked->units, arguments, Stream::output);
    flush_output();
    print_error("watching for changes; Ctrl-C stops\n");
    watch.wait_for_change();
  }
  return Status::done;
}

Status list_files(const Arguments& arguments) {
  Project project;
  std::set<Path> sources;
  for (const std::string& argument : paths_in(arguments)) {
    const Path path = absolute_path(argument);
    for (const Path& source : find_sources(project, path)) {
      if (source == path) project.unit_of(source);  // Refuses what is no source.
      sources.insert(source);
    }
  }
  if (arguments.has(without_included_option)) {
    for (const Path& source : std::set(sources)) {
      if (!language_of(source)->can_be_included(source)) continue;
      const std::vector<Path> unit = project.unit_of(source);
      for (const Path& path : std::span(unit).subspan(1)) {
        if (language_of(path)->can_be_included(path)) sources.erase(path);
      }
    }
  }
  for (const Path& source : sources) print(printable(display_path(source)) + '\n');
  return Status::done;
}

Status check(const Arguments& arguments) {
  if (arguments.has(list_files_option())) return list_files(arguments);
  if (arguments.has(watch_option)) return keep_checking(arguments);
  const Fixing fixing = fix_if_asked(arguments);
  Project project;
  const Status status = conclude(check_paths(project, arguments, Purpose::check).units, arguments, Stream::output);
  return fixing.failures.empty() ? status : Status::failure;
}

}  // namespace

Command check_command() {
  return {{"check",
           "Find mistakes in files and folders",
           "  gfc check                            this folder and below\n"
           "  gfc check scenes/din.sif             one file, with those that it belongs with\n"
           "  gfc check --format concise           a line each, for an editor\n"
           "  gfc check --fix                      mend misspellings and the like\n"
           "  gfc check --format github --deny-warnings",
           {paths_argument, report_format_option(), deny_warnings_option, fix_option, watch_option, list_files_option(),
            without_included_option}},
          check};
}

}  // namespace gfc::driver
