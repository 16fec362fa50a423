#include "base/diagnostics.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/limits.h"
#include "base/text.h"

namespace gfc {
namespace {

std::string digits_of(std::string_view word) {
  std::string digits(word);
  std::erase_if(digits, [](char c) { return c < '0' || c > '9'; });
  return digits;
}

/// Whether the word can only be a slip for the `chosen` name. `door2` is no slip for `door1`, but another door.
bool is_evident_slip(std::string_view word, const std::string& chosen, std::vector<std::string> names) {
  const auto distance_to = [&](const std::string& name) { return edit_distance(lower_case(word), lower_case(name)); };
  const std::size_t distance = distance_to(chosen);
  if (distance > std::min<std::size_t>(word.size() / 3, 2) || digits_of(word) != digits_of(chosen)) return false;
  std::erase(names, chosen);
  const auto rival = nearest(word, names);
  return !rival || distance_to(*rival) > distance;
}

}  // namespace

Diagnostic& Diagnostic::relate(Span place, std::string note) {
  related.push_back({place, std::move(note)});
  return *this;
}

Diagnostic& Diagnostic::fix(std::string title, Span place, std::string text) {
  fixes.push_back({std::move(title), {{place, std::move(text)}}});
  return *this;
}

Diagnostic& Diagnostic::guess(std::string title, Span place, std::string text) {
  fix(std::move(title), place, std::move(text)).fixes.back().is_guess = true;
  return *this;
}

const Fix* Diagnostic::evident_fix() const {
  return fixes.size() == 1 && !fixes.front().is_guess ? &fixes.front() : nullptr;
}

Diagnostic& Diagnostic::suggest(const std::vector<std::string>& names) {
  const auto name = nearest(span.text(), names);
  if (!name) return *this;
  message += formatted("; did you mean `{}`?", *name);
  fix(formatted("write `{}`", *name), span, *name).fixes.back().is_guess = !is_evident_slip(span.text(), *name, names);
  return *this;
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
