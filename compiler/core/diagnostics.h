#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/code.h"
#include "core/source.h"
#include "support/format.h"
#include "support/limits.h"

namespace gfc {

struct RelatedPlace {
  Span span;
  std::string message;
};

struct Edit {
  Span span;
  std::string text;
};

struct Fix {
  std::string title;
  std::vector<Edit> edits;
  /// It takes a person to tell whether this is what was meant, so editors offer it and `--fix` leaves it.
  bool is_guess = false;
};

struct Diagnostic {
  const Code* code;
  Severity severity;
  Span span;
  std::string message;
  std::vector<RelatedPlace> related;
  std::vector<Fix> fixes;

  Diagnostic& relate(Span place, std::string note);
  Diagnostic& fix(std::string title, Span place, std::string text);
  /// As `fix`, for a change that drops something of the author's or is one of several that would do.
  Diagnostic& guess(std::string title, Span place, std::string text);
  /// Makes guesses of the fixes so far, if `is_doubtful`.
  Diagnostic& doubt_fixes(bool is_doubtful = true);
  /// The fix that can be applied unseen, or null.
  const Fix* evident_fix() const;
  /// Where the diagnostic's text looks like a typo for one of `names`, asks "did you mean" and offers the fix. It is
  /// for a fixed vocabulary, such as keywords, so the fix for a plain typo is evident.
  Diagnostic& suggest(const std::vector<std::string>& names);
  /// The same for names that authors choose. The fix is always a guess: the text may name what is not yet written.
  Diagnostic& suggest_declared(const std::vector<std::string>& names) { return suggest(names).doubt_fixes(); }
};

/// Collects what the phases find.
class Diagnostics {
 public:
  /// The result is valid until the next report.
  template <typename... Arguments>
  Diagnostic& report(const Code& code, Span span, fmt::format_string<const Arguments&...> message,
                     const Arguments&... arguments) {
    return add({&code, code.default_severity(), span, formatted(message, arguments...)});
  }
  Diagnostic& add(Diagnostic diagnostic);
  Diagnostic& last() { return diagnostics_.back(); }

  /// The keys of `table`, for `Diagnostic::suggest`, or none unless `may_search`.
  template <typename Table>
  std::vector<std::string> candidates(const Table& table) {
    std::vector<std::string> names;
    if (!may_search_) return names;
    note_search(table.size());
    names.reserve(table.size());
    for (const auto& [name, value] : table) names.emplace_back(name);
    return names;
  }
  /// Searching every name for every mistake would take quadratic time, so each diagnostic earns only so many names.
  /// The answer holds until the next diagnostic or `end_search`, so that a search sees all its names or none.
  bool may_search() const { return may_search_; }
  void note_search(std::size_t names) { names_searched_ += names; }
  /// For a search that led to no diagnostic.
  void end_search();
  /// Dearer searches, such as those of folders, stop for good after this many diagnostics.
  bool is_flooded() const { return diagnostics_.size() > flood; }
  static constexpr std::size_t flood = 3 * limits::errors_shown_per_file;

  std::size_t count() const { return diagnostics_.size(); }
  std::size_t error_count() const { return error_count_; }
  std::vector<Diagnostic> take();

 private:
  std::vector<Diagnostic> diagnostics_;
  std::size_t error_count_ = 0;
  std::size_t names_searched_ = 0;
  bool may_search_ = true;
};

/// Sorts by file and position, and drops repeats.
void sort_diagnostics(std::vector<Diagnostic>& diagnostics);
bool has_errors(const std::vector<Diagnostic>& diagnostics);

std::string edited_text(std::string_view text, std::span<const Edit> edits);

}  // namespace gfc
