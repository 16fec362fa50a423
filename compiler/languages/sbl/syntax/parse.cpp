#include "languages/sbl/syntax/parse.h"

#include <charconv>
#include <ranges>

#include "languages/sbl/codes.h"
#include "languages/sbl/syntax/durations.h"
#include "languages/sbl/syntax/parse_line_ends.h"
#include "support/text.h"
#include "syntax/antlr_reader.h"
#include "syntax/antlr_tokens.h"

#include <SblLexer.h>
#include <SblParser.h>

namespace gfc::sbl {
namespace {

using Parser = grammar::SblParser;
using syntax::Expression;
using syntax::Function;
using syntax::Statement;

const antlr::Grammar& sbl_grammar() {
  static const antlr::Grammar grammar{
      codes::sbl::syntax,
      {{Parser::RuleItem, "`monster`, `fn`, `action`, `const`, `enum`, `extern`, `use` or `test`"},
       {Parser::RuleMonsterBody, "`state`, `var`, `const`, `when`, `on`, `fn`, `action` or `}`"},
       {Parser::RuleBlock, "a statement or `}`"},
       {Parser::RuleArms, "an arm such as `1 => …`, or `}`"},
       {Parser::RuleEnd, "the end of the line"},
       {Parser::RuleName, "a name"},
       {Parser::RuleParameter, "a parameter"},
       {Parser::RuleType, "a type"},
       {Parser::RuleExpression, "a value"},
       {Parser::RuleArithmetic, "a value"}},
      {{Parser::NAME, "a name"}, {Parser::STRING, "a string in quotes"}, {Parser::EXPECT, "`expect`"}},
      {Parser::RuleMember, Parser::RuleStatement, Parser::RuleArm},
      {Parser::RuleMonsterBody, Parser::RuleBlock, Parser::RuleArms},
      {{"&&", "write `and`"},
       {"||", "write `or`"},
       {"!", "write `not`"},
       {"++", "write `+= 1`"},
       {"'", "a text is in double quotes"},
       {"#", "a comment starts with `//`"}}};
  return grammar;
}

/// A number too large to hold becomes one that is too large for the checker.
double number_in(std::string_view text) {
  constexpr double too_large = std::numeric_limits<double>::max();
  if (!text.starts_with("0x") && !text.starts_with("0X")) return parse_number(text).value_or(too_large);
  std::uint32_t bits = 0;
  const char* const first = std::to_address(text.begin());
  const bool fits = std::from_chars(first + 2, first + text.size(), bits, 16).ec == std::errc();
  return fits ? static_cast<std::int32_t>(bits) : too_large;
}

class Converter {
 public:
  Converter(const SourceFile& source, ParseContext& context)
      : reader_(source.whole(), sbl_grammar(), context, settle_line_ends) {}

  syntax::File convert() {
    reader_.take_early({Parser::RuleMonsterBody, [this](antlr4::ParserRuleContext* body) {
                          add_members(static_cast<Parser::MonsterBodyContext*>(body));
                        }});
    reader_.for_each(&Parser::item, [this](Parser::ItemContext* item) {
      if (!antlr::is_broken(item)) add_item(item);
      monster_ = {};
      if (item->monster() == nullptr) measure(item);
    });
    file_.abandoned = reader_.abandoned();
    return std::move(file_);
  }

 private:
  syntax::Word word(const auto* token_or_rule) const {
    const Span span = reader_.span(token_or_rule);
    return {span.text(), span};
  }

  void measure(const antlr::Rule* declaration) {
    file_.longest_declaration = std::max(file_.longest_declaration, reader_.span(declaration).text().size());
  }

  void add_item(Parser::ItemContext* item) {
    if (item->constant() != nullptr) file_.constants.push_back(variable(item->constant()));
    if (item->function() != nullptr) file_.functions.push_back(function(item->function()));
    if (item->external() != nullptr) add_extern(item->external());
    if (item->monster() != nullptr) add_monster(item->monster());
    if (auto* rule = item->enumeration()) {
      syntax::Enum& declared = file_.enums.emplace_back(syntax::Enum{word(rule->name(0))});
      for (auto* member : rule->members) declared.members.push_back(word(member));
    }
    if (item->use() != nullptr) file_.uses.push_back(word(item->use()->name()));
    if (item->test() != nullptr) add_test(item->test());
  }

