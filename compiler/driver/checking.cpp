#include "driver/checking.h"

#include <algorithm>
#include <unordered_set>

#include "base/text.h"
#include "driver/progress.h"
#include "project/walk.h"

namespace gfc::driver {
namespace {

Report report_of(std::span<const AnalysedUnit> units) {
  std::unordered_set<std::string_view> files;
  for (const AnalysedUnit& unit : units) {
    for (const Path& path : unit.paths) files.insert(path.native());
  }
  return {diagnostics_of(units), files.size()};
}

}  // namespace

bool CheckedSources::covers(const Path& path) const {
  return std::ranges::any_of(paths, [&](const Path& argument) { return lies_in(path, argument); });
}

Report CheckedSources::report() const { return report_of(units); }

CheckedSources check_sources(Project& project, const CheckOptions& options, Purpose purpose) {
  Progress progress("checking");
  CheckedSources checked;
  std::vector<Path> sources;
  for (const std::string& argument : options.paths) {
    const Path& path = checked.paths.emplace_back(absolute_path(argument));
    for (Path& source : find_sources(project, path)) {
      const std::string root = source.native() == path.native() ? path.parent_path().native() : path.native();
      if (checked.roots.emplace(source.native(), root).second) sources.push_back(std::move(source));
    }
  }
  const auto advance = [&](std::size_t total) {
    progress.set_total(total);
    progress.advance();
  };
  checked.units = project.analyse_all(sources, options.threads, advance, purpose);
  return checked;
}

Status conclude(const Report& report, const CheckOptions& options, Stream stream) {
  print_report(report, options.format, stream);
  return report.errors != 0 || (options.deny_warnings && report.warnings != 0) ? Status::errors : Status::done;
}

void refuse_others(const std::vector<std::string>& given, const std::vector<std::string>& allowed, const Path& file) {
  for (const std::string& option : given) {
    if (std::ranges::count(allowed, option) != 0) continue;
    throw Failure(formatted("{} is not for a {} file{}", option, extension_of(file),
                            allowed.empty() ? "" : ", which takes " + listed(allowed, "and")));
  }
}

std::optional<Path> path_in(const std::optional<std::string>& argument) {
  return argument ? std::optional(absolute_path(*argument)) : std::nullopt;
}

Status report_errors(std::vector<Diagnostic> errors) {
  const Report report(std::move(errors), 1);
  print_report(report, "text", Stream::error);
  return report.errors == 0 ? Status::done : Status::errors;
}

bool report_units(std::span<const AnalysedUnit> units) {
  const Report report = report_of(units);
  print_report(report, "text", Stream::error);
  return report.errors == 0;
}

}  // namespace gfc::driver
