#include <ranges>

#include "languages/scene/codes.h"
#include "languages/scene/syntax/parse.h"
#include "support/text.h"
#include "syntax/antlr_reader.h"
#include "syntax/antlr_tokens.h"

#include <SheepLexer.h>
#include <SheepParser.h>

namespace gfc::scene {
namespace {

using grammar::SheepParser;
using runtime::sheep::Op;

class ConditionConverter {
 public:
  ConditionConverter(Span text, ParseContext& context)
      : diagnostics_(context.diagnostics), reader_(text, sheep_grammar(), context) {}

  std::vector<syntax::Step> convert() {
    const std::size_t errors_before = diagnostics_.error_count();
    reader_.for_each(&SheepParser::condition, [this](SheepParser::ConditionContext* rule) {
      if (!antlr::is_broken(rule)) add(rule->expression());
    });
    if (diagnostics_.error_count() != errors_before) steps_.clear();
    return std::move(steps_);
  }

 private:
  static const antlr::Grammar& sheep_grammar() {
    static const antlr::Grammar grammar{
        codes::sif::syntax,
        {{SheepParser::RuleCondition, "a condition"}, {SheepParser::RuleExpression, "a call, a number or a string"}},
        {{antlr4::Token::EOF, "an operator or the end of the condition"}},
        {},
        {},
        {{"=", "a comparison is `==`"},
         {"&", "write `&&`"},
         {"and", "write `&&`"},
         {"|", "write `||`"},
         {"or", "write `||`"},
         {"'", "a string goes in double quotes"}}};
    return grammar;
  }

  void add(SheepParser::ExpressionContext* rule) {
    static const std::map<std::string_view, Op> binary{
        {"*", Op::multiply},          {"/", Op::divide},     {"%", Op::remainder},      {"+", Op::add},
        {"-", Op::subtract},          {"<", Op::less},       {"<=", Op::less_or_equal}, {">", Op::greater},
        {">=", Op::greater_or_equal}, {"==", Op::equal},     {"!=", Op::not_equal},     {"<>", Op::not_equal},
        {"&&", Op::logical_and},      {"||", Op::logical_or}};
    const auto chain = antlr::left_spine(rule);
    if (chain.front()->operand() != nullptr) {
      add(chain.front()->operand());
    } else {
      add(chain.front()->right);
      const Span op = reader_.span(chain.front()->op);
      steps_.push_back({{op.text() == "!" ? Op::logical_not : Op::negate}, op});
    }
    for (auto* link : chain | std::views::drop(1)) {
      add(link->right);
      steps_.push_back({{binary.at(reader_.span(link->op).text())}, reader_.span(link->op)});
    }
  }

  void add(SheepParser::OperandContext* rule) {
    if (rule->inner != nullptr) return add(rule->inner);
    const Span token = reader_.span(rule->start);
    if (rule->NAME() != nullptr && rule->open == nullptr) {
      const std::string right = open_calls_ > 0 ? quote(token.text()) : formatted("{}()", token.text());
      diagnostics_
          .report(codes::sif::syntax, token, "Sheep has no bare names: {}",
                  open_calls_ > 0 ? "a string goes in double quotes" : "a call has parentheses")
          .fix(formatted("write `{}`", excerpt(right)), token, right);
    } else if (rule->NAME() != nullptr) {
      ++open_calls_;
      for (auto* argument : rule->arguments) add(argument);
      --open_calls_;
      steps_.push_back({{Op::call, static_cast<double>(rule->arguments.size()), std::string(token.text())}, token});
    } else if (rule->STRING() != nullptr) {
      steps_.push_back({{Op::text, 0, unquote(token.text())}, token});
    } else {
      const double number = parse_number(token.text()).value_or(std::numeric_limits<double>::max());
      steps_.push_back({{rule->INT() != nullptr ? Op::integer : Op::real, number}, token});
    }
  }

  Diagnostics& diagnostics_;
  antlr::Reader<grammar::SheepLexer, SheepParser> reader_;
  int open_calls_ = 0;
  std::vector<syntax::Step> steps_;
};

}  // namespace

std::vector<syntax::Step> parse_condition(Span text, ParseContext& context) {
  return ConditionConverter(text, context).convert();
}

Tokens lex_condition(Span text) { return antlr::lex<grammar::SheepLexer>(text); }

Tokens lex_into_braces(const SourceFile& file) {
  Tokens tokens;
  for (const Token& token : lex(file)) {
    if (token.text().starts_with('{')) {
      std::ranges::copy(lex_condition(token.span), std::back_inserter(tokens));
    } else {
      tokens.push_back(token);
    }
  }
  return tokens;
}

}  // namespace gfc::scene
