#include "languages/scene/syntax/parse.h"

#include "languages/scene/codes.h"
#include "languages/scene/schema.h"
#include "support/text.h"
#include "syntax/antlr_reader.h"
#include "syntax/antlr_tokens.h"

#include <SifLexer.h>
#include <SifParser.h>

namespace gfc::scene {
namespace {

using grammar::SifParser;

/// The key, the `=` and the value of a NETPATH token.
std::array<Span, 3> parts_of_netpath(Span item) {
  const std::string_view text = item.text();
  const std::size_t equals = text.find('=');
  return {item.of(trimmed(text.substr(0, equals))), item.of(text.substr(equals, 1)),
          item.of(trimmed(text.substr(equals + 1)))};
}

/// Gives the parser a NETPATH token as the three that any other item has.
class NetpathSplitter {
 public:
  explicit NetpathSplitter(antlr::TokenSupply lexer) : lexer_(std::move(lexer)) {}

  antlr::Lexeme next() {
    if (!ahead_.empty()) {
      const antlr::Lexeme token = ahead_.back();
      ahead_.pop_back();
      return token;
    }
    const antlr::Lexeme token = lexer_();
    if (token.type != SifParser::NETPATH) return token;
    const auto [key, equals, value] = parts_of_netpath(token.span);
    ahead_ = {{SifParser::TEXT, value}, {SifParser::EQUALS, equals}};
    return {SifParser::TEXT, key};
  }

 private:
  antlr::TokenSupply lexer_;
  /// The last comes first.
  std::vector<antlr::Lexeme> ahead_;
};

/// The engines read a line at a time, so a comment that runs over a line's end does not join that line to another.
class LineEnds {
 public:
  LineEnds(antlr::TokenSupply lexer, const SourceFile& file) : lexer_(std::move(lexer)), file_(file) {}

  antlr::Lexeme next() {
    antlr::Lexeme token = ahead_ ? *std::exchange(ahead_, std::nullopt) : lexer_();
    const Span gap{&file_, std::exchange(previous_end_, token.span.end), token.span.begin};
    const std::size_t before = std::exchange(previous_type_, token.type);
    const auto ends_line = [](char c) { return c == '\r' || c == '\n'; };
    if (before != SifParser::NEWLINE && std::ranges::any_of(gap.text(), ends_line)) settle(token, gap, before);
    return token;
  }

 private:
  /// `gap` is a comment of several lines, between a token of the type `before` and this one, which a line end may oust.
  void settle(antlr::Lexeme& token, Span gap, std::size_t before) {
    const Span span = token.span;
    // Beside a comma or an `=`, the line is plainly meant to go on.
    const bool may_end = before == SifParser::TEXT || before == SifParser::BRACES || file_.text()[gap.begin - 1] == ']';
    if (!may_end || (token.type != SifParser::TEXT && span.text() != "[")) return;
    previous_end_ = span.begin;
    previous_type_ = SifParser::NEWLINE;
    ahead_ = std::exchange(token, token.preceded_by(SifParser::NEWLINE));
  }

  antlr::TokenSupply lexer_;
  const SourceFile& file_;
  std::uint32_t previous_end_ = 0;
  std::size_t previous_type_ = SifParser::NEWLINE;
  std::optional<antlr::Lexeme> ahead_;
};

/// A long condition is left out, since the brackets after it are what matters.
std::string shown(std::string_view header) {
  std::string whole = excerpt(header);
  const std::size_t brace = header.find('{');
  return whole.ends_with(']') || brace == std::string_view::npos ? whole : excerpt(header.substr(0, brace)) + "{…}]";
}

class Converter {
 public:
  Converter(const SourceFile& file, ParseContext& context)
      : context_(context), reader_(file.whole(), sif_grammar(), context, [&](antlr::TokenSupply lexer) {
          return antlr::supply_from<LineEnds>(antlr::supply_from<NetpathSplitter>(std::move(lexer)), file);
        }) {}

  syntax::Scene convert() {
    reader_.for_each(&SifParser::line, [this](SifParser::LineContext* line) {
      if (line->header() != nullptr) {
        sections_.emplace_back();
        if (!antlr::is_broken(line)) read_header(line->header(), sections_.back());
      } else if (line->entry() != nullptr && !antlr::is_broken(line)) {
        add_line(line->entry());
      }
    });
    return {std::move(sections_), reader_.abandoned()};
  }

 private:
  static const antlr::Grammar& sif_grammar() {
    static const antlr::Grammar grammar{codes::sif::syntax,
                                        {{SifParser::RuleLine, "a `[SECTION]` header, a key or a label"}},
                                        {{SifParser::TEXT, "a name"}, {SifParser::BRACES, "a condition in `{ }`"}}};
    return grammar;
  }

