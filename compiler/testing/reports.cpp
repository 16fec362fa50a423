#include "testing/reports.h"

#include <algorithm>

#include "engine/runners/trace_output.h"
#include "report/formats.h"
#include "report/junit.h"
#include "support/os/paths.h"
#include "support/text.h"

namespace gfc::testing {
namespace {

constexpr int test_report_version = 1;

std::ptrdiff_t count_failed(const std::vector<FinishedTest>& tests) {
  return std::ranges::count_if(tests, &FinishedTest::has_failed);
}

std::string output_text(const engine::TestResult& result, std::string_view indent) {
  std::string text =
      result.omitted == 0 ? "" : formatted("{}({} left out)\n", indent, counted(result.omitted, "earlier line"));
  for (const auto& line : result.output) text.append(indent).append(engine::line_for(line.entry, line.who));
  return text;
}

Json error_json(const Diagnostic& error) {
  Json json = json_of(error.span);
  json.update({{"code", error.code->name()}, {"message", error.message}});
  return json;
}

std::string tests_summary(const std::vector<FinishedTest>& tests, const std::vector<Diagnostic>& errors) {
  const std::ptrdiff_t failed = count_failed(tests);
  return formatted("{}: {} passed, {} failed{}\n", counted(tests.size(), "test"), std::ssize(tests) - failed, failed,
                   errors.empty() ? "" : "; files with errors were not tested");
}

std::string tests_json(const std::vector<FinishedTest>& tests, const std::vector<Diagnostic>& errors) {
  Json json{{"version", test_report_version}, {"tests", Json::array()}, {"errors", Json::array()}};
  for (const auto& [name, span, result] : tests) {
    Json test{{"name", name},
              {"file", display_path(span.file->path())},
              {"line", span.start().line},
              {"status", result.failure ? "failed" : "passed"},
              {"ticks", result.ticks.value_or(0)},
              {"output", Json::array()}};
    for (const engine::TestResult::Line& line : result.output) {
      Json& added = test["output"].emplace_back(engine::json_of(line.entry));
      if (line.is_the_tests_own) added["id"] = nullptr;
    }
    if (result.failure) test["failure"] = error_json(*result.failure);
    json["tests"].push_back(std::move(test));
  }
  for (const Diagnostic& error : errors) json["errors"].push_back(error_json(error));
  const std::ptrdiff_t failed = count_failed(tests);
  json["summary"] = {
      {"tests", tests.size()}, {"passed", std::ssize(tests) - failed}, {"failed", failed}, {"errors", errors.size()}};
  return json_document(json);
}

std::string listing_json(const std::vector<PlannedTest>& tests, const std::vector<Diagnostic>& errors) {
  Json json{{"version", test_report_version}, {"tests", Json::array()}, {"errors", Json::array()}};
  for (const PlannedTest& test : tests) {
    Json entry{{"name", test.name}, {"kind", test.kind == PlannedTest::Kind::block ? "test" : "expectation"}};
    entry.update(json_of(test.span));
    json["tests"].push_back(std::move(entry));
  }
  for (const Diagnostic& error : errors) json["errors"].push_back(error_json(error));
  return json_document(json);
}

std::string tests_junit(const std::vector<FinishedTest>& tests, const std::vector<Diagnostic>& errors) {
  JunitSuite suite("gfc");
  for (const auto& [name, span, result] : tests)
    suite.add_test(name, span, result.failure ? &*result.failure : nullptr, output_text(result, ""));
  for (const Diagnostic& error : errors) suite.add_error(error);
  return suite.document();
}

std::string tests_github(const std::vector<FinishedTest>& tests, const std::vector<Diagnostic>& errors) {
  std::vector<Diagnostic> problems = errors;
  for (const auto& [name, span, result] : tests) {
    if (!result.failure) continue;
    Diagnostic& failure = problems.emplace_back(*result.failure);
    if (failure.span.file != span.file || failure.span.start().line != span.start().line)
      failure.relate(span, formatted("in the test `{}`", name));
  }
  return github_report(Report(std::move(problems), 0)) + tests_summary(tests, errors);
}

}  // namespace

std::string test_text(const FinishedTest& finished, bool with_output, bool colour) {
  const auto& [name, span, result] = finished;
  std::string text =
      printable(formatted("{} {}: {}", result.failure ? "FAILED" : "ok    ", display_path(span.file->path()), name));
  text += result.failure && result.ticks ? formatted(", after {}\n", counted(*result.ticks, "tick")) : "\n";
  if (result.failure || with_output) text += output_text(result, "  ");
  return result.failure ? text + diagnostic_text(*result.failure, colour) : text;
}

std::string tests_report(const std::vector<FinishedTest>& tests, const std::vector<Diagnostic>& errors,
                         std::string_view format) {
  if (format == "json") return tests_json(tests, errors);
  if (format == "junit") return tests_junit(tests, errors);
  return format == "github" ? tests_github(tests, errors) : tests_summary(tests, errors);
}

std::string tests_listing(const std::vector<PlannedTest>& tests, const std::vector<Diagnostic>& errors,
                          std::string_view format) {
  if (format == "json") return listing_json(tests, errors);
  std::string text;
  for (const PlannedTest& test : tests)
    text += printable(formatted("{}:{}: {}", display_path(test.span.file->path()), test.span.start().line, test.name)) +
            '\n';
  return text;
}

}  // namespace gfc::testing
