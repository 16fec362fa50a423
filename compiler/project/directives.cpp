#include "project/directives.h"

#include <algorithm>

#include "base/text.h"
#include "project/expectation.h"

namespace gfc {
namespace {

constexpr std::string_view addressee = "gfc";

/// Unlike `trimmed`, it does not read on to the end.
std::string_view after_spaces(std::string_view text) {
  while (!text.empty()) {
    const auto [value, size] = first_code_point(text);
    if (value != ' ' && value != '\t' && !is_unusual_space(value)) break;
    text.remove_prefix(size);
  }
  return text;
}

bool mentions_addressee(std::string_view text) {
  return !std::ranges::search(text, addressee, {}, [](char c) { return c | 0x20; }).empty();
}

std::string_view first_word(std::string_view text) {
  const auto is_letter = [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; };
  return {text.begin(), std::ranges::find_if_not(text, is_letter)};
}

/// `text` starts with the addressee. After other words it may be prose, and so counts only if it is plainly meant.
std::optional<Directive> read_directive(Span text, bool starts_comment, bool has_arrow, Diagnostics& diagnostics) {
  std::string_view rest = after_spaces(text.text().substr(addressee.size()));
  const bool has_colon = rest.starts_with(':');
  rest = after_spaces(rest.substr(has_colon ? 1 : 0));
  const std::string_view word = first_word(rest);
  const Span after = text.of(after_spaces(rest.substr(word.size())));
  if (has_colon && same_ignoring_case(word, "allow")) return Directive{Directive::Kind::allow, text, after};

  const Directive test{Directive::Kind::test, text, after};
  if (same_ignoring_case(word, "test")) {
    return (has_colon && starts_comment) || (has_arrow && (has_colon || starts_comment)) ? std::optional(test)
                                                                                         : std::nullopt;
  }
  if (!has_colon || !starts_comment) return std::nullopt;
  if (has_arrow || nearest(word, {"test"})) return test;
  if (nearest(word, {"allow"})) {
    diagnostics.report(codes::unknown_code, text.of(word), "`gfc: {}` silences nothing", word).suggest({"allow"});
  }
  return std::nullopt;
}

void add_directives(Span line, std::vector<Directive>& directives, Diagnostics& diagnostics) {
  const std::string lowered = lower_case(line.text());
  const std::size_t start = lowered.find_first_not_of("#/*!;- \t\xC2\xA0"), arrow = lowered.rfind(expectation_arrow);
  for (std::size_t at = lowered.find(addressee); at != std::string::npos; at = lowered.find(addressee, at + 1)) {
    const bool has_arrow = arrow != std::string::npos && arrow > at;
    const auto directive = read_directive(line.of(line.text().substr(at)), at == start, has_arrow, diagnostics);
    if (directive) return directives.push_back(*directive);
  }
}

}  // namespace

std::vector<Directive> find_directives(ParseContext& context) {
  std::vector<Directive> directives;
  for (const Span comment : context.comments) {
    std::string_view text = comment.text();
    if (!mentions_addressee(text)) continue;
    if (text.starts_with("/*") && text.ends_with("*/"))
      text = text.substr(0, text.find_last_not_of('*', text.size() - 2) + 1);
    while (!text.empty()) {
      const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
      add_directives(comment.of(trimmed(line)), directives, context.diagnostics);
      text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
  }
  // A piece of text may have been parsed twice.
  const auto place = [](const Directive& each) {
    return std::pair(std::string_view(each.span.file->path().native()), each.span.begin);
  };
  std::ranges::sort(directives, {}, place);
  directives.erase(std::ranges::unique(directives, {}, place).begin(), directives.end());
  return directives;
}

}  // namespace gfc
