#include "scene/parse.h"

#include <ranges>

#include <SheepLexer.h>
#include <SheepParser.h>
#include <SifLexer.h>
#include <SifParser.h>

#include "base/antlr_reader.h"
#include "base/text.h"
#include "scene/codes.h"

namespace gfc::scene {
namespace {

using grammar::SheepParser;
using grammar::SifParser;
using runtime::sheep::Op;

class ConditionConverter {
 public:
  ConditionConverter(Span text, ParseContext& context) : reader_(text, sheep_grammar(), context) {}

  std::vector<syntax::Step> convert() {
    reader_.for_each(&SheepParser::condition, [this](SheepParser::ConditionContext* rule) {
      if (!antlr::is_broken(rule)) add(rule->expression());
    });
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
    if (rule->NAME() != nullptr) {
      for (auto* argument : rule->arguments) add(argument);
      steps_.push_back({{Op::call, static_cast<double>(rule->arguments.size()), std::string(token.text())}, token});
    } else if (rule->STRING() != nullptr) {
      steps_.push_back({{Op::text, 0, unquote(token.text())}, token});
    } else {
      const double number = parse_number(token.text()).value_or(std::numeric_limits<double>::max());
      steps_.push_back({{rule->INT() != nullptr ? Op::integer : Op::real, number}, token});
    }
  }

  antlr::Reader<grammar::SheepLexer, SheepParser> reader_;
  std::vector<syntax::Step> steps_;
};

class Converter {
 public:
  Converter(const SourceFile& file, ParseContext& context)
      : context_(context), reader_(file.whole(), sif_grammar(), context) {}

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
        right = formatted("[{}={{{}}}]", section.name->text(), inner);
      }
      is_malformed = !is_closed || is_empty;
      expected_children += 2;
    }
    if (is_malformed || rule->children.size() != expected_children || !whole.text().ends_with(']')) {
      context_.diagnostics.report(codes::sif::malformed_header, whole, "this header is read as `{}`", excerpt(right))
          .fix(formatted("write `{}`", excerpt(right)), whole, right);
    }
  }

  void add_line(SifParser::EntryContext* rule) {
    syntax::Line line;
    for (auto* item : rule->item()) {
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

std::vector<syntax::Step> parse_condition(Span text, ParseContext& context) {
  return ConditionConverter(text, context).convert();
}

}  // namespace gfc::scene
