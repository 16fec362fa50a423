#include "driver/test_reports.h"

#include <algorithm>

#include "base/text.h"
#include "driver/happenings.h"
#include "driver/reports.h"
#include "project/disk.h"

namespace gfc::driver {
namespace {

constexpr int report_version = 1;

std::ptrdiff_t count_failed(const std::vector<FinishedTest>& tests) {
  return std::ranges::count_if(tests, [](const FinishedTest& each) { return each.result.failure.has_value(); });
}

std::string output_text(const engine::TestResult& result, std::string_view indent) {
  std::string text =
      result.omitted == 0 ? "" : formatted("{}({} left out)\n", indent, counted(result.omitted, "earlier line"));
  for (const auto& [who, happening] : result.output) text.append(indent).append(line_for(happening, who));
  return text;
}

Json error_json(const Diagnostic& error) {
  Json json = json_of(error.span);
  json.update({{"code", error.code->name()}, {"message", error.message}});
  return json;
}

/// XML 1.0 cannot hold most control characters, nor U+FFFE and U+FFFF, in any form.
std::string xml(std::string_view text) {
  static const std::map<char32_t, std::string_view> escapes{{'&', "&amp;"},    {'<', "&lt;"},   {'>', "&gt;"},
                                                            {'"', "&quot;"},   {'\n', "&#10;"}, {0xFFFE, "\uFFFD"},
                                                            {0xFFFF, "\uFFFD"}};
  std::string escaped;
  while (!text.empty()) {
    const auto [value, size] = first_code_point(text);
    const std::string_view character = text.substr(0, std::max(size, 1U));
    escaped += escapes.contains(value) ? std::string(escapes.at(value)) : printable(character);
    text.remove_prefix(character.size());
  }
  return escaped;
}

std::string junit_case(std::string_view name, Span span, const std::string& contents) {
  return formatted("    <testcase name=\"{0}\" classname=\"{1}\" file=\"{1}\" line=\"{2}\">{3}</testcase>\n", xml(name),
                   xml(display_path(span.file->path())), span.start().line, contents);
}

std::string junit_problem(std::string_view element, const Diagnostic& error) {
  return formatted("<{0} type=\"{1}\" message=\"{2}\">{3}</{0}>", element, error.code->name(), xml(error.message),
                   xml(diagnostic_text(error, false)));
}

}  // namespace

std::string test_text(const FinishedTest& finished, bool with_output, bool colour) {
  const auto& [test, result] = finished;
  std::string text = printable(
      formatted("{} {}: {}", result.failure ? "FAILED" : "ok    ", display_path(test->span.file->path()), test->name));
  text += result.failure ? formatted(", after {}\n", counted(result.ticks, "tick")) : "\n";
  if (result.failure || with_output) text += output_text(result, "  ");
  return result.failure ? text + diagnostic_text(*result.failure, colour) : text;
}

std::string tests_summary(const std::vector<FinishedTest>& tests, const std::vector<Diagnostic>& errors) {
  const std::ptrdiff_t failed = count_failed(tests);
  return formatted("{}: {} passed, {} failed{}\n", counted(tests.size(), "test"), std::ssize(tests) - failed, failed,
                   errors.empty() ? "" : "; files with errors were not tested");
}

std::string tests_json(const std::vector<FinishedTest>& tests, const std::vector<Diagnostic>& errors) {
  Json json{{"version", report_version}, {"tests", Json::array()}, {"errors", Json::array()}};
  for (const auto& [test, result] : tests) {
    Json entry{{"name", test->name},
               {"file", display_path(test->span.file->path())},
               {"line", test->span.start().line},
               {"status", result.failure ? "failed" : "passed"},
               {"ticks", result.ticks},
               {"output", Json::array()}};
    for (const auto& [who, happening] : result.output) {
      Json& line = entry["output"].emplace_back(json_of(happening));
      if (happening.id == sbl::Test::entity - 1) line["id"] = nullptr;
    }
    if (result.failure) entry["failure"] = error_json(*result.failure);
    json["tests"].push_back(std::move(entry));
  }
  for (const Diagnostic& error : errors) json["errors"].push_back(error_json(error));
  const std::ptrdiff_t failed = count_failed(tests);
  json["summary"] = {
      {"tests", tests.size()}, {"passed", std::ssize(tests) - failed}, {"failed", failed}, {"errors", errors.size()}};
  return json_document(json);
}

std::string tests_junit(const std::vector<FinishedTest>& tests, const std::vector<Diagnostic>& errors) {
  const std::string counts = formatted(R"(tests="{}" failures="{}" errors="{}")", tests.size() + errors.size(),
                                       count_failed(tests), errors.size());
  std::string text = formatted(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite name=\"gfc\" {0}>\n", counts);
  for (const auto& [test, result] : tests) {
    std::string contents = result.failure ? junit_problem("failure", *result.failure) : "";
    if (!result.output.empty()) contents += formatted("<system-out>{}</system-out>", xml(output_text(result, "")));
    text += junit_case(test->name, test->span, contents);
  }
  for (const Diagnostic& error : errors) {
    const auto [line, column] = error.span.start();
    text += junit_case(formatted("{} at {}:{}", error.code->name(), line, column), error.span,
                       junit_problem("error", error));
  }
  return text + "  </testsuite>\n</testsuites>\n";
}

}  // namespace gfc::driver
