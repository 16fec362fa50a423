#include "engine/runners/film_reports.h"

#include "driver/checking.h"
#include "languages/film/language.h"
#include "languages/film/translation/po_file.h"
#include "project/languages.h"
#include "testing/expectations.h"

namespace gfc::driver {
namespace {

Option format_among(std::vector<std::string> formats, std::string_view help) {
  return {.name = "--format", .help = help, .kind = Option::Kind::choice, .choices = std::move(formats)};
}

AnalysedUnit analyse_film(Project& project, const Arguments& arguments, std::string_view command) {
  const Path path = file_in(arguments);
  if (language_of(path) != &film::language()) {
    throw Failure(formatted("`gfc {}` takes a film's source, an .mlf or an .axi, and `{}` is neither", command,
                            display_path(path)));
  }
  return project.analyse(path);
}

Status tell_story(const Arguments& arguments) {
  Project project;
  const AnalysedUnit unit = analyse_film(project, arguments, "story");
  const Status status = print_diagnostics(unit);
  if (unit.fit_to_show() == nullptr) return status;
  const film::Film& model = film::film_of(*unit.fit_to_show());
  const film::Survey survey =
      film::survey_story(model, project.configuration_in(unit.paths.front().parent_path()).settings);
  testing::ExpectationRunner runner(project, {});
  std::vector<Json> runs;
  runs.reserve(unit.expectations.size());
  for (const Directive& test : unit.expectations) runs.push_back(runner.output_of(test, unit));
  const engine::Untested untested = engine::untested_in(model, runs);
  print(format_in(arguments) == "json" ? json_document(engine::story_json(model, survey, untested))
                                       : engine::story_text(model, survey, untested));
  return status;
}

/// It leaves the warnings to `gfc check`, since it is run just when translations and voices are out of date.
Status list_strings(const Arguments& arguments) {
  Project project;
  const AnalysedUnit unit = analyse_film(project, arguments, "strings");
  if (unit.fit_to_show() == nullptr) return print_diagnostics(unit);
  const film::Film& model = film::film_of(*unit.fit_to_show());
  print(format_in(arguments) == "csv" ? engine::script_csv(model)
                                      : film::write_po_template(model, unit.paths.front().parent_path()));
  return Status::done;
}

}  // namespace

Command story_command() {
  return {{"story",
           "List a film's endings, the ways to them, and what its tests never play",
           "  gfc story doors.mlf\n"
           "  gfc story lighthouse.axi --format json",
           {file_argument("A film's source"), format_among({"text", "json"}, "For people, or for programs")}},
          tell_story};
}

Command strings_command() {
  return {{"strings",
           "List a film's lines, for a translator or for recording voices",
           "  gfc strings doors.mlf > doors.pot               a template to translate\n"
           "  gfc strings doors.mlf --format csv > script.csv  the script for voices",
           {file_argument("A film's source"),
            format_among({"po", "csv"}, "gettext's format for translators (the default), or a spreadsheet")}},
          list_strings};
}

}  // namespace gfc::driver
