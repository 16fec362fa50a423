#include "driver/junit.h"

#include <algorithm>

#include "base/text.h"
#include "driver/reports.h"
#include "project/disk.h"

namespace gfc::driver {
namespace {

/// XML 1.0 cannot hold most control characters, nor U+FFFE and U+FFFF, in any form.
std::string xml(std::string_view text) {
  static const std::map<char32_t, std::string_view> escapes{{'&', "&amp;"},  {'<', "&lt;"},      {'>', "&gt;"},
                                                            {'"', "&quot;"}, {'\t', "&#9;"},     {'\n', "&#10;"},
                                                            {'\r', "&#13;"}, {0xFFFE, "\uFFFD"}, {0xFFFF, "\uFFFD"}};
  std::string escaped;
  while (!text.empty()) {
    const auto [value, size] = first_code_point(text);
    const std::string_view character = text.substr(0, std::max(size, 1U));
    escaped += escapes.contains(value) ? std::string(escapes.at(value)) : printable(character);
    text.remove_prefix(character.size());
  }
  return escaped;
}

std::string problem(std::string_view element, const Diagnostic& diagnostic) {
  return formatted(R"(<{0} type="{1}" message="{2}">{3}</{0}>)", element, diagnostic.code->name(),
                   xml(diagnostic.message), xml(diagnostic_text(diagnostic, false)));
}

std::string system_out(std::string_view output) {
  return output.empty() ? "" : formatted("<system-out>{}</system-out>", xml(output));
}

std::string name_for(const Diagnostic& diagnostic) {
  const auto [line, column] = diagnostic.span.start();
  return formatted("{} at {}:{}", diagnostic.code->name(), line, column);
}

}  // namespace

void JunitSuite::add_test(std::string_view name, Span span, const Diagnostic* failure, std::string_view output) {
  if (failure != nullptr) ++failures_;
  add_case(name, span, (failure != nullptr ? problem("failure", *failure) : "") + system_out(output));
}

void JunitSuite::add_failure(const Diagnostic& diagnostic) {
  add_test(name_for(diagnostic), diagnostic.span, &diagnostic);
}

void JunitSuite::add_error(const Diagnostic& diagnostic) {
  ++errors_;
  add_case(name_for(diagnostic), diagnostic.span, problem("error", diagnostic));
}

void JunitSuite::add_pass(std::string_view name, std::string_view output) { add_case(name, {}, system_out(output)); }

void JunitSuite::add_case(std::string_view name, Span span, const std::string& contents) {
  ++tests_;
  const std::string group = xml(span.file != nullptr ? display_path(span.file->path()) : name_);
  const int use = ++uses_[{group, std::string(name)}];
  const std::string place = span.file != nullptr ? formatted(R"( file="{}" line="{}")", group, span.start().line) : "";
  cases_ += formatted("    <testcase name=\"{}{}\" classname=\"{}\"{}>{}</testcase>\n", xml(name),
                      use == 1 ? "" : formatted(" ({})", use), group, place, contents);
}

std::string JunitSuite::document() const {
  const std::string counts = formatted(R"(tests="{}" failures="{}" errors="{}")", tests_, failures_, errors_);
  return formatted(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites {0}>
  <testsuite name="{1}" {0}>
{2}  </testsuite>
</testsuites>
)",
                   counts, name_, cases_);
}

std::string junit_report(const Report& report) {
  JunitSuite suite("gfc check");
  for (const Diagnostic& diagnostic : report.shown) suite.add_failure(diagnostic);
  // Jenkins takes a report without tests for a broken one.
  if (report.shown.empty() || report.omitted != 0)
    suite.add_pass("summary", formatted("{} in {}", report.totals(), counted(report.files, "file")));
  return suite.document();
}

}  // namespace gfc::driver
