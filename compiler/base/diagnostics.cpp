#include "base/diagnostics.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/limits.h"
#include "base/text.h"

namespace gfc {

Diagnostic& Diagnostic::relate(Span place, std::string note) {
  related.push_back({place, std::move(note)});
  return *this;
}

Diagnostic& Diagnostic::fix(std::string title, Span place, std::string text) {
  fixes.push_back({std::move(title), {{place, std::move(text)}}});
  return *this;
}

Diagnostic& Diagnostic::suggest(const std::vector<std::string>& names) {
  const auto name = nearest(span.text(), names);
  if (!name) return *this;
  message += formatted("; did you mean `{}`?", *name);
  return fix(formatted("write `{}`", *name), span, *name);
}

Diagnostic& Diagnostics::add(Diagnostic diagnostic) {
  if (diagnostic.severity == Severity::error) ++error_count_;
  return diagnostics_.emplace_back(std::move(diagnostic));
}

bool Diagnostics::is_flooded() const { return diagnostics_.size() > 3 * limits::errors_shown_per_file; }

std::vector<Diagnostic> Diagnostics::take() {
  error_count_ = 0;
  return std::exchange(diagnostics_, {});
}

void sort_diagnostics(std::vector<Diagnostic>& diagnostics) {
  const auto key = [](const Diagnostic& d) {
    return std::tuple(std::string_view(d.span.file->path().native()), d.span.begin, d.span.end, d.code->name(),
                      std::string_view(d.message));
  };
  std::ranges::stable_sort(diagnostics, {}, key);
  diagnostics.erase(std::ranges::unique(diagnostics, {}, key).begin(), diagnostics.end());
}

bool has_errors(const std::vector<Diagnostic>& diagnostics) {
  return std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity) != diagnostics.end();
}

}  // namespace gfc
