#include "languages/movie/syntax/parse.h"

#include "languages/movie/codes.h"
#include "languages/movie/syntax/parse_braces.h"
#include "support/text.h"
#include "syntax/antlr_reader.h"
#include "syntax/antlr_tokens.h"

#include <MovieLexer.h>
#include <MovieParser.h>

namespace gfc::movie {
namespace {

using grammar::MovieParser;
using runtime::movie::Type;

const antlr::Grammar& movie_grammar() {
  static const antlr::Grammar grammar{
      codes::movie::syntax,
      {{MovieParser::RuleId, "a name"},
       {MovieParser::RuleValue, "a number, a string in quotes or a vector such as `(1, 2, 3)`"},
       {MovieParser::RuleTimeBlock, "a stream's id or `}`"},
       {MovieParser::RuleParameters, "a parameter's name or `}`"}},
      {{MovieParser::NUMBER, "a number"}, {MovieParser::STRING, "a string in quotes"}},
      {MovieParser::RuleStreamItem, MovieParser::RuleKey, MovieParser::RuleParameter},
      {MovieParser::RuleStreamBlock, MovieParser::RuleTimeBlock, MovieParser::RuleParameters},
      {{",", "decimals follow a point, and a vector is three numbers in parentheses"},
       {")", "a vector is three numbers in parentheses"}}};
  return grammar;
}

class Converter {
 public:
  Converter(const SourceFile& file, ParseContext& context)
      : diagnostics_(context.diagnostics),
        reader_(file.whole(), movie_grammar(), context,
                [&](antlr::TokenSupply lexer) { return close_blocks(file, std::move(lexer), context.diagnostics); }),
        movie_{file.whole().at_start()} {}

  syntax::Movie convert() {
    reader_.for_each(&MovieParser::item, [this](MovieParser::ItemContext* item) {
      if (antlr::is_broken(item)) return;
      if (item->option != nullptr) {
        const Span span = reader_.span(item->NUMBER());
        movie_.options.push_back({reader_.span(item->option), {Type::number, {number(span)}, span}});
      } else if (item->streamBlock() != nullptr) {
        add_stream(item);
      } else {
        movie_.times.push_back(reader_.span(item->start).through(reader_.span(item->NUMBER())));
        add_keys(number(reader_.span(item->NUMBER())), item->timeBlock());
      }
    });
    movie_.abandoned = reader_.abandoned();
    return std::move(movie_);
  }

 private:
  double number(Span span) {
    const auto value = parse_number(span.text());
    if (!value)
      diagnostics_.report(codes::movie::out_of_range, span, "`{}` is beyond the range of numbers",
                          excerpt(span.text()));
    return value.value_or(1);
  }

  syntax::Value value(MovieParser::ValueContext* rule) {
    const auto numbers = rule->NUMBER();
    syntax::Value result{numbers.empty()       ? Type::string
                         : numbers.size() == 1 ? Type::number
                                               : Type::vector,
                         {},
                         reader_.span(rule)};
    for (std::size_t i = 0; i < numbers.size(); ++i) result.numbers.at(i) = number(reader_.span(numbers[i]));
    return result;
  }

  std::vector<syntax::Parameter> parameters(MovieParser::ParametersContext* block) {
    std::vector<syntax::Parameter> result;
    if (block == nullptr) return result;
    for (auto* rule : block->parameter()) {
      if (!antlr::is_broken(rule)) result.push_back({reader_.span(rule->id()), value(rule->value())});
    }
    return result;
  }

  void add_stream(MovieParser::ItemContext* item) {
    using Kind = syntax::Setting::Kind;
    syntax::Stream stream{.id = reader_.span(item->id()), .is_damaged = !reader_.item_is_clean()};
    for (auto* rule : item->streamBlock()->streamItem()) {
      if (antlr::is_broken(rule)) continue;
      const Kind kind = rule->type != nullptr           ? Kind::type
                        : rule->interpolator != nullptr ? Kind::interpolator
                        : rule->watcher != nullptr      ? Kind::watcher
                                                        : Kind::name;
      const Span word = kind == Kind::name ? reader_.span(rule->STRING()) : reader_.span(rule->id());
      stream.settings.push_back({kind, reader_.span(rule->start), word, parameters(rule->parameters())});
    }
    movie_.streams.push_back(std::move(stream));
  }

  void add_keys(double time, MovieParser::TimeBlockContext* block) {
    for (auto* rule : block->key()) {
      if (antlr::is_broken(rule)) continue;
      movie_.keys.push_back({time, reader_.span(rule->id()), value(rule->value()), parameters(rule->parameters())});
      if (reader_.item_is_clean()) continue;
      const Span span = reader_.span(rule);
      const std::string_view rest = span.file->text().substr(span.end);
      const std::size_t next = rest.find_first_not_of(" \t");
      movie_.keys.back().is_cut_short = next != std::string_view::npos &&
                                        std::string_view(",-.0123456789").find(rest[next]) != std::string_view::npos;
    }
  }

  Diagnostics& diagnostics_;
  antlr::Reader<grammar::MovieLexer, MovieParser> reader_;
  syntax::Movie movie_;
};

}  // namespace

syntax::Movie parse(const SourceFile& file, ParseContext& context) { return Converter(file, context).convert(); }

Tokens lex(const SourceFile& file) { return antlr::lex<grammar::MovieLexer>(file.whole()); }

}  // namespace gfc::movie
