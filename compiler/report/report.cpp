#include "report/report.h"

#include <map>

#include "support/limits.h"
#include "support/os/paths.h"
#include "support/text.h"

namespace gfc {

Report::Report(std::vector<Diagnostic> diagnostics, std::size_t file_count) : files(file_count) {
  sort_diagnostics(diagnostics);
  std::map<const SourceFile*, std::size_t> errors_in;
  for (Diagnostic& diagnostic : diagnostics) {
    const bool is_error = diagnostic.severity == Severity::error;
    ++(is_error ? errors : warnings);
    if (is_error && ++errors_in[diagnostic.span.file] > limits::errors_shown_per_file) {
      ++omitted;
    } else {
      shown.push_back(std::move(diagnostic));
    }
  }
}

std::string Report::totals() const {
  std::vector<std::string> parts;
  if (errors != 0) parts.push_back(counted(errors, "error"));
  if (omitted != 0) {
    parts.back() += formatted(" ({} not shown: the limit is {} a file)", omitted, limits::errors_shown_per_file);
  }
  if (warnings != 0) parts.push_back(counted(warnings, "warning"));
  return parts.empty() ? "no errors or warnings" : listed(parts, "and");
}

std::string place_text(Span span) {
  const auto [line, column] = span.start();
  return formatted("{}:{}:{}", display_path(span.file->path()), line, column);
}

std::string concise_report(const Report& report) {
  std::string text;
  for (const Diagnostic& diagnostic : report.shown) {
    text += printable(formatted("{}: {}: {} [{}]", place_text(diagnostic.span), name_of(diagnostic.severity),
                                diagnostic.message, diagnostic.code->name()));
    text += '\n';
  }
  return report.omitted == 0 ? text : text + "gfc: " + report.totals() + '\n';
}

}  // namespace gfc
