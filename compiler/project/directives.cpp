#include "project/directives.h"

#include <algorithm>
#include <array>

#include "project/expectation.h"
#include "support/text.h"

namespace gfc {
namespace {

constexpr std::string_view addressee = "gfc";

char lowered(char letter) { return static_cast<char>(letter | 0x20); }

std::string_view after(std::string_view skipped, std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(skipped), text.size()));
}

/// Unlike `trimmed`, it does not read on to the end.
std::string_view after_spaces(std::string_view text) {
  while (!text.empty()) {
    const auto [value, size] = first_code_point(text);
    if (value != ' ' && value != '\t' && !is_unusual_space(value)) break;
    text.remove_prefix(size);
  }
  return text;
}

/// Cut short if it is longer than any of ours could be.
std::string_view first_word(std::string_view text) {
  constexpr std::size_t longest_word = 16;
  text = text.substr(0, longest_word);
  return {text.begin(), std::ranges::find_if_not(text, is_letter)};
}

bool has_comparison(std::string_view text) {
  return std::ranges::any_of(std::array{"==", "!=", "~=", "<=", ">="},
                             [&](const char* mark) { return text.find(mark) != std::string_view::npos; });
}

/// How a directive starts: the addressee, perhaps a colon, and a word.
struct Opening {
  explicit Opening(std::string_view text)
      : rest(after_spaces(text.substr(addressee.size()))), has_colon(rest.starts_with(':')) {
    rest = after_spaces(after(":;-_", rest));
    word = first_word(rest);
  }

  bool says(std::string_view verb) const { return has_colon && same_ignoring_case(word, verb); }
  std::string_view after_word() const { return after_spaces(after(":", rest.substr(word.size()))); }

  /// From the word on.
  std::string_view rest;
  bool has_colon;
  std::string_view word;
};

class DirectiveFinder {
 public:
  explicit DirectiveFinder(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  /// `line` is without the marks that start the comment.
  void read_line(Span line) {
    if (!read_exact(line)) read_near_miss(line);
  }

  std::vector<Directive> take() { return std::move(found_); }

 private:
  /// After other words, or where there are no expectations, `gfc: test` may be prose, and counts only with an arrow.
  bool read_exact(Span line) {
    const std::size_t count = found_.size();
    const std::size_t arrow = line.text().rfind(expectation_arrow);
    for (std::string_view text = line.text();; text.remove_prefix(addressee.size())) {
      text = {std::ranges::search(text, addressee, {}, lowered).begin(), text.end()};
      if (text.empty()) return found_.size() != count;
      const Opening opening(text);
      const Span span = line.of(text);
      const bool has_arrow = arrow != std::string_view::npos && line.begin + arrow > span.begin;
      if (opening.says("allow")) found_.push_back({Directive::Kind::allow, span, line.of(opening.after_word())});
      if (opening.says("test") && (has_arrow || (span == line && can_have_expectations(*line.file))))
        return add_test(span, opening.after_word());
    }
  }

  void read_near_miss(Span line) {
    const std::string_view text = line.text();
    const bool follows_test =
        !found_.empty() && found_.back().kind == Directive::Kind::test && found_.back().span.file == line.file;
    if (follows_test && text.starts_with(expectation_arrow) && has_comparison(text.substr(expectation_arrow.size())) &&
        line.start().line == found_.back().span.start().line + 1) {
      add_test(line, text);
    }
    if (!std::ranges::is_permutation(first_word(text), addressee, {}, lowered)) return;
    const Opening opening(text);
    const auto is_near = [&](const std::string& verb) {
      return same_ignoring_case(opening.word, verb) || nearest(opening.word, {verb});
    };
    if (is_near("test") && text.find_first_of("=<>") != std::string_view::npos) {
      add_test(line, opening.after_word());
    } else if (opening.has_colon && (has_comparison(text) || opening.rest.starts_with(expectation_arrow))) {
      add_test(line, opening.rest);
    } else if (is_near("allow") &&
               Code::find(opening.after_word().substr(0, opening.after_word().find_first_of(" ,"))) != nullptr) {
      const Span head = line.through(line.of(opening.word));
      diagnostics_.report(codes::unknown_code, head, "`{}` silences nothing", excerpt(head.text()))
          .fix("write `gfc: allow`", head, "gfc: allow");
    }
  }

  bool add_test(Span span, std::string_view rest) {
    found_.push_back({Directive::Kind::test, span, span.of(rest)});
    return true;
  }

  Diagnostics& diagnostics_;
  std::vector<Directive> found_;
};

}  // namespace

std::vector<Directive> find_directives(ParseContext& context) {
  DirectiveFinder finder(context.diagnostics);
  for (const Span comment : context.comments) {
    std::string_view text = comment.text();
    if (text.starts_with("/*") && text.ends_with("*/"))
      text = text.substr(0, text.find_last_not_of('*', text.size() - 2) + 1);
    while (!text.empty()) {
      const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
      finder.read_line(comment.of(trimmed(after("#/*!;- \t", after_spaces(line)))));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
  }
  // A piece of text may have been parsed twice.
  std::vector<Directive> directives = finder.take();
  const auto place = [](const Directive& each) {
    return std::pair(std::string_view(each.span.file->path().native()), each.span.begin);
  };
  std::ranges::sort(directives, {}, place);
  directives.erase(std::ranges::unique(directives, {}, place).begin(), directives.end());
  return directives;
}

}  // namespace gfc
