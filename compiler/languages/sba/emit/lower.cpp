#include "languages/sba/emit/lower.h"

#include <forward_list>
#include <stdexcept>

#include <gfc/timeline.h>

#include "languages/sbl/check/check.h"
#include "languages/sbl/syntax/parse.h"
#include "support/text.h"

namespace gfc::sba {
namespace {

namespace syntax = sbl::syntax;
using syntax::Expression;

/// A long script is cut into actions of this many steps, since LLVM's time grows faster than a function's length.
constexpr std::size_t steps_per_action = 32;

const SourceFile& macro_actions_source() {
  static const SourceFile source("macro_actions.sbl",
#include "macro_actions_sbl.inc"
  );
  return source;
}

/// The tree only views its names and texts, so these keep the ones that are made up.
using Texts = std::forward_list<std::string>;

Expression text(std::string_view value, Span span) {
  return {.kind = Expression::Kind::text, .span = span, .word = {value, span}};
}

Expression number(Expression::Kind kind, double value, Span span) {
  return {.kind = kind, .span = span, .number = value};
}

syntax::Statement call(std::string_view function, ThinList<Expression> arguments, Span span) {
  syntax::Statement statement{syntax::Statement::Kind::expression, span};
  statement.expressions.push_back(
      {.kind = Expression::Kind::call, .span = span, .word = {function, span}, .operands = std::move(arguments)});
  return statement;
}

Expression expression_for(const Parameter& parameter, const Argument& argument) {
  const std::string* word = argument.text();
  if (parameter.type == Type::sound) return number(Expression::Kind::boolean, word != nullptr ? 1 : 0, argument.span);
  if (const auto* value = std::get_if<double>(&argument.value))
    return number(Expression::Kind::real, *value, argument.span);
  if (parameter.type == Type::number) return {Expression::Kind::name, argument.span, {*word, argument.span}};
  return text(word != nullptr ? std::string_view(*word) : "", argument.span);
}

void add_step(const Step& step, syntax::Block& block, Texts& texts) {
  const Expression line = number(Expression::Kind::integer, step.name.start().line, step.name);
  block.push_back(call("begin", {text(step.action->name, step.name), line}, step.name));
  ThinList<Expression> arguments;
  for (std::size_t i = 0; i < step.arguments.size(); ++i) {
    const Parameter& parameter = step.action->parameters[i];
    const Argument& argument = step.arguments[i];
    if (const std::string* file = argument.text(); parameter.type == Type::sound && file != nullptr) {
      const std::string& asset = texts.emplace_front(runtime::sba::asset_name(*file));
      block.push_back(call("play", {text(*file, argument.span), text(asset, argument.span)}, argument.span));
    }
    arguments.push_back(expression_for(parameter, argument));
  }
  block.push_back(call(step.action->name, std::move(arguments), step.name));
}

syntax::Monster monster_for(const NamedScript& named, Texts& texts) {
  using Kind = syntax::Function::Kind;
  const std::vector<Step>& steps = named.script->steps;
  const Span start = named.script->source->whole().at_start();
  syntax::Monster monster;
  monster.name = {named.name, start};
  syntax::State state{{.kind = Kind::state, .name = {"script", start}, .body = syntax::Block(), .span = start}};
  state.is_start = state.is_final = true;
  state.body->push_back(call("enter", {}, start));
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Span span = steps[i].name;
    if (i % steps_per_action == 0 && i != 0) {
      const std::string& name = texts.emplace_front(formatted("from_line_{}", span.start().line));
      monster.functions.push_back({.kind = Kind::action, .name = {name, span}, .body = syntax::Block()});
      state.body->push_back(call(name, {}, span));
    }
    add_step(steps[i], i < steps_per_action ? *state.body : *monster.functions.back().body, texts);
  }
  monster.states.push_back(std::move(state));
  return monster;
}

/// The names that the checker needs too.
void add_constants(syntax::File& file) {
  const Span start = macro_actions_source().whole().at_start();
  const auto add = [&](std::string_view name, Expression value) {
    file.constants.push_back(
        {.keyword = {"const", start}, .name = {name, start}, .value = std::make_unique<Expression>(std::move(value))});
  };
  const auto add_list = [&](std::string_view name, std::span<const std::string_view> items, std::string_view prefix) {
    Expression list{Expression::Kind::array, start};
    for (const std::string_view item : items)
      list.operands.push_back(text(file.texts.emplace_front(formatted("{}{}", prefix, item)), start));
    add(name, std::move(list));
  };
  add_list("sounds_by_weight", sounds_by_weight(), "");
  add("sound_by_silly", text(sound_by_silly, start));
  add_list("emotions", emotions, "");
  add_list("emblems", emotions, emblem_prefix);
  for (const std::string_view burst : bursts)
    add(burst, text(file.texts.emplace_front(formatted("{}.wav", burst)), start));
}

}  // namespace

std::string c_name(std::string_view prefix, std::string_view name) {
  std::string result = formatted("{}_", prefix);
  for (const unsigned char c : name) {
    const bool is_plain = is_letter_or_digit(static_cast<char>(c));
    result += is_plain ? std::string(1, static_cast<char>(c)) : c < 0x80 ? "_" : formatted("{:02x}", c);
  }
  return result;
}

ir::Module lower(const std::vector<NamedScript>& scripts, const std::string& idler) {
  ParseContext context;
  sbl::Source program{sbl::parse(macro_actions_source(), context)};
  add_constants(program.syntax);
  std::vector<syntax::Monster>& monsters = program.syntax.monsters;
  syntax::Monster written_idler = std::move(monsters.at(0));
  written_idler.name.text = idler;
  monsters.clear();
  for (const NamedScript& script : scripts) monsters.push_back(monster_for(script, program.syntax.texts));
  if (!idler.empty()) monsters.push_back(std::move(written_idler));

  ir::Module module = sbl::check({&program, 1}, {runtime::sba::ticks_per_second, "sba_"}, context.diagnostics).whole;
  for (const Diagnostic& diagnostic : context.diagnostics.take()) {
    if (diagnostic.severity == Severity::error)
      throw std::logic_error("a bug in gfc's macro-actions: " + diagnostic.message);
  }
  module.is_cold = true;
  return module;
}

}  // namespace gfc::sba
