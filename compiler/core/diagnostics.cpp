#include "core/diagnostics.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "support/text.h"

namespace gfc {
namespace {

constexpr std::size_t names_searched_freely = 2'000'000;
constexpr std::size_t names_earned_by_a_diagnostic = 32;

/// Whether one is the other with a typing error. `pos_y`, `door2`, `talk` and `asin` are no typos for `pos_x`,
/// `door1`, `walk` and `sin`, but other names. Both are in lower case.
bool is_typing_error(std::string_view word, std::string_view name) {
  constexpr std::size_t shortest_with_cut_end = 5, shortest_with_wrong_letter = 6;
  if (word == name) return true;
  if (edit_distance(word, name) != 1) return false;
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(word, name).in1 - word.begin());
  const std::string_view longer = word.size() > name.size() ? word : name;
  const auto is_letter = [&](std::size_t index) {
    return index < longer.size() && longer[index] >= 'a' && longer[index] <= 'z';
  };
  if (word.size() == name.size() && std::ranges::is_permutation(word, name))
    return word.size() > 3 && is_letter(at) && is_letter(at + 1);
  if (at == 0 || !is_letter(at - 1)) return false;
  if (word.size() < name.size() && longer[at] == '_') return true;
  if (!is_letter(at)) return false;
  const bool is_doubled = word.size() != name.size() && longer[at] == longer[at - 1];
  if (word.size() < name.size()) return is_doubled || is_letter(at + 1) || word.size() >= shortest_with_cut_end;
  return is_doubled || (is_letter(at + 1) && word.size() >= shortest_with_wrong_letter);
}

bool is_evident_typo(std::string_view word, const std::string& chosen, const std::vector<std::string>& names) {
  const std::string lowered = lower_case(word);
  const auto is_rival = [&](const std::string& name) {
    const bool is_of_like_size = name.size() <= word.size() + 1 && word.size() <= name.size() + 1;
    return is_of_like_size && name != chosen && edit_distance(lowered, lower_case(name)) <= 1;
  };
  return is_typing_error(lowered, lower_case(chosen)) && std::ranges::none_of(names, is_rival);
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
  return fix(std::move(title), place, std::move(text)).doubt_fixes();
}

Diagnostic& Diagnostic::doubt_fixes(bool is_doubtful) {
  for (Fix& each : fixes) each.is_guess = each.is_guess || is_doubtful;
  return *this;
}

const Fix* Diagnostic::evident_fix() const {
  return fixes.size() == 1 && !fixes.front().is_guess ? &fixes.front() : nullptr;
}

Diagnostic& Diagnostic::suggest(const std::vector<std::string>& names) {
  const auto name = nearest(span.text(), names);
  if (!name) return *this;
  message += formatted("; did you mean `{}`?", *name);
  return fix(formatted("write `{}`", *name), span, *name).doubt_fixes(!is_evident_typo(span.text(), *name, names));
}

Diagnostic& Diagnostics::add(Diagnostic diagnostic) {
  if (diagnostic.severity == Severity::error) ++error_count_;
  end_search();
  return diagnostics_.emplace_back(std::move(diagnostic));
}

void Diagnostics::end_search() {
  may_search_ = names_searched_ <= names_searched_freely + names_earned_by_a_diagnostic * diagnostics_.size();
}

std::vector<Diagnostic> Diagnostics::take() {
  error_count_ = 0;
  return std::exchange(diagnostics_, {});
}

void sort_diagnostics(std::vector<Diagnostic>& diagnostics) {
  const auto key = [](const Diagnostic& d) {
    return std::tuple(std::string_view(d.span.file->path().native()), d.span.begin, d.span.end, d.code->name(),
                      std::string_view(d.message));
  };
  if (!std::ranges::is_sorted(diagnostics, {}, key)) std::ranges::stable_sort(diagnostics, {}, key);
  diagnostics.erase(std::ranges::unique(diagnostics, {}, key).begin(), diagnostics.end());
}

bool has_errors(const std::vector<Diagnostic>& diagnostics) {
  return std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity) != diagnostics.end();
}

}  // namespace gfc