  void add_extern(Parser::ExternalContext* rule) {
    if (rule->signature() != nullptr) {
      file_.functions.push_back(signature(rule->signature()));
      if (rule->cancellable != nullptr) file_.functions.back().cancellable = reader_.span(rule->cancellable);
    } else if (rule->type() != nullptr) {
      file_.variables.push_back({word(rule->keyword), word(rule->name()), type(rule->type())});
    } else {
      file_.events.push_back(heading(Function::Kind::event, rule, rule->parameters()));
    }
  }

  void add_monster(Parser::MonsterContext* rule) {
    add_members(rule->monsterBody());
    syntax::Monster& monster = file_.monsters.emplace_back(std::move(monster_));
    monster.name = word(rule->self);
    if (rule->parentName != nullptr) monster.parent = word(rule->parentName);
    monster.is_damaged = !reader_.item_is_clean();
    // Members that were taken early could not know.
    const auto mark = [&](auto& functions) {
      for (Function& each : functions) each.is_damaged = monster.is_damaged;
    };
    mark(monster.functions);
    mark(monster.handlers);
    mark(monster.states);
    for (syntax::State& each : monster.states) mark(each.handlers);
    monster.states.shrink_to_fit();
  }

  void add_members(Parser::MonsterBodyContext* body) {
    for (auto* member : body->member()) {
      if (antlr::is_broken(member)) continue;
      measure(member);
      if (member->constant() != nullptr) monster_.constants.push_back(variable(member->constant()));
      if (member->variable() != nullptr) monster_.variables.push_back(variable(member->variable()));
      if (member->function() != nullptr) monster_.functions.push_back(function(member->function()));
      if (member->guard() != nullptr) monster_.guards.push_back(compound(Statement::Kind::guard, member->guard()));
      if (member->stateDeclaration() != nullptr) monster_.states.push_back(state(member->stateDeclaration()));
      if (member->handler() != nullptr) monster_.handlers.push_back(handler(member->handler()));
    }
  }

  void add_test(Parser::TestContext* rule) {
    const Span name = reader_.span(rule->STRING());
    syntax::Test& test = file_.tests.emplace_back(syntax::Test{unquote(name.text(), "nt"), name});
    for (auto* each : rule->block()->statement()) {
      if (!antlr::is_broken(each) && each->function() != nullptr) {
        test.functions.push_back(function(each->function()));
      } else {
        test.body.push_back(statement(each));
      }
    }
  }

  syntax::State state(Parser::StateDeclarationContext* rule) {
    syntax::State result{heading(Function::Kind::state, rule, nullptr)};
    for (auto* mark : rule->marks) (word(mark).text == "start" ? result.is_start : result.is_final) = true;
    syntax::Block& body = result.body.emplace();
    const auto statements = rule->block()->statement();
    body.reserve(statements.size());
    for (auto* each : statements) {
      if (antlr::is_broken(each)) continue;
      if (each->handler() != nullptr) {
        result.handlers.push_back(handler(each->handler()));
      } else {
        (each->guard() != nullptr && body.empty() ? result.guards : body).push_back(statement(each));
      }
    }
    return result;
  }

  syntax::Variable variable(auto* rule) {
    syntax::Variable result{word(rule->start), word(rule->name())};
    if (rule->type() != nullptr) result.type = type(rule->type());
    if (rule->expression() != nullptr) result.value = std::make_unique<Expression>(expression(rule->expression()));
    return result;
  }

  syntax::Type type(Parser::TypeContext* rule) {
    if (rule->name() != nullptr) return {word(rule->name())};
    syntax::Type array = type(rule->type());
    array.lengths.push_back(expression(rule->expression()));
    return array;
  }

  Function heading(Function::Kind kind, auto* rule, Parser::ParametersContext* parameters) {
    Function result{.kind = kind,
                    .name = word(rule->name()),
                    .is_damaged = !reader_.item_is_clean(),
                    .span = reader_.span(rule->start)};
    if (parameters == nullptr) return result;
    for (auto* parameter : parameters->parameter()) {
      result.parameters.push_back(variable(parameter));
      if (parameter->label() == nullptr) result.parameters.back().keyword = {};
    }
    return result;
  }

