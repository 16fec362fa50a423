#include <algorithm>

#include "base/text.h"
#include "driver/checking.h"
#include "film/aux_atoms.h"
#include "film/language.h"
#include "film/mlf_writer.h"
#include "film/playlist.h"
#include "project/languages.h"
#include "project/output_signatures.h"
#include "project/outputs.h"

namespace gfc::driver {
namespace {

using Emit = std::function<std::string(const film::Film&, Files&)>;

/// The tools go by the order of their files and not by their names, so a wrong order shows only as syntax errors.
void note_misplaced(const std::vector<Path>& inputs, const std::vector<std::string>& expected) {
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (language_of(inputs[i]) == nullptr || extension_of(inputs[i]) == expected[i]) continue;
    return print_error(formatted("gfc: note: `{}` was read as a {} file, since this tool takes {}\n",
                                 printable(display_path(inputs[i])), expected[i], joined(expected, ", then ")));
  }
}

/// `expected` has the usual extension of each input, and `extension` is that of the output.
Status run_tool(const FilmToolOptions& options, const std::vector<std::string>& expected,
                const Project::Analyser& analyser, std::string_view extension, const Emit& emit) {
  const Path output = absolute_path(options.output);
  if (language_of(output) != nullptr && extension_of(output) != extension) {
    throw Failure(
        formatted("`{}` is the name of a source; this tool writes a {} file", display_path(output), extension));
  }
  std::vector<Path> inputs;
  std::ranges::transform(options.inputs, std::back_inserter(inputs), absolute_path);

  Project project;
  const AnalysedUnit unit = project.analyse_with(analyser, inputs);
  if (!report_unit(unit)) {
    note_misplaced(inputs, expected);
    return Status::errors;
  }
  std::string bytes = emit(film::film_of(*unit.analysis), project.files());
  if (extension == ".mlf") bytes = marked_if_needed(std::move(bytes), project.encoding_of(output));
  require_distinct({output}, inputs);
  require_replaceable(output, extension);
  write_outputs({{output, std::move(bytes)}});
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
  std::vector<std::string> expected{".net", ".axi"};
  if (options.inputs.size() == 3) expected.insert(expected.begin() + 1, ".xrf");
  return run_tool(options, expected, analyse, ".mlf",
                  [](const film::Film& model, Files&) { return film::write_mlf(model); });
}

Status mkaux(const FilmToolOptions& options) {
  return run_tool(options, {".mlf"}, analyse_master_list, ".aux",
                  [](const film::Film& model, Files& files) { return film::write_aux(model, &files).bytes; });
}

Status mktree(const FilmToolOptions& options) {
  return run_tool(options, {".mlf"}, analyse_master_list, ".ply",
                  [](const film::Film& model, Files&) { return film::write_playlist(model); });
}

}  // namespace gfc::driver
