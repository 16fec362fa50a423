#include "driver/checking.h"

#include "driver/progress.h"
#include "report/formats.h"

namespace gfc::driver {
namespace {

Status print_report(const Report& report, std::string_view format, Stream stream) {
  if (stream == Stream::output || format != "text" || !report.shown.empty())
    (stream == Stream::output ? print : print_error)(report_in(format, report, wants_colour(stream)));
  return report.errors == 0 ? Status::done : Status::errors;
}

}  // namespace

const Option paths_argument{.name = "PATH",
                            .help = "Files and folders (default: this folder)",
                            .kind = Option::Kind::file,
                            .count = {1, Option::unbounded}};
const Option deny_warnings_option{"--deny-warnings", "Exit with status 1 on a warning too"};
const Option unsaved_option{"--unsaved",
                            "For an editor: read texts to use in place of files, as a JSON object on standard input"};

Option report_format_option() {
  return {.name = "--format",
          .help = "How to report diagnostics",
          .kind = Option::Kind::choice,
          .choices = report_formats()};
}

Option file_argument(std::string_view help) {
  return {.name = "FILE", .help = help, .kind = Option::Kind::file, .is_required = true};
}

Option output_option(std::string_view help, Option::Kind kind) {
  return {.name = "--output", .help = help, .kind = kind, .is_required = true, .short_name = "-o"};
}

std::vector<std::string> paths_in(const Arguments& arguments) {
  return arguments.has(paths_argument) ? arguments.texts(paths_argument) : std::vector<std::string>{"."};
}

Path file_in(const Arguments& arguments) { return absolute_path(arguments.text_or(file_argument(""), "")); }
std::string output_in(const Arguments& arguments) { return arguments.text_or(output_option(""), ""); }
std::string format_in(const Arguments& arguments) { return arguments.text_or(report_format_option(), "text"); }

void refuse_standard_output(const Arguments& arguments, const Option& option) {
  if (arguments.text(option) == "-")
    throw Failure(formatted("{} cannot be standard output here; if you mean the name `-`, write `./-`", option.name));
}

Buffers read_unsaved(const Arguments& arguments) {
  if (!arguments.has(unsaved_option)) return {};
  const Json texts = parse_json(read_input()).value_or(Json());
  if (!texts.is_object() || !std::ranges::all_of(texts, &Json::is_string))
    throw Failure(R"(--unsaved takes texts by their paths on standard input, as in {"a.sif": "[GENERAL]"})");
  Buffers buffers;
  for (const auto& [path, text] : texts.items()) buffers[absolute_path(path)] = text.get<std::string>();
  return buffers;
}

CheckedSources check_paths(Project& project, const Arguments& arguments, Purpose purpose) {
  Progress progress("checking");
  const auto advance = [&](std::size_t total) {
    progress.set_total(total);
    progress.advance();
  };
  return check_sources(project, paths_in(arguments), arguments.integer(jobs_option).value_or(0), advance, purpose);
}

Status conclude(std::span<const AnalysedUnit> units, const Arguments& arguments, Stream stream) {
  const Report report(diagnostics_of(units), file_count(units));
  const Status status = print_report(report, format_in(arguments), stream);
  return arguments.has(deny_warnings_option) && report.warnings != 0 ? Status::errors : status;
}

Status print_diagnostics(const Report& report) { return print_report(report, "text", Stream::error); }

Status print_diagnostics(std::span<const AnalysedUnit> units) { return conclude(units, {}, Stream::error); }

}  // namespace gfc::driver
