#include <algorithm>

#include "base/binaries.h"
#include "base/text.h"
#include "driver/checking.h"
#include "driver/runners.h"
#include "film/language.h"
#include "film/read_back.h"
#include "movie/language.h"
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
  const Language* language = language_behind(path);
  if (language == &film::language()) allow_only(options, {"--choices", "--rating"});
  if (language == &scene::language()) throw Failure("a scene is not run; `gfc dump` shows what it holds");
  if (language == &movie::language()) allow_only(options, {"--at"});
  if (language != &movie::language() && options.format == "csv") throw Failure("--format csv is for movies");
  if (extension == ".sbl")
    allow_only(options, {"--monster", "--count", "--ticks", "--seed", "--engine", "--map", "--trace"});
  if (extension == ".meta") throw Failure("a character is not run; `gfc animate` puts it in a sentence");
  if (extension == ".sba") allow_only(options, {"--patient", "--seed", "--engine"});
  if (options.patient && extension_of(*options.patient) != ".sba") throw Failure("--patient takes an .sba file");
}

/// A film whose story has faults is played all the same, so that its author can see them.
Status play_film(const Path& path, Project& project, const RunOptions& options) {
  if (language_of(path) == nullptr) {
    const film::BuiltFilm built = film::read_back(path, project.files());
    return run_film(built.film, built.binaries->film(), options);
  }
  const std::vector<AnalysedUnit> units = project.analyse_all({path}, 1);
  const bool is_sound = report_units(units);
  if (units.front().fit_to_show() == nullptr) return Status::errors;
  const film::Film& model = film::film_of(*units.front().fit_to_show());
  const Status status = run_film(model, film::Binaries(model, &project.files()).film(), options);
  return is_sound ? status : Status::errors;
}

}  // namespace

Status run(const RunOptions& options) {
  const Path path = absolute_path(options.file);
  require_runnable(path, options);
  Project project;
  if (language_behind(path) == &film::language()) return play_film(path, project, options);
  if (language_that_built(path) == &movie::language())
    return run_movie(load_binary<runtime::movie::Movie>(path, project.files().bytes(path)), options);
  std::vector<AnalysedUnit> units;
  units.push_back(project.analyse_least(path));
  if (options.patient) units.push_back(project.analyse_least(absolute_path(*options.patient)));
  if (!report_units(units)) return Status::errors;

  if (language_of(path) == &movie::language()) return run_movie(movie::built(*units.front().analysis), options);
  if (extension_of(path) == ".sbl")
    return run_monsters(dynamic_cast<const sbl::Script&>(*units.front().analysis), project.files(), options);
  return run_scripts(*units.front().analysis, options.patient ? units.back().analysis.get() : nullptr, options);
}

}  // namespace gfc::driver
