#include <algorithm>

#include "driver/checking.h"
#include "driver/progress.h"
#include "engine/run_options.h"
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

Status run_tests(const Arguments& arguments) {
  const std::string format = format_in(arguments);
  if (arguments.has(list_tests_option) && format != "text" && format != "json")
    throw Failure(formatted("--list prints text or json, not {}", format));
  const Buffers unsaved = read_unsaved(arguments);
  Project project;
  project.files().overlay(unsaved);
  const CheckedSources checked = check_paths(project, arguments);
  const testing::TestPlan plan(project, checked, arguments);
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
    progress.advance();
    if (format != "text") continue;
    print(test_text(finished.back(), arguments.has(engine::trace_option), wants_colour(Stream::output)));
    flush_output();
  }
  print(tests_report(finished, report.shown, format));
  return std::ranges::any_of(finished, &testing::FinishedTest::has_failed) ? Status::errors : of_checking;
}

}  // namespace

Command test_command() {
  return {{"test",
           "Run SBL's test blocks, and the `gfc: test` comments of other sources",
           "  gfc test                             this folder and below\n"
           "  gfc test guard.sbl --filter flees --trace\n"
           "  gfc test --format junit > report.xml",
           {paths_argument, test_format_option(), filter_option, only_option, list_tests_option,
            engine::engine_option(), engine::seed_option,
            engine::trace_option.with_help("sbl: show each change of state, event and extern call"), unsaved_option}},
          run_tests};
}

}  // namespace gfc::driver