  Function signature(Parser::SignatureContext* rule) {
    const bool is_action = word(rule->keyword).text == "action";
    Function result = heading(is_action ? Function::Kind::action : Function::Kind::function, rule, rule->parameters());
    if (rule->type() != nullptr) result.result = type(rule->type());
    return result;
  }

  Function function(Parser::FunctionContext* rule) {
    Function result = signature(rule->signature());
    result.body = block(rule->block());
    return result;
  }

  Function handler(Parser::HandlerContext* rule) {
    Function result = heading(Function::Kind::handler, rule, rule->parameters());
    result.ignores_arguments = rule->parameters() == nullptr;
    result.body = block(rule->block());
    return result;
  }

  syntax::Block block(Parser::BlockContext* rule) {
    syntax::Block statements;
    const auto rules = rule->statement();
    statements.reserve(rules.size());
    for (auto* each : rules) statements.push_back(statement(each));
    return statements;
  }

  /// A statement with the expressions and blocks that are the rule's own children.
  Statement compound(Statement::Kind kind, antlr::Rule* rule) {
    Statement result{kind, reader_.span(rule->start)};
    result.expressions = expressions(rule);
    for (auto* each : rule->getRuleContexts<Parser::BlockContext>()) result.blocks.push_back(block(each));
    return result;
  }

  Statement statement(Parser::StatementContext* rule) {
    using enum Statement::Kind;
    static const std::map<std::string_view, Statement::Kind> by_keyword{
        {"while", while_},        {"loop", loop},         {"repeat", repeat}, {"for", for_},
        {"race", race},           {"together", together}, {"wait", wait},     {"goto", goto_},
        {"interrupt", interrupt}, {"stop", stop},         {"break", break_},  {"continue", continue_},
        {"return", return_},      {"expect", expect}};
    const Span start = reader_.span(rule->start);
    if (antlr::is_broken(rule)) return {broken, start};
    if (rule->handler() != nullptr || rule->function() != nullptr) return {declaration, start, word(rule->start)};
    if (rule->primary() != nullptr || rule->untargeted != nullptr) return this->send(rule);
    if (rule->variable() != nullptr)
      return {.kind = variable,
              .span = start,
              .variable = std::make_unique<syntax::Variable>(this->variable(rule->variable()))};
    if (rule->guard() != nullptr) return compound(guard, rule->guard());
    if (rule->conditional() != nullptr) return compound(if_, rule->conditional());
    if (rule->choice() != nullptr) return choice(rule->choice());

    Statement result = compound(rule->keyword != nullptr ? by_keyword.at(start.text()) : expression, rule);
    if (rule->UNTIL() != nullptr) result.kind = wait_until;
    if (rule->name() != nullptr) result.word = word(rule->name());
    if (rule->assignment != nullptr) {
      result.kind = assignment;
      result.word = word(rule->assignment);
    }
    return result;
  }

  Statement send(Parser::StatementContext* rule) {
    Statement result{Statement::Kind::send, reader_.span(rule->start)};
    if (rule->untargeted == nullptr) result.expressions.push_back(with_suffixes(rule));
    const syntax::Word event = rule->untargeted != nullptr ? word(rule->untargeted) : word(rule->name());
    result.expressions.push_back({.kind = Expression::Kind::call,
                                  .span = event.span,
                                  .word = event,
                                  .operands = expressions(rule->expressions())});
    return result;
  }

  Statement choice(Parser::ChoiceContext* rule) {
    Statement result = compound(rule->expression() != nullptr ? Statement::Kind::match : Statement::Kind::choose, rule);
    for (auto* arm : rule->arms()->arm()) {
      // With an arm missing, the rest could only be misjudged.
      if (antlr::is_broken(arm)) return {Statement::Kind::broken, result.span};
      result.expressions.push_back(expression(arm->expression()));
      result.blocks.push_back({});
      syntax::Block& body = result.blocks.back();
      if (arm->block() != nullptr) body = block(arm->block());
      if (arm->statement() != nullptr) body.push_back(statement(arm->statement()));
    }
    return result;
  }

