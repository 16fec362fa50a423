#include <algorithm>

#include "base/text.h"
#include "driver/checking.h"
#include "driver/runners.h"
#include "film/language.h"
#include "project/languages.h"
#include "scene/language.h"

namespace gfc::driver {
namespace {

void allow_only(const RunOptions& options, const std::vector<std::string>& allowed) {
  for (const std::string& option : options.given) {
    if (std::ranges::count(allowed, option) != 0) continue;
    throw Failure(formatted("{} is not for a {} file, which takes {}", option, extension_of(options.file),
                            listed(allowed, "and")));
  }
}

void require_runnable(const Path& path, const RunOptions& options) {
  const std::string extension = extension_of(path);
  if (language_of(path) == &film::language())
    throw Failure(formatted("playing a film is not available in gfc {}", GFC_VERSION));
  if (language_of(path) == &scene::language()) throw Failure("a scene is not run; `gfc dump` shows what it holds");
  if (extension == ".movie") allow_only(options, {"--at"});
  if (extension == ".sbl")
    allow_only(options, {"--monster", "--count", "--ticks", "--seed", "--engine", "--map", "--trace"});
  if (extension == ".sba") allow_only(options, {"--patient", "--seed", "--engine"});
  if (options.patient && extension_of(*options.patient) != ".sba") throw Failure("--patient takes an .sba file");
}

}  // namespace

Status run(const RunOptions& options) {
  const Path path = absolute_path(options.file);
  require_runnable(path, options);
  Project project;
  std::vector<AnalysedUnit> units;
  units.push_back(project.analyse(path));
  if (options.patient) units.push_back(project.analyse(absolute_path(*options.patient)));
  if (!report_units(units)) return Status::errors;

  const auto behaviour = [](const AnalysedUnit& unit) {
    return dynamic_cast<const ir::Behaviour*>(unit.analysis.get());
  };
  if (extension_of(path) == ".movie") return run_movie(*units.front().analysis, project.files(), options);
  if (extension_of(path) == ".sbl")
    return run_monsters(dynamic_cast<const sbl::Script&>(*units.front().analysis), project.files(), options);
  return run_scripts(*behaviour(units.front()), options.patient ? behaviour(units.back()) : nullptr, options);
}

}  // namespace gfc::driver
