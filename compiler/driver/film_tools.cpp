#include <algorithm>

#include "driver/checking.h"
#include "film/aux_atoms.h"
#include "film/language.h"
#include "film/mlf_writer.h"
#include "film/playlist.h"
#include "project/languages.h"
#include "project/outputs.h"

namespace gfc::driver {
namespace {

using Emit = std::function<std::string(const film::Film&, Files&)>;

Status run_tool(const FilmToolOptions& options, const Project::Analyser& analyser, std::string_view extension,
                const Emit& emit) {
  const Path output = absolute_path(options.output);
  if (language_of(output) != nullptr && extension_of(output) != extension) {
    throw Failure(
        formatted("`{}` is the name of a source; this tool writes a {} file", display_path(output), extension));
  }
  std::vector<Path> inputs;
  std::ranges::transform(options.inputs, std::back_inserter(inputs), absolute_path);

  Project project;
  const AnalysedUnit unit = project.analyse_with(analyser, inputs);
  if (!report_unit(unit)) return Status::errors;
  const std::vector<Output> outputs{{output, emit(film::film_of(*unit.analysis), project.files())}};
  require_distinct(outputs, inputs);
  write_outputs(outputs);
  return Status::done;
}

std::unique_ptr<Analysis> analyse_master_list(const Unit& unit, Context& context) {
  return film::analyse_master_list(*unit.front(), context);
}

}  // namespace

Status mkmaster(const FilmToolOptions& options) {
  const auto analyse = [](const Unit& unit, Context& context) {
    return film::analyse_drawing({unit.back(), unit.front(), unit.size() == 3 ? unit[1] : nullptr}, context);
  };
  return run_tool(options, analyse, ".mlf", [](const film::Film& model, Files&) { return film::write_mlf(model); });
}

Status mkaux(const FilmToolOptions& options) {
  return run_tool(options, analyse_master_list, ".aux",
                  [](const film::Film& model, Files& files) { return film::write_aux(model, &files).bytes; });
}

Status mktree(const FilmToolOptions& options) {
  return run_tool(options, analyse_master_list, ".ply",
                  [](const film::Film& model, Files&) { return film::write_playlist(model); });
}

}  // namespace gfc::driver
