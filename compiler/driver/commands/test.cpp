#include <algorithm>

#include "driver/checking.h"
#include "driver/progress.h"
#include "driver/recording_file.h"
#include "engine/run_options.h"
#include "project/output/outputs.h"
#include "testing/lcov.h"
#include "testing/plan.h"
#include "testing/reports.h"

namespace gfc::driver {
namespace {

Option test_format_option() {
  return {.name = "--format",
          .help = "How to report",
          .kind = Option::Kind::choice,
          .choices = {"text", "json", "junit", "github"}};
}

const Option filter_option{"--filter", "Only the tests whose names hold this", Option::Kind::text, "TEXT"};
const Option only_option{.name = "--only",
                         .help = "Only the test that starts there; repeat it for more",
                         .kind = Option::Kind::text,
                         .value_name = "FILE:LINE",
                         .count = {1, Option::unbounded}};
const Option list_tests_option{"--list", "List the tests with their places, and run none"};
const Option coverage_option{"--coverage", "sbl, sba: write what ran as LCOV, to a file or to - for standard output",
                             Option::Kind::file};

/// Keeps the recording of the first test that fails, or else that of the last.
class ChosenRecording {
 public:
  explicit ChosenRecording(const Arguments& arguments) : file_(recording_file_in(arguments)) {}

  void consider(testing::FinishedTest& test) {
    std::string recording = std::exchange(test.result.recording, {});
    if (recording.empty() || is_of_failure_) return;
    bytes_ = std::move(recording);
    name_ = test.name;
    is_of_failure_ = test.has_failed();
  }

  void write() {
    if (!file_) return;
    if (bytes_.empty()) throw Failure("--record is for SBL's test blocks, and none has run");
    write_outputs({{*file_, std::move(bytes_)}});
    print_error(printable(formatted("gfc: note: `{}` has the test \"{}\"", display_path(*file_), name_)) + '\n');
  }

 private:
  std::optional<Path> file_;
  std::string bytes_, name_;
  bool is_of_failure_ = false;
};

/// Where `--coverage` is to go, if it is given. Standard output then has nothing else, so the report goes to the other.
class CoverageOutput {
 public:
  explicit CoverageOutput(const Arguments& arguments) : is_printed_(arguments.text(coverage_option) == "-") {
    if (!arguments.has(coverage_option)) return;
    if (arguments.has(list_tests_option)) throw Failure("--list runs no test, so it has no --coverage");
    if (is_printed_ && format_in(arguments) != "text") {
      throw Failure(
          formatted("--coverage - and --format {} would both write to standard output; give --coverage a file",
                    format_in(arguments)));
    }
    if (!is_printed_) testing::require_place_for_lcov(file_.emplace(*engine::path_in(arguments, coverage_option)));
  }

  bool is_wanted() const { return is_printed_ || file_; }
  Stream stream_of_report() const { return is_printed_ ? Stream::error : Stream::output; }
  void print_report(const std::string& text) const { is_printed_ ? print_error(text) : print(text); }
  void write(const engine::Coverage& coverage) const {
    is_printed_ ? print(testing::lcov_of(coverage)) : write_outputs({{*file_, testing::lcov_of(coverage)}});
  }

 private:
  bool is_printed_;
  std::optional<Path> file_;
};

Status run_tests(const Arguments& arguments) {
  const std::string format = format_in(arguments);
  if (arguments.has(list_tests_option) && format != "text" && format != "json")
    throw Failure(formatted("--list prints text or json, not {}", format));
  ChosenRecording recording(arguments);
  const CoverageOutput output(arguments);
  const Buffers unsaved = read_unsaved(arguments);
  Project project;
  project.files().overlay(unsaved);
  const CheckedSources checked = check_paths(project, arguments);
  engine::Coverage coverage;
  const testing::TestPlan plan(project, checked, arguments, output.is_wanted() ? &coverage : nullptr);
  Report report = plan.report_of_checking();
  const Status of_checking = print_diagnostics(report);
  std::erase_if(report.shown, [](const Diagnostic& each) { return each.severity != Severity::error; });
  const testing::TestChoice choice{arguments.text_or(filter_option, ""), arguments.texts(only_option)};
  const std::vector<testing::PlannedTest> tests = plan.matching(choice);
  if (arguments.has(list_tests_option)) {
    print(tests_listing(tests, report.shown, format));
    return of_checking;
  }
  plan.require_tests_in_each_path();
  if (tests.empty() && of_checking == Status::done)
    throw Failure(formatted("no test's name holds `{}`", choice.filter));

  std::vector<testing::FinishedTest> finished;
  finished.reserve(tests.size());
  for (Progress progress("testing", tests.size()); const engine::TestCase& test : tests) {
    finished.push_back({test.name, test.span, test.run()});
    recording.consider(finished.back());
    progress.advance();
    if (format != "text") continue;
    output.print_report(
        test_text(finished.back(), arguments.has(engine::trace_option), wants_colour(output.stream_of_report())));
    flush_output();
  }
  output.print_report(tests_report(finished, report.shown, format));
  if (output.is_wanted()) output.write(coverage);
  if (output.is_wanted() && format == "text") output.print_report(testing::coverage_summary(coverage));
  if (!finished.empty()) recording.write();
  return std::ranges::any_of(finished, &testing::FinishedTest::has_failed) ? Status::errors : of_checking;
}

}  // namespace

Command test_command() {
  return {{"test",
           "Run SBL's test blocks, and the `gfc: test` comments of other sources",
           "  gfc test                             this folder and below\n"
           "  gfc test guard.sbl --filter flees --trace\n"
           "  gfc test --coverage lcov.info\n"
           "  gfc test --format junit > report.xml",
           {paths_argument, test_format_option(), filter_option, only_option, list_tests_option, coverage_option,
            engine::engine_option(), engine::seed_option,
            engine::trace_option.with_help("sbl: show each change of state, event and extern call"),
            engine::record_option.with_help("sbl: write a .nird of the first test that fails, or else of the last"),
            unsaved_option}},
          run_tests};
}

}  // namespace gfc::driver
