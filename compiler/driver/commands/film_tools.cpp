#include <algorithm>

#include "driver/checking.h"
#include "languages/film/emit/aux_atoms.h"
#include "languages/film/emit/emit.h"
#include "languages/film/language.h"
#include "project/languages.h"
#include "project/output/output_signatures.h"
#include "project/output/outputs.h"
#include "support/text.h"

namespace gfc::driver {
namespace {

Option inputs_argument(std::string_view help = "The master list", Option::Range count = {1, 1}) {
  return {.name = "FILES", .help = help, .kind = Option::Kind::file, .count = count, .is_required = true};
}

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
Status run_tool(const Arguments& arguments, const std::vector<std::string>& expected, const Project::Analyser& analyser,
                std::string_view extension, const Emit& emit) {
  refuse_standard_output(arguments);
  const Path output = absolute_path(output_in(arguments));
  if (language_of(output) != nullptr && extension_of(output) != extension) {
    throw Failure(
        formatted("`{}` is the name of a source; this tool writes a {} file", display_path(output), extension));
  }
  std::vector<Path> inputs;
  std::ranges::transform(arguments.texts(inputs_argument()), std::back_inserter(inputs), absolute_path);

  Project project;
  const AnalysedUnit unit = project.analyse_with(analyser, inputs);
  if (print_diagnostics(unit) != Status::done) {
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

Status mkmaster(const Arguments& arguments) {
  const auto analyse = [](const Unit& unit, Context& context) {
    return film::analyse_drawing({unit.back(), unit.front(), unit.size() == 3 ? unit[1] : nullptr}, context);
  };
  std::vector<std::string> expected{".net", ".axi"};
  if (arguments.texts(inputs_argument()).size() == 3) expected.insert(expected.begin() + 1, ".xrf");
  return run_tool(arguments, expected, analyse, ".mlf",
                  [](const film::Film& model, Files&) { return film::write_mlf(model); });
}

Status mkaux(const Arguments& arguments) {
  return run_tool(arguments, {".mlf"}, analyse_master_list, ".aux",
                  [](const film::Film& model, Files& files) { return film::write_aux(model, &files).bytes; });
}

Status mktree(const Arguments& arguments) {
  return run_tool(arguments, {".mlf"}, analyse_master_list, ".ply",
                  [](const film::Film& model, Files&) { return film::write_playlist(model); });
}

}  // namespace

Command mkmaster_command() {
  return {{"mkmaster",
           "GameFilm: join a drawing and an AXI file into a master list",
           "  gfc mkmaster story.net story.xrf story.axi -o story.mlf",
           {inputs_argument("The netlist, the cross-reference unless the netlist is KiCad's, and the AXI file", {2, 3}),
            output_option("The file to write")}},
          mkmaster};
}

Command mkaux_command() {
  return {{"mkaux",
           "GameFilm: write a master list's aux atoms",
           "  gfc mkaux story.mlf -o story.aux",
           {inputs_argument(), output_option("The file to write")}},
          mkaux};
}

Command mktree_command() {
  return {{"mktree",
           "GameFilm: write a master list's playlist",
           "  gfc mktree story.mlf -o story.ply",
           {inputs_argument(), output_option("The file to write")}},
          mktree};
}

}  // namespace gfc::driver
