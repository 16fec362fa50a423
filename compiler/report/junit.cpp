#include "report/junit.h"

#include <algorithm>

#include "report/formats.h"
#include "support/escaping.h"
#include "support/os/paths.h"
#include "support/text.h"

namespace gfc {
namespace {

std::string problem(std::string_view element, const Diagnostic& diagnostic) {
  return formatted(R"(<{0} type="{1}" message="{2}">{3}</{0}>)", element, diagnostic.code->name(),
                   xml_escaped(diagnostic.message), xml_escaped(diagnostic_text(diagnostic, false)));
}

std::string system_out(std::string_view output) {
  return output.empty() ? "" : formatted("<system-out>{}</system-out>", xml_escaped(output));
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
  const std::string group = xml_escaped(span.file != nullptr ? display_path(span.file->path()) : name_);
  const int use = ++uses_[{group, std::string(name)}];
  const std::string place = span.file != nullptr ? formatted(R"( file="{}" line="{}")", group, span.start().line) : "";
  cases_ += formatted("    <testcase name=\"{}{}\" classname=\"{}\"{}>{}</testcase>\n", xml_escaped(name),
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

}  // namespace gfc