  void read_header(SifParser::HeaderContext* rule, syntax::Section& section) {
    const Span whole = reader_.span(rule);
    section.name = reader_.span(rule->name);
    std::string right = formatted("[{}]", section.name->text());
    bool is_malformed = false;
    std::size_t expected_children = 3;
    if (rule->condition != nullptr) {
      const bool is_closed = rule->condition->getType() == SifParser::BRACES;
      std::string_view inner = reader_.span(rule->condition).text().substr(1);
      inner = inner.substr(0, is_closed ? inner.size() - 1 : inner.find_last_not_of("] \t") + 1);
      const bool is_empty = trimmed(inner).empty();
      if (!is_empty) {
        section.condition_text = whole.of(trimmed(inner));
        section.condition = parse_condition(whole.of(inner), context_);
        if (section.condition.empty()) return;
        right = formatted("[{}={{{}}}]", section.name->text(), inner);
      }
      is_malformed = !is_closed || is_empty;
      expected_children += 2;
    }
    if (!is_malformed && rule->children.size() == expected_children && whole.text().ends_with(']')) return;
    Diagnostic& diagnostic =
        context_.diagnostics.report(codes::sif::malformed_header, whole, "this header is read as `{}`", shown(right));
    const Span last_read = reader_.span(rule->condition != nullptr ? rule->condition : rule->name);
    offer_header(diagnostic, right, last_read.at_end().through(whole).text(), section);
    diagnostic.doubt_fixes(find_named(sections(), section.name->text()) == nullptr);
  }

  /// A fix drops stray brackets, and never the author's words.
  static void offer_header(Diagnostic& diagnostic, const std::string& right, std::string_view rest,
                           syntax::Section& section) {
    rest = trimmed(rest.substr(std::min(rest.find_first_not_of("]}=,; \t"), rest.size())));
    if (rest.empty()) {
      diagnostic.fix(formatted("write `{}`", shown(right)), diagnostic.span, right);
      return;
    }
    diagnostic.message += formatted(", and `{}` is ignored", excerpt(rest));
    section.ignored = diagnostic.span.of(rest);
    if (rest.starts_with('{') && !section.condition_text) {
      const std::string moved =
          formatted("[{}={}]", section.name->text(), rest.substr(0, rest.find_last_not_of(']') + 1));
      diagnostic.fix(formatted("write `{}`", excerpt(moved)), diagnostic.span, moved);
    }
  }

  /// Reports a line that is a header but for its `[`.
  bool is_unopened_header(Span line) {
    if (!line.text().ends_with(']')) return false;
    if (find_named(sections(), trimmed(line.text().substr(0, line.text().find_first_of("=]")))) == nullptr)
      return false;
    context_.diagnostics
        .report(codes::sif::malformed_header, line,
                "this is no header without its `[`, so the lines under it are ignored")
        .fix("add the `[`", line.at_start(), "[");
    return true;
  }

  bool is_foreign_comment(Span line) {
    // `#1` could be a label.
    const std::string_view first_word = line.text().substr(0, line.text().find_first_of(" \t"));
    if (first_word.find_first_not_of(";#") != std::string_view::npos) return false;
    const Span mark = line.of(first_word);
    context_.diagnostics
        .report(codes::sif::unknown_key, mark, "a comment starts with `//`; gfc ignores this line, but a game may not")
        .fix("write `//`", mark, "//");
    context_.comments.push_back(line);
    return true;
  }

  void add_line(SifParser::EntryContext* rule) {
    if (is_foreign_comment(reader_.span(rule))) return;
    if (is_unopened_header(reader_.span(rule))) {
      sections_.emplace_back();
      return;
    }
    syntax::Line line;
    const auto items = rule->item();
    line.reserve(items.size());
    for (auto* item : items) {
      std::optional<Span> value;
      if (item->equals != nullptr) {
        value = item->value() != nullptr ? reader_.span(item->value()) : reader_.span(item->equals).at_end();
      }
      line.push_back({reader_.span(item->key()), value});
    }
    if (line.empty()) return;
    if (sections_.empty()) {
      context_.diagnostics.report(codes::sif::unknown_section, line.front().span(),
                                  "lines above the first `[SECTION]` header are ignored");
      sections_.emplace_back();
    }
    sections_.back().lines.push_back(std::move(line));
  }

  ParseContext& context_;
  antlr::Reader<grammar::SifLexer, SifParser> reader_;
  std::vector<syntax::Section> sections_;
};

}  // namespace

syntax::Scene parse(const SourceFile& file, ParseContext& context) { return Converter(file, context).convert(); }

Tokens lex(const SourceFile& file) {
  Tokens tokens;
  for (const Token& token : antlr::lex<grammar::SifLexer>(file.whole())) {
    const std::string_view text = token.text();
    const bool is_netpath =
        token.kind == Token::Kind::word && !text.starts_with('{') && text.find('=') != std::string_view::npos;
    if (!is_netpath) {
      tokens.push_back(token);
      continue;
    }
    const auto [key, equals, value] = parts_of_netpath(token.span);
    tokens.insert(tokens.end(),
                  {{Token::Kind::word, key}, {Token::Kind::punctuation, equals}, {Token::Kind::word, value}});
  }
  return tokens;
}

}  // namespace gfc::scene