  /// For either of the two left-recursive rules.
  template <typename Rule>
  Expression expression(Rule* rule) {
    if (rule->left == nullptr) return rule->op == nullptr ? operand(rule) : unary(rule);
    const std::vector<Rule*> spine = antlr::left_spine(rule);
    Expression chain{Expression::Kind::chain, reader_.span(rule)};
    chain.operands.reserve(spine.size());
    chain.operands.push_back(expression(spine.front()));
    for (Rule* link : spine | std::views::drop(1)) {
      chain.marks.push_back(word(link->op));
      chain.operands.push_back(expression(link->right));
    }
    return chain;
  }

  Expression unary(auto* rule) {
    Expression result{Expression::Kind::unary, reader_.span(rule), word(rule->op)};
    result.operands.push_back(expression(rule->right));
    return result;
  }

  Expression operand(Parser::ExpressionContext* rule) { return expression(rule->arithmetic()); }

  Expression operand(Parser::ArithmeticContext* rule) {
    return rule->children.size() == 1 ? primary(rule->primary()) : with_suffixes(rule);
  }

  Expression with_suffixes(auto* rule) {
    const std::vector<Parser::SuffixContext*> suffixes = rule->suffix();
    if (suffixes.empty()) return primary(rule->primary());
    Expression access{Expression::Kind::access, reader_.span(rule->primary()).through(reader_.span(suffixes.back()))};
    access.operands.push_back(primary(rule->primary()));
    for (auto* suffix : suffixes) {
      access.operands.push_back(suffix->name() == nullptr
                                    ? expression(suffix->expression())
                                    : Expression{Expression::Kind::member, reader_.span(suffix), word(suffix->name())});
    }
    return access;
  }

  Expression primary(Parser::PrimaryContext* rule) {
    using enum Expression::Kind;
    if (rule->literal != nullptr) return literal(rule->literal);
    if (rule->expression() != nullptr) {
      Expression inner = expression(rule->expression());
      inner.span = reader_.span(rule);
      inner.is_parenthesised = true;
      return inner;
    }
    Expression result{array, reader_.span(rule)};
    if (rule->name() != nullptr) {
      result.kind = rule->call != nullptr ? call : rule->children.size() > 1 ? command : name;
      result.word = word(rule->name());
    }
    for (auto* label : rule->label()) result.marks.push_back(word(label));
    for (auto* argument : rule->arithmetic()) result.operands.push_back(expression(argument));
    if (rule->expressions() != nullptr) result.operands = expressions(rule->expressions());
    if (rule->spawn == nullptr) return result;
    result.kind = spawn;
    result.word = word(rule->NAME()->getSymbol());
    for (auto* setting : rule->setting()) {
      result.marks.push_back(word(setting->name()));
      result.operands.push_back(expression(setting->expression()));
    }
    return result;
  }

  /// Those that are the children of a rule, which may be absent.
  ThinList<Expression> expressions(antlr::Rule* rule) {
    ThinList<Expression> all;
    if (rule == nullptr) return all;
    const auto rules = rule->getRuleContexts<Parser::ExpressionContext>();
    all.reserve(rules.size());
    for (auto* each : rules) all.push_back(expression(each));
    return all;
  }

  Expression literal(const antlr4::Token* token) {
    using enum Expression::Kind;
    const auto [spelling, span] = word(token);
    switch (token->getType()) {
      case Parser::INT: return {integer, span, {}, number_in(spelling)};
      case Parser::FLOAT: return {real, span, {}, number_in(spelling)};
      case Parser::STRING: return {text, span, {file_.texts.emplace_front(unquote(spelling, "nt")), span}};
      case Parser::DURATION: return {duration, span, {}, seconds_in(spelling)};
      default: return {boolean, span, {}, spelling == "true" ? 1.0 : 0.0};
    }
  }

  antlr::Reader<grammar::SblLexer, Parser> reader_;
  syntax::File file_;
  /// The one that is being parsed.
  syntax::Monster monster_;
};

}  // namespace

syntax::File parse(const SourceFile& source, ParseContext& context) { return Converter(source, context).convert(); }

Tokens lex(const SourceFile& file) { return antlr::lex<grammar::SblLexer>(file.whole()); }

}  // namespace gfc::sbl
