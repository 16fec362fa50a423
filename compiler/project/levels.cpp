#include "project/levels.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "support/text.h"

namespace gfc {
namespace {

using Allowances = std::set<std::tuple<const SourceFile*, std::uint32_t, const Code*>>;

void read_allowance(const Directive& directive, Allowances& allowances, Diagnostics& diagnostics) {
  constexpr std::string_view separators = " \t,\xC2\xA0";
  // With capitals and underscores, so that a typo is shown whole.
  constexpr std::string_view code_characters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/-_";
  const Span comment = directive.span;
  std::string_view rest = directive.rest.text();
  // The list of codes ends at the first word that does not look like one, so a reason can follow it.
  for (bool is_first = true;; is_first = false) {
    rest.remove_prefix(std::min(rest.find_first_not_of(separators), rest.size()));
    const std::string_view name = rest.substr(0, rest.find_first_not_of(code_characters));
    if (!is_first && name.find('/') == std::string_view::npos) return;
    rest.remove_prefix(name.size());
    if (const Code* code = Code::find(name)) {
      const std::uint32_t line = comment.file->line_of(comment.of(name).begin);
      allowances.emplace(comment.file, line, code);
      allowances.emplace(comment.file, line + 1, code);
    } else if (name.empty()) {
      diagnostics.report(codes::unknown_code, comment, "`gfc: allow` needs the code of a diagnostic after it");
    } else {
      diagnostics.report(codes::unknown_code, comment.of(name), "there is no diagnostic `{}`", excerpt(name))
          .suggest(Code::all_names());
    }
  }
}

}  // namespace

std::vector<Diagnostic> apply_levels(Diagnostics& diagnostics, const std::vector<Directive>& directives,
                                     const Configuration& configuration) {
  Allowances allowances;
  for (const Directive& directive : directives) {
    if (directive.kind == Directive::Kind::allow) read_allowance(directive, allowances, diagnostics);
  }

  // Finding a level tries every override's patterns.
  std::map<std::pair<const SourceFile*, const Code*>, Severity> levels;
  std::vector<Diagnostic> kept;
  for (Diagnostic& diagnostic : diagnostics.take()) {
    const SourceFile* file = diagnostic.span.file;
    const bool is_error = diagnostic.severity == Severity::error;
    if (!is_error || diagnostic.code->about() == Code::About::behaviour) {
      const auto [level, is_new] = levels.try_emplace({file, diagnostic.code});
      if (is_new) level->second = configuration.level_of(*diagnostic.code, file->path());
      diagnostic.severity = level->second;
      const bool can_be_allowed = !is_error || diagnostic.severity != Severity::error;
      if (can_be_allowed && allowances.contains({file, file->line_of(diagnostic.span.begin), diagnostic.code}))
        continue;
    }
    if (diagnostic.severity != Severity::allow) kept.push_back(std::move(diagnostic));
  }
  return kept;
}

}  // namespace gfc
