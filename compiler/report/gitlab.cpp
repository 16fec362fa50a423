#include "report/formats.h"
#include "support/os/paths.h"

namespace gfc {

std::string gitlab_report(const Report& report) {
  const std::vector<std::string> fingerprints = fingerprints_of(report);
  Json findings = Json::array();
  for (const Diagnostic& diagnostic : report.shown) {
    const Span span = diagnostic.span;
    const Json lines{{"begin", span.start().line}, {"end", span.at_end().start().line}};
    findings.push_back({{"description", diagnostic.message},
                        {"check_name", diagnostic.code->name()},
                        {"fingerprint", fingerprints[findings.size()]},
                        {"severity", diagnostic.severity == Severity::error ? "major" : "minor"},
                        {"location", {{"path", display_path(span.file->path())}, {"lines", lines}}}});
  }
  return json_document(findings);
}

}  // namespace gfc
