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

/// Makes the syntax tree from ANTLR's parse tree, one item at a time.
class Converter {
 public:
  Converter(Span text, ParseContext& context) : reader_(text, sbl_grammar(), context, settle_line_ends) {}

  syntax::File convert_file() {
    reader_.take_early({Parser::RuleMonsterBody, [this](antlr4::ParserRuleContext* body) {
                          add_members(static_cast<Parser::MonsterBodyContext*>(body));
                        }});
    reader_.for_each(&Parser::item, [this](Parser::ItemContext* item) {
      if (!antlr::is_broken(item)) add_item(item);
      monster_ = {};
    });
    file_.abandoned = reader_.abandoned();
    return std::move(file_);
  }

  std::optional<Expression> convert_expression() {
    std::optional<Expression> found;
    reader_.for_each(&Parser::statement, [&](Parser::StatementContext* rule) {
      Statement parsed = statement(rule);
      if (auto* value = std::get_if<Expression>(&parsed.form)) found = std::move(*value);
    });
    return found;
  }

 private:
  Span span(auto* token_or_rule) const { return reader_.span(token_or_rule); }

  void add_item(Parser::ItemContext* item) {
    if (item->constant() != nullptr) file_.constants.push_back(variable(item->constant()));
    if (item->function() != nullptr) file_.functions.push_back(function(item->function()));
    if (item->external() != nullptr) add_extern(item->external());
    if (item->monster() != nullptr) add_monster(item->monster());
    if (auto* rule = item->enumeration()) {
      syntax::Enum& declared = file_.enums.emplace_back(syntax::Enum{span(rule->name(0))});
      for (auto* member : rule->members) declared.members.push_back(span(member));
    }
    if (item->use() != nullptr) file_.uses.push_back(span(item->use()->name()));
    if (item->test() != nullptr) add_test(item->test());
  }

  void add_extern(Parser::ExternalContext* rule) {
    if (rule->signature() != nullptr) {
      file_.functions.push_back(signature(rule->signature()));
      if (rule->cancellable != nullptr) file_.functions.back().cancellable = span(rule->cancellable);
    } else if (rule->type() != nullptr) {
      file_.variables.push_back({span(rule->keyword), span(rule->name()), Box(type(rule->type()))});
    } else {
      file_.events.push_back(heading(Function::Kind::event, rule, rule->parameters()));
    }
  }

