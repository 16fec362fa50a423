#include "sba/parse.h"

#include <SbaLexer.h>
#include <SbaParser.h>

#include "base/antlr_reader.h"
#include "sba/codes.h"

namespace gfc::sba {

std::vector<Line> parse(const SourceFile& file, ParseContext& context) {
  using grammar::SbaParser;
  const antlr::Grammar grammar{codes::sba::syntax, {{SbaParser::RuleLine, "a macro-action such as `Idle: 2`"}}};
  antlr::Reader<grammar::SbaLexer, SbaParser> reader(file.whole(), grammar, context);
  std::vector<Line> lines;
  reader.for_each(&SbaParser::line, [&](SbaParser::LineContext* rule) {
    if (antlr::is_broken(rule) || rule->name == nullptr) return;
    Line& line = lines.emplace_back(Line{reader.span(rule->name)});
    for (auto* argument : rule->argument()) line.arguments.push_back(reader.span(argument));
  });
  return lines;
}

}  // namespace gfc::sba
