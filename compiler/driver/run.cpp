#include "base/binaries.h"
#include "base/text.h"
#include "driver/checking.h"
#include "driver/runners.h"
#include "film/language.h"
#include "film/read_back.h"
#include "movie/language.h"
#include "project/languages.h"
#include "sba/language.h"
#include "scene/language.h"

namespace gfc::driver {
namespace {

void require_runnable(const Path& path, const RunOptions& options) {
  const std::string extension = extension_of(path);
  const Language* language = language_behind(path);
  const auto allow_only = [&](const std::vector<std::string>& allowed) { refuse_others(options.given, allowed, path); };
  if (language == &film::language()) allow_only({"--choices", "--rating"});
  if (language == &scene::language()) throw Failure("a scene is not run; `gfc dump` shows what it holds");
  if (language == &movie::language()) allow_only({"--at"});
  if (language != &movie::language() && options.format == "csv") throw Failure("--format csv is for movies");
  if (extension == ".sbl") allow_only({"--monster", "--count", "--ticks", "--seed", "--engine", "--map", "--trace"});
  if (extension == ".meta") throw Failure("a character is not run; `gfc animate` puts it in a sentence");
  if (extension == ".sba") allow_only({"--patient", "--seed", "--engine"});
  if (options.patient && extension_of(*options.patient) != ".sba") throw Failure("--patient takes an .sba file");
}

Status run_with_patient(const sba::Script& actor, const Analysis& analysis, Project& project,
                        const RunOptions& options) {
  const Path path = absolute_path(*options.patient);
  if (const sba::Script* patient = sba::script_in(analysis, project.files().source(path)))
    return run_scripts(actor, patient, options);
  const AnalysedUnit unit = project.analyse_least(path);
  if (!report_unit(unit)) return Status::errors;
  return run_scripts(actor, &sba::script_of(*unit.analysis), options);
}

}  // namespace

Status run_analysed(const Analysis& analysis, Project& project, const RunOptions& options) {
  const Path path = absolute_path(options.file);
  require_runnable(path, options);
  if (language_of(path) == &movie::language()) return run_movie(movie::built(analysis), options);
  if (language_of(path) == &film::language()) {
    const film::Film& model = film::film_of(analysis);
    return run_film(model, film::Binaries(model, &project.files()).film(), options);
  }
  if (language_of(path) == &sbl::language()) return run_monsters(sbl::checked_of(analysis), project.files(), options);
  const sba::Script& actor = *sba::script_in(analysis, project.files().source(path));
  return options.patient ? run_with_patient(actor, analysis, project, options) : run_scripts(actor, nullptr, options);
}

Status run(const RunOptions& options) {
  const Path path = absolute_path(options.file);
  require_runnable(path, options);
  Project project;
  if (language_that_built(path) == &film::language()) {
    const film::BuiltFilm built = film::read_back(path, project.files());
    return run_film(built.film, built.binaries->film(), options);
  }
  if (language_that_built(path) == &movie::language())
    return run_movie(load_binary<runtime::movie::Movie>(path, project.files().bytes(path)), options);
  std::vector<AnalysedUnit> units;
  units.push_back(project.analyse_least(path));
  if (options.patient) units.push_back(project.analyse_least(absolute_path(*options.patient)));
  const bool is_sound = report_units(units);

  // A film whose story has faults is played all the same, so that its author can see them.
  const Analysis* analysis = units.front().fit_to_show();
  if (!is_sound && (analysis == nullptr || language_of(path) != &film::language())) return Status::errors;
  if (options.patient) return run_scripts(sba::script_of(*analysis), &sba::script_of(*units.back().analysis), options);
  const Status status = run_analysed(*analysis, project, options);
  return is_sound ? status : Status::errors;
}

}  // namespace gfc::driver