  void add_monster(Parser::MonsterContext* rule) {
    add_members(rule->monsterBody());
    syntax::Monster& monster = file_.monsters.emplace_back(std::move(monster_));
    monster.name = span(rule->self);
    monster.extent = monster.name.through(span(rule->stop));
    if (rule->parentName != nullptr) monster.parent = span(rule->parentName);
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
      if (member->constant() != nullptr) monster_.constants.push_back(variable(member->constant()));
      if (member->variable() != nullptr) monster_.variables.push_back(variable(member->variable()));
      if (member->function() != nullptr) monster_.functions.push_back(function(member->function()));
      if (member->guard() != nullptr) monster_.guards.push_back(guard(member->guard()));
      if (member->stateDeclaration() != nullptr) monster_.states.push_back(state(member->stateDeclaration()));
      if (member->handler() != nullptr) monster_.handlers.push_back(handler(member->handler()));
    }
  }

  void add_test(Parser::TestContext* rule) {
    const Span name = span(rule->STRING());
    syntax::Test& test = file_.tests.emplace_back(syntax::Test{unquote(name.text(), "nt"), name});
    test.body.span = span(rule->block());
    for (auto* each : rule->block()->statement()) {
      if (!antlr::is_broken(each) && each->function() != nullptr) {
        test.functions.push_back(function(each->function()));
      } else {
        test.body.statements.push_back(statement(each));
      }
    }
  }

  syntax::State state(Parser::StateDeclarationContext* rule) {
    syntax::State result{heading(Function::Kind::state, rule, nullptr)};
    for (auto* mark : rule->marks) (span(mark).text() == "start" ? result.is_start : result.is_final) = true;
    std::vector<Statement>& body = result.body.emplace(syntax::Block{span(rule->block())}).statements;
    const auto statements = rule->block()->statement();
    body.reserve(statements.size());
    for (auto* each : statements) {
      if (antlr::is_broken(each)) continue;
      if (each->handler() != nullptr) {
        result.handlers.push_back(handler(each->handler()));
      } else if (each->guard() != nullptr && body.empty()) {
        result.guards.push_back(guard(each->guard()));
      } else {
        body.push_back(statement(each));
      }
    }
    return result;
  }

  syntax::Guard guard(Parser::GuardContext* rule) {
    return {span(rule->start).through(span(rule->expression())),
            {expression(rule->expression()), block(rule->block())}};
  }

  syntax::Variable variable(auto* rule) {
    syntax::Variable result{span(rule->start), span(rule->name()), {}, boxed(rule->expression())};
    if (rule->type() != nullptr) result.type = Box(type(rule->type()));
    return result;
  }

  syntax::Type type(Parser::TypeContext* rule) {
    if (rule->name() != nullptr) return {span(rule->name())};
    syntax::Type array = type(rule->type());
    array.lengths.push_back(expression(rule->expression()));
    return array;
  }

  Function heading(Function::Kind kind, auto* rule, Parser::ParametersContext* parameters) {
    Function result{
        .kind = kind, .start = span(rule->start), .name = span(rule->name()), .is_damaged = !reader_.item_is_clean()};
    if (parameters == nullptr) return result;
    const auto rules = parameters->parameter();
    result.parameters.reserve(rules.size());
    for (auto* each : rules) {
      result.parameters.push_back({each->label() != nullptr ? span(each->label()) : Span(), span(each->name()),
                                   type(each->type()), boxed(each->expression())});
    }
    return result;
  }

  Function signature(Parser::SignatureContext* rule) {
    const bool is_action = span(rule->keyword).text() == "action";
    Function result = heading(is_action ? Function::Kind::action : Function::Kind::function, rule, rule->parameters());
    if (rule->type() != nullptr) result.result = Box(type(rule->type()));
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
    syntax::Block result{span(rule)};
    const auto rules = rule->statement();
    result.statements.reserve(rules.size());
    for (auto* each : rules) result.statements.push_back(statement(each));
    return result;
  }

  Statement statement(Parser::StatementContext* rule) { return {span(rule->start), statement_form(rule)}; }

  Statement::Form statement_form(Parser::StatementContext* rule) {
    if (antlr::is_broken(rule)) return syntax::Broken{};
    if (rule->keyword != nullptr) return keyword_statement(rule, span(rule->keyword).text());
    if (rule->assignment != nullptr)
      return syntax::Assignment{boxed(rule->expression(0)), span(rule->assignment), boxed(rule->expression(1))};
    if (auto* value = rule->expression(0)) return expression(value);
    if (rule->variable() != nullptr) return variable(rule->variable());
    if (rule->conditional() != nullptr) return conditional(rule->conditional());
    if (rule->choice() != nullptr) return choice(rule->choice());
    return syntax::Misplaced{};
  }

  Statement::Form keyword_statement(Parser::StatementContext* rule, std::string_view keyword) {
    Parser::ExpressionContext* first = rule->expression(0);
    if (rule->UNTIL() != nullptr) return syntax::WaitUntil{expression(first)};
    if (keyword == "wait") return syntax::Wait{boxed(first)};
    if (keyword == "while" || keyword == "loop") return syntax::While{boxed(first), block(rule->block(0))};
    if (keyword == "repeat") return syntax::Repeat{boxed(first), block(rule->block(0))};
    if (keyword == "for")
      return syntax::For{span(rule->name()), boxed(first), boxed(rule->expression(1)), block(rule->block(0))};
    if (keyword == "race" || keyword == "together") {
      syntax::Fork fork{keyword == "race"};
      for (auto* branch : rule->block()) fork.branches.push_back(block(branch));
      return fork;
    }
    if (keyword == "goto" || keyword == "interrupt")
      return syntax::Transition{keyword == "interrupt", span(rule->name())};
    if (keyword == "break" || keyword == "continue") return syntax::LoopExit{keyword == "break"};
    if (keyword == "stop") return syntax::Stop{};
    if (keyword == "return") return syntax::Return{boxed(first)};
    if (keyword == "send") return send(rule);
    return syntax::Expect{expression(first)};
  }

  syntax::If conditional(Parser::ConditionalContext* rule) {
    syntax::If result;
    const std::vector<Parser::BlockContext*> blocks = rule->block();
    for (auto* condition : rule->expression())
      result.arms.push_back({expression(condition), block(blocks[result.arms.size()])});
    if (blocks.size() > result.arms.size()) result.otherwise = Box(block(blocks.back()));
    return result;
  }

  syntax::Send send(Parser::StatementContext* rule) {
    if (rule->untargeted != nullptr) return {{}, {span(rule->untargeted), positional(rule->expressions())}};
    return {Box(with_suffixes(rule)), {span(rule->name()), positional(rule->expressions())}};
  }

  Statement::Form choice(Parser::ChoiceContext* rule) {
    std::vector<syntax::Arm> arms;
    for (auto* arm : rule->arms()->arm()) {
      // With an arm missing, the rest could only be misjudged.
      if (antlr::is_broken(arm)) return syntax::Broken{};
      syntax::Block& body = arms.emplace_back(syntax::Arm{expression(arm->expression())}).body;
      if (arm->block() != nullptr) body = block(arm->block());
      if (arm->statement() != nullptr) body.statements.push_back(statement(arm->statement()));
    }
    if (rule->expression() == nullptr) return syntax::Choose{std::move(arms)};
    return syntax::Match{boxed(rule->expression()), std::move(arms)};
  }

  /// Empty for a rule that is absent.
  template <typename Rule>
  Box<Expression> boxed(Rule* rule) {
    return rule != nullptr ? Box<Expression>(expression(rule)) : Box<Expression>();
  }

  /// For either of the two left-recursive rules.
  template <typename Rule>
  Expression expression(Rule* rule) {
    if (rule->op == nullptr) return operand(rule);
    if (rule->left == nullptr) return {span(rule), syntax::Unary{span(rule->op), boxed(rule->right)}};
    const std::vector<Rule*> spine = antlr::left_spine(rule);
    syntax::Chain chain{boxed(spine.front())};
    chain.links.reserve(spine.size() - 1);
    for (Rule* link : spine | std::views::drop(1)) chain.links.push_back({span(link->op), expression(link->right)});
    return {span(rule), std::move(chain)};
  }

  Expression operand(Parser::ExpressionContext* rule) { return expression(rule->arithmetic()); }

  Expression operand(Parser::ArithmeticContext* rule) {
    return rule->children.size() == 1 ? primary(rule->primary()) : with_suffixes(rule);
  }

  Expression with_suffixes(auto* rule) {
    const std::vector<Parser::SuffixContext*> suffixes = rule->suffix();
    if (suffixes.empty()) return primary(rule->primary());
    syntax::Access access{Box(primary(rule->primary()))};
    for (auto* suffix : suffixes)
      access.suffixes.push_back(
          {suffix->name() != nullptr ? span(suffix->name()) : Span(), boxed(suffix->expression())});
    return {span(rule->primary()).through(span(suffixes.back())), std::move(access)};
  }

  Expression primary(Parser::PrimaryContext* rule) {
    if (rule->literal != nullptr) return literal(rule->literal);
    if (rule->call != nullptr) return {span(rule), syntax::Call{span(rule->name()), positional(rule->expressions())}};
    if (rule->children.size() == 1) return {span(rule), syntax::Name{span(rule)}};
    if (rule->expression() != nullptr) return {span(rule), expression(rule->expression()).form, true};
    if (rule->spawn != nullptr) {
      syntax::Spawn spawn{span(rule->NAME())};
      for (auto* each : rule->setting()) spawn.settings.push_back({span(each->name()), expression(each->expression())});
      return {span(rule), std::move(spawn)};
    }
    if (rule->name() != nullptr) {
      syntax::Call command{span(rule->name())};
      const std::vector<Parser::ArithmeticContext*> values = rule->arithmetic();
      for (auto* label : rule->label())
        command.arguments.push_back({span(label), expression(values[command.arguments.size()])});
      return {span(rule), std::move(command)};
    }
    syntax::Array array;
    for (auto* element : rule->expressions()->expression()) array.elements.push_back(expression(element));
    return {span(rule), std::move(array)};
  }

  /// The rule may be absent.
  std::vector<syntax::Argument> positional(Parser::ExpressionsContext* rule) {
    std::vector<syntax::Argument> arguments;
    if (rule == nullptr) return arguments;
    const auto values = rule->expression();
    arguments.reserve(values.size());
    for (auto* value : values) arguments.push_back({{}, expression(value)});
    return arguments;
  }

  Expression literal(const antlr4::Token* token) {
    using enum syntax::Literal::Kind;
    const Span place = span(token);
    const std::string_view spelling = place.text();
    switch (token->getType()) {
      case Parser::INT: return {place, syntax::Literal{integer, number_in(spelling)}};
      case Parser::FLOAT: return {place, syntax::Literal{real, number_in(spelling)}};
      case Parser::STRING: return {place, syntax::Text{unquote(spelling, "nt")}};
      case Parser::DURATION: return {place, syntax::Literal{duration, seconds_in(spelling)}};
      default: return {place, syntax::Literal{boolean, spelling == "true" ? 1.0 : 0.0}};
    }
  }

  antlr::Reader<grammar::SblLexer, Parser> reader_;
  syntax::File file_;
  /// The one that is being parsed.
  syntax::Monster monster_;
};

}  // namespace

syntax::File parse(const SourceFile& source, ParseContext& context) {
  return Converter(source.whole(), context).convert_file();
}

std::optional<syntax::Expression> parse_expression(Span text) {
  ParseContext context;
  std::optional<syntax::Expression> parsed = Converter(text, context).convert_expression();
  return context.diagnostics.error_count() == 0 ? std::move(parsed) : std::nullopt;
}

Tokens lex(const SourceFile& file) { return antlr::lex<grammar::SblLexer>(file.whole()); }

}  // namespace gfc::sbl
