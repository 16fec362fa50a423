#include "driver/expectations.h"

#include "base/bounds.h"
#include "base/limits.h"
#include "driver/command_line.h"
#include "driver/console.h"
#include "driver/judging.h"
#include "driver/runners.h"
#include "project/languages.h"
#include "scene/language.h"

namespace gfc::driver {
namespace {

constexpr std::size_t most_json_bytes = 32 * limits::mebibyte;

void require_json(const std::string& form) {
  if (form != "json") throw Failure(formatted("an expectation looks at JSON, not at {}", form));
}

void dump_scene(const SourceFile& file, const std::vector<std::string>& arguments, const Analysis& analysis) {
  const DumpOptions options = parse_dump_arguments(file.path(), arguments);
  require_json(options.form.value_or("json"));
  if (options.target) throw Failure("--target is not for a scene");
  print(analysis.dump({&file, "json", options.timeblock, options.assumptions}));
}

RunOptions run_options(const Path& file, const std::vector<std::string>& arguments, const EngineOptions& defaults) {
  RunOptions options{defaults};
  options.format = "json";
  // A film then stops at its first choice, and does not ask.
  options.choices = "";
  options = parse_run_arguments(file, arguments, std::move(options));
  require_json(options.format);
  if (options.patient) options.patient = file.parent_path() / *options.patient;
  return options;
}

/// Only a gfc.toml says where a project of several folders ends.
void require_within_project(const Path& patient, const Path& file, Project& project) {
  const Settings& settings = project.configuration_in(file.parent_path()).settings;
  if (settings.root.empty()) return;
  Bounds bounds(file.parent_path(), settings, project.files());
  bounds.add_origin_of(file);
  if (!bounds.hold(patient)) throw Failure("--patient " + bounds.objection(assets_setting.name));
}

/// The first line that starts so, without that start. Empty if there is none.
std::string line_after(const std::string& start, const std::string& text) {
  const std::size_t at = ('\n' + text).find('\n' + start);
  return at == std::string::npos ? "" : text.substr(at + start.size(), text.find('\n', at) - at - start.size());
}

/// Why a playthrough that printed its JSON is still no pass. Empty if it was sound. A test may ask about the fault
/// itself.
std::string flaw_in_run(const Expectation& expectation, const std::string& errors) {
  const std::string fault = line_after("gfc: error: ", errors), unused = line_after("gfc: note: ", errors);
  if (!fault.empty() && expectation.path_span.text() != "fault") return "the playthrough ends in a fault: " + fault;
  return unused.empty() ? "" : "the playthrough ends with " + unused;
}

}  // namespace

std::string name_of_expectation(const Directive& test) {
  const std::string_view text = test.rest.text();
  const std::string_view name =
      trimmed(text.substr(text.starts_with(expectation_arrow) ? expectation_arrow.size() : 0));
  return std::string(name.empty() ? test.span.text() : name);
}

ExpectationRunner::Run ExpectationRunner::run_command(const SourceFile& file, const std::vector<std::string>& arguments,
                                                      const Analysis& analysis) const {
  Run result{&file, arguments};
  try {
    const Capture capture(most_json_bytes);
    if (language_of(file.path()) == &scene::language()) {
      dump_scene(file, arguments, analysis);
    } else {
      const RunOptions options = run_options(file.path(), arguments, defaults_);
      if (options.patient) require_within_project(*options.patient, file.path(), project_);
      run_analysed(analysis, project_, options);
    }
    if (!capture.output().empty()) result.json = Json::parse(capture.output());
    result.errors = capture.errors();
  } catch (const Failure& failure) {
    result.refusal = printable(failure.what());
  }
  return result;
}

void ExpectationRunner::check(const Expectation& expectation, const Analysis& analysis, Diagnostics& diagnostics) {
  const SourceFile& file = *expectation.claim.file;
  if (!last_ || last_->file != &file || last_->arguments != expectation.arguments)
    last_ = run_command(file, expectation.arguments, analysis);
  const Run& ran = *last_;
  const Span command = expectation.arguments.empty() ? expectation.claim : expectation.arguments_span;
  if (ran.refusal) {
    diagnostics.report(codes::malformed_expectation, command, "this cannot be run: {}", *ran.refusal);
  } else if (!ran.json) {
    diagnostics.report(codes::failed_expectation, command, "`gfc run` stops with error{}",
                       line_after("error", ran.errors));
  } else if (const std::string flaw = flaw_in_run(expectation, ran.errors); !flaw.empty()) {
    diagnostics.report(codes::failed_expectation, command, "{}", flaw);
  } else {
    judge(expectation, *ran.json, diagnostics);
  }
}

std::optional<Diagnostic> ExpectationRunner::run(const Directive& test, const Analysis& analysis) {
  Diagnostics diagnostics;
  if (const auto expectation = read_expectation(test, diagnostics)) check(*expectation, analysis, diagnostics);
  if (diagnostics.count() == 0) return std::nullopt;
  diagnostics.last().severity = Severity::error;
  return diagnostics.last();
}

}  // namespace gfc::driver
