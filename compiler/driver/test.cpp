#include <algorithm>
#include <set>

#include "base/text.h"
#include "driver/checking.h"
#include "driver/expectations.h"
#include "driver/progress.h"
#include "driver/runners.h"
#include "driver/test_reports.h"
#include "ir/trace.h"
#include "project/languages.h"

namespace gfc::driver {
namespace {

struct PlannedTest {
  std::string name;
  Span span;
  std::function<engine::TestResult()> run;
  /// No filter hides one that is malformed, since its name may be what is wrong with it.
  bool is_malformed = false;
};

void plan_test_blocks(const sbl::Checked& script, const TestOptions& options, std::vector<PlannedTest>& plan) {
  if (script.tests.empty()) return;
  const auto traced = options.trace ? std::make_shared<const ir::Module>(ir::traced(script.whole)) : nullptr;
  for (const sbl::Test& test : script.tests) {
    const auto run = [&, traced] {
      return engine::run_test(script, traced ? *traced : script.whole, test, engine_of(options), options.seed);
    };
    plan.push_back({test.name, test.span, run});
  }
}

std::vector<PlannedTest> plan_tests(const CheckedSources& checked, const TestOptions& options,
                                    ExpectationRunner& runner) {
  std::vector<PlannedTest> plan;
  for (const AnalysedUnit& unit : checked.units) {
    if (unit.analysis == nullptr) continue;
    if (language_of(unit.paths.front()) == &sbl::language())
      plan_test_blocks(sbl::checked_of(*unit.analysis), options, plan);
    for (const Directive& test : unit.expectations) {
      // A file that is named stands for itself, and not for those that it is checked with.
      if (!checked.roots.contains(test.span.file->path())) continue;
      Diagnostics reported_when_run;
      const auto run = [&] { return engine::TestResult{runner.run(test, *unit.analysis)}; };
      plan.push_back({name_of_expectation(test), test.span, run, !read_expectation(test, reported_when_run)});
    }
  }
  return plan;
}

/// Without the warnings that will be shown as failed tests.
Report report_before(const std::vector<PlannedTest>& plan, const CheckedSources& checked) {
  std::set<const SourceFile*> tested;
  for (const PlannedTest& test : plan) tested.insert(test.span.file);
  std::vector<Diagnostic> diagnostics = diagnostics_of(checked.units);
  std::erase_if(diagnostics, [&](const Diagnostic& each) {
    return each.code == &codes::malformed_expectation && tested.contains(each.span.file);
  });
  return {std::move(diagnostics), checked.report().files};
}

/// A file with errors may well have tests.
void require_tests_in_each_path(const CheckedSources& checked, const std::vector<PlannedTest>& plan) {
  std::set<Path> tested;
  for (const PlannedTest& test : plan) tested.insert(test.span.file->path());
  for (const AnalysedUnit& unit : checked.units) {
    if (unit.analysis == nullptr) tested.insert(unit.paths.begin(), unit.paths.end());
  }
  for (const Path& path : checked.paths) {
    if (std::ranges::none_of(tested, [&](const Path& file) { return lies_in(file, path); }))
      throw Failure(formatted("there are no tests in `{}`", display_path(path)));
  }
}

}  // namespace

Status test(const TestOptions& options, unsigned threads) {
  Project project;
  const CheckedSources checked = check_sources(project, {.paths = options.paths, .threads = threads});
  ExpectationRunner runner(project, {options.engine, options.seed});
  std::vector<PlannedTest> plan = plan_tests(checked, options, runner);
  Report report = report_before(plan, checked);
  const Status of_checking = conclude(report, {}, Stream::error);
  require_tests_in_each_path(checked, plan);
  std::erase_if(plan, [&](const PlannedTest& each) {
    return !each.is_malformed && each.name.find(options.filter) == std::string::npos;
  });
  if (plan.empty() && of_checking == Status::done)
    throw Failure(formatted("no test's name holds `{}`", options.filter));

  std::vector<FinishedTest> finished;
  finished.reserve(plan.size());
  for (Progress progress("testing", plan.size()); const PlannedTest& each : plan) {
    finished.push_back({each.name, each.span, each.run()});
    progress.advance();
    if (options.format != "text") continue;
    print(test_text(finished.back(), options.trace, wants_colour(Stream::output)));
    flush_output();
  }

  std::erase_if(report.shown, [](const Diagnostic& each) { return each.severity != Severity::error; });
  print(tests_report(finished, report.shown, options.format));
  return std::ranges::any_of(finished, &FinishedTest::has_failed) ? Status::errors : of_checking;
}

}  // namespace gfc::driver
