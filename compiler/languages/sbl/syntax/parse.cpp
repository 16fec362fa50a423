#include "languages/sbl/syntax/parse.h"

#include <charconv>
#include <ranges>

#include "languages/sbl/codes.h"
#include "languages/sbl/syntax/durations.h"
#include "languages/sbl/syntax/parse_advice.h"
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
      {{Parser::RuleItem, "`monster`, `fn`, `action`, `const`, `enum`, `struct`, `event`, `extern`, `use` or `test`"},
       {Parser::RuleMonsterBody, "`state`, `group`, `var`, `param`, `const`, `when`, `on`, `fn`, `action` or `}`"},
       {Parser::RuleGroupBody, "`state`, `group`, `when`, `on` or `}`"},
       {Parser::RuleField, "a field such as `amount: int`"},
       {Parser::RuleArgument, "a value"},
       {Parser::RuleBlock, "a statement or `}`"},
       {Parser::RuleArms, "an arm such as `1 => …`, or `}`"},
       {Parser::RuleEnd, "the end of the line"},
       {Parser::RuleName, "a name"},
       {Parser::RuleParameter, "a parameter"},
       {Parser::RuleType, "a type"},
       {Parser::RuleExpression, "a value"},
       {Parser::RuleArithmetic, "a value"}},
      {{Parser::NAME, "a name"},
       {Parser::STRING, "a string in quotes"},
       {Parser::EXPECT, "`expect`"},
       {Parser::ASSERT, "`assert`"},
       {Parser::IF_VALUE, "`if`"}},
      {Parser::RuleMember, Parser::RuleStatement, Parser::RuleArm},
      {Parser::RuleMonsterBody, Parser::RuleGroupBody, Parser::RuleBlock, Parser::RuleArms},
      {{"&&", "write `and`"},
       {"||", "write `or`"},
       {"!", "write `not`"},
       {"?", "write `if condition { a } else { b }`"},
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

/// In `send leader of squad.alarm(2)`, the command's last argument takes in the event. This takes it out again.
std::optional<syntax::Call> take_event(Expression& target) {
  if (target.is_parenthesised) return std::nullopt;
  if (auto* method = std::get_if<syntax::Method>(&target.form)) {
    syntax::Method whole = std::move(*method);
    target = std::move(*whole.receiver);
    return std::move(whole.call);
  }
  if (auto* access = std::get_if<syntax::Access>(&target.form); access != nullptr && !access->suffixes.back().index) {
    const Span event = access->suffixes.back().field;
    access->suffixes.pop_back();
    if (access->suffixes.empty()) target = Expression(std::move(*access->base));
    return syntax::Call{event};
  }
  auto* call = std::get_if<syntax::Call>(&target.form);
  auto* chain = std::get_if<syntax::Chain>(&target.form);
  auto* unary = std::get_if<syntax::Unary>(&target.form);
  Expression* last = call != nullptr && call->is_command() ? &call->arguments.back().value
                     : chain != nullptr                    ? &chain->links.back().operand
                     : unary != nullptr                    ? &*unary->operand
                                                           : nullptr;
  if (last == nullptr) return std::nullopt;
  std::optional<syntax::Call> event = take_event(*last);
  target.span.end = last->span.end;
  return event;
}

/// Makes the syntax tree from ANTLR's parse tree, one item at a time.
class Converter {
 public:
  Converter(Span text, ParseContext& context) : reader_(text, sbl_grammar(), context, settle_line_ends) {}

  syntax::File convert_file() {
    reader_.take_early({Parser::RuleMonsterBody, [this](antlr4::ParserRuleContext* body) {
                          add_members(static_cast<Parser::MonsterBodyContext*>(body)->member());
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
    if (item->use() != nullptr)
      file_.uses.push_back(span(item->use()->name(0)).through(span(item->use()->name().back())));
    if (item->variable() != nullptr) file_.strays.push_back(variable(item->variable()));
    if (item->structure() != nullptr) add_struct(item->structure());
    if (auto* rule = item->event()) file_.events.push_back(heading(Function::Kind::event, rule, rule->parameters()));
    if (item->test() != nullptr) add_test(item->test());
  }

  void add_struct(Parser::StructureContext* rule) {
    Function& declared = file_.structs.emplace_back(heading(Function::Kind::structure, rule, nullptr));
    for (auto* each : rule->field())
      declared.parameters.push_back({{}, span(each->name()), type(each->type()), boxed(each->expression())});
  }

  void add_extern(Parser::ExternalContext* rule) {
    if (rule->signature() != nullptr) {
      file_.functions.push_back(signature(rule->signature()));
      Function& declared = file_.functions.back();
      for (auto* mark : rule->marks)
        (span(mark).text() == "cancellable" ? declared.cancellable : declared.suspendable) = span(mark);
    } else if (rule->type() != nullptr) {
      file_.variables.push_back({span(rule->keyword), span(rule->name()), Box(type(rule->type()))});
    } else {
      file_.events.push_back(heading(Function::Kind::event, rule, rule->parameters()));
    }
  }

  void add_monster(Parser::MonsterContext* rule) {
    add_members(rule->monsterBody()->member());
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
    for (syntax::Group& each : monster.groups) mark(each.handlers);
    monster.states.shrink_to_fit();
  }

  void add_members(const auto& members, std::optional<std::size_t> group = {}) {
    for (Parser::MemberContext* member : members) {
      if (antlr::is_broken(member)) continue;
      syntax::Reactions& reactions = group ? static_cast<syntax::Reactions&>(monster_.groups[*group]) : monster_;
      if (member->guard() != nullptr) {
        reactions.guards.push_back(guard(member->guard()));
      } else if (member->handler() != nullptr) {
        reactions.handlers.push_back(handler(member->handler()));
      } else if (member->stateDeclaration() != nullptr) {
        monster_.states.emplace_back(state(member->stateDeclaration())).group = group;
      } else if (auto* inner = member->group()) {
        monster_.groups.push_back({{}, span(inner->name()), span(inner), group});
        add_members(inner->groupBody()->member(), monster_.groups.size() - 1);
      } else {
        if (group) monster_.strays.push_back(span(member->start));
        add_declaration(member);
      }
    }
  }

  void add_declaration(Parser::MemberContext* member) {
    if (member->constant() != nullptr) monster_.constants.push_back(variable(member->constant()));
    if (member->variable() != nullptr) monster_.variables.push_back(variable(member->variable()));
    if (member->monsterParameter() != nullptr) monster_.variables.push_back(variable(member->monsterParameter()));
    if (member->function() != nullptr) monster_.functions.push_back(function(member->function()));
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
    syntax::State result{heading(Function::Kind::state, rule, rule->parameters())};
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
    array.dimensions.push_back({expression(rule->expression()), rule->upTo != nullptr});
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
    if (rule->awaited != nullptr) return wait_for(rule);
    if (keyword == "defer") return syntax::Defer{block(rule->block(0))};
    if (keyword == "assert") return syntax::Assert{expression(first)};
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
      return syntax::Transition{keyword == "interrupt", {span(rule->name()), arguments(rule->arguments())}};
    if (keyword == "break" || keyword == "continue") return syntax::LoopExit{keyword == "break"};
    if (keyword == "stop") return syntax::Stop{};
    if (keyword == "return") return syntax::Return{boxed(first)};
    if (keyword == "send") return send(rule);
    return syntax::Expect{expression(first)};
  }

  syntax::WaitFor wait_for(Parser::StatementContext* rule) {
    syntax::WaitFor result{span(rule->name()), {}, rule->names() != nullptr};
    if (rule->names() == nullptr) return result;
    for (auto* name : rule->names()->name()) result.names.push_back(span(name));
    return result;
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
    if (rule->untargeted != nullptr) return {{}, {span(rule->untargeted), arguments(rule->arguments())}};
    if (!rule->label().empty()) {
      Expression target{span(rule->name()).through(span(rule->arithmetic().back())), command(rule)};
      std::optional<syntax::Call> event = take_event(target);
      if (!event) return {{}, {span(rule->name())}};
      return {Box(std::move(target)), std::move(*event)};
    }
    return {Box(with_suffixes(rule)), {span(rule->name()), arguments(rule->arguments())}};
  }

  Statement::Form choice(Parser::ChoiceContext* rule) {
    std::vector<syntax::Case> arms;
    Span gap = span(rule->arms()).at_start();
    const auto has_lost_arm = [&](Span next) {
      return !reader_.item_is_clean() && gap.end < next.begin &&
             gap.through(next).text().find("=>") != std::string_view::npos;
    };
    for (auto* arm : rule->arms()->arm()) {
      // With an arm missing, the rest could only be misjudged.
      if (antlr::is_broken(arm) || has_lost_arm(span(arm).at_start())) return syntax::Broken{};
      gap = span(arm).at_end();
      auto& [heads, body] = arms.emplace_back();
      for (auto* head : arm->expression()) heads.push_back(expression(head));
      if (arm->block() != nullptr) body = block(arm->block());
      if (arm->statement() != nullptr) body.statements.push_back(statement(arm->statement()));
    }
    if (has_lost_arm(span(rule->arms()).at_end())) return syntax::Broken{};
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
    if (rule->method != nullptr)
      return {span(rule), syntax::Method{Box(with_suffixes(rule)), {span(rule->method), arguments(rule->arguments())}}};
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
    if (rule->arguments() != nullptr)
      return {span(rule), syntax::Call{span(rule->name()), arguments(rule->arguments())}};
    if (rule->children.size() == 1) return {span(rule), syntax::Name{span(rule)}};
    if (rule->expression() != nullptr) return {span(rule), expression(rule->expression()).form, true};
    if (rule->selection() != nullptr) return {span(rule), selection(rule->selection())};
    if (rule->spawn != nullptr) {
      syntax::Spawn spawn{span(rule->kind)};
      for (auto* each : rule->setting())
        spawn.settings.push_back({{}, expression(each->expression()), span(each->name())});
      return {span(rule), std::move(spawn)};
    }
    if (rule->name() != nullptr) return {span(rule), command(rule)};
    syntax::Array array;
    if (rule->expressions() == nullptr) return {span(rule), std::move(array)};
    for (auto* element : rule->expressions()->expression()) array.elements.push_back(expression(element));
    return {span(rule), std::move(array)};
  }

  syntax::Call command(auto* rule) {
    syntax::Call result{span(rule->name())};
    const std::vector<Parser::ArithmeticContext*> values = rule->arithmetic();
    for (auto* label : rule->label())
      result.arguments.push_back({span(label), expression(values[result.arguments.size()])});
    return result;
  }

  syntax::Conditional selection(Parser::SelectionContext* rule) {
    syntax::Conditional result;
    const std::vector<Parser::ExpressionContext*> conditions = rule->expression();
    for (Parser::OutcomeContext* each : rule->outcome()) {
      if (const std::size_t arm = result.parts.size() / 2; arm < conditions.size())
        result.parts.push_back(expression(conditions[arm]));
      result.parts.push_back(each->selection() != nullptr
                                 ? Expression{span(each->selection()), selection(each->selection())}
                                 : expression(each->expression()));
    }
    return result;
  }

  /// The rule may be absent.
  std::vector<syntax::Argument> arguments(Parser::ArgumentsContext* rule) {
    std::vector<syntax::Argument> all;
    if (rule == nullptr) return all;
    const auto given = rule->argument();
    all.reserve(given.size());
    for (auto* each : given)
      all.push_back({{}, expression(each->expression()), each->name() != nullptr ? span(each->name()) : Span()});
    return all;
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
  const std::size_t earlier = context.diagnostics.count();
  syntax::File file = Converter(source.whole(), context).convert_file();
  if (context.diagnostics.count() == earlier) return file;
  for (Diagnostic& each : context.diagnostics.take()) {
    const bool is_new = context.diagnostics.count() >= earlier;
    if (is_new && each.code == &codes::sbl::syntax && !context.diagnostics.is_flooded()) improve_syntax_error(each);
    context.diagnostics.add(std::move(each));
  }
  return file;
}

std::optional<Diagnostic> first_mistake_in(Span text) {
  ParseContext context;
  Converter(text, context).convert_expression();
  std::vector<Diagnostic> mistakes = context.diagnostics.take();
  return mistakes.empty() ? std::nullopt : std::optional(std::move(mistakes.front()));
}

std::optional<syntax::Expression> parse_expression(Span text) {
  ParseContext context;
  std::optional<syntax::Expression> parsed = Converter(text, context).convert_expression();
  return context.diagnostics.error_count() == 0 ? std::move(parsed) : std::nullopt;
}

Tokens lex(const SourceFile& file) { return antlr::lex<grammar::SblLexer>(file.whole()); }

}  // namespace gfc::sbl
