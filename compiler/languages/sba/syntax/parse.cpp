#include "languages/sba/syntax/parse.h"

#include "languages/sba/codes.h"
#include "support/text.h"
#include "syntax/antlr_reader.h"
#include "syntax/antlr_tokens.h"

#include <MetaLexer.h>
#include <MetaParser.h>
#include <SbaLexer.h>
#include <SbaParser.h>

namespace gfc::sba {

std::vector<Line> parse(const SourceFile& file, ParseContext& context) {
  using grammar::SbaParser;
  static const antlr::Grammar grammar{codes::sba::syntax, {{SbaParser::RuleLine, "a macro-action such as `Idle: 2`"}}};
  antlr::Reader<grammar::SbaLexer, SbaParser> reader(file.whole(), grammar, context);
  std::vector<Line> lines;
  reader.for_each(&SbaParser::line, [&](SbaParser::LineContext* rule) {
    if (antlr::is_broken(rule) || rule->name == nullptr) return;
    Line& line = lines.emplace_back(Line{reader.span(rule->name)});
    const auto arguments = rule->argument();
    line.arguments.reserve(arguments.size());
    for (auto* argument : arguments) line.arguments.push_back(reader.span(argument));
  });
  return lines;
}

std::vector<Entry> parse_metadata(const SourceFile& file, ParseContext& context) {
  using grammar::MetaParser;
  static const antlr::Grammar grammar{codes::sba::syntax,
                                      {{MetaParser::RuleLine, "a key and its value, as in `weight = 7`"}}};
  antlr::Reader<grammar::MetaLexer, MetaParser> reader(file.whole(), grammar, context);
  std::vector<Entry> entries;
  reader.for_each(&MetaParser::line, [&](MetaParser::LineContext* rule) {
    if (!reader.item_is_clean() || rule->key == nullptr) return;
    Entry& entry = entries.emplace_back(Entry{reader.span(rule->key)});
    if (rule->separator != nullptr) entry.value = reader.span(rule->value());
  });
  return entries;
}

std::string text_of(Span written) {
  const std::string_view text = written.text();
  const bool starts_quoted =
      text.starts_with('"') || text.starts_with("“") || text.starts_with("”") || text.starts_with("„");
  const bool ends_quoted = text.ends_with('"') || text.ends_with("”") || text.ends_with("“");
  if (starts_quoted && ends_quoted) return unquote(text);
  if (is_ascii(text)) return std::string(text);
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    const auto [character, size] = first_code_point(rest);
    append_code_point(plain, is_unusual_space(character) ? ' ' : character);
    rest.remove_prefix(std::max(size, 1U));
  }
  return plain;
}

Tokens lex(const SourceFile& file) { return antlr::lex<grammar::SbaLexer>(file.whole()); }

Tokens lex_metadata(const SourceFile& file) { return antlr::lex<grammar::MetaLexer>(file.whole()); }

}  // namespace gfc::sba
