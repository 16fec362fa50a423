#include "sba/lower.h"

#include <deque>
#include <stdexcept>

#include <gfc/timeline.h>

#include "base/text.h"
#include "sbl/check.h"
#include "sbl/parse.h"

namespace gfc::sba {
namespace {

namespace syntax = sbl::syntax;
using syntax::Expression;

/// A long script is cut into actions of this many steps, since LLVM's time grows faster than a function's length.
constexpr std::size_t steps_per_action = 32;
/// Stands for the name of a character, which a script on its own does not have.
constexpr std::string_view character_prefix = "xxx_";

const SourceFile& macro_actions_source() {
  static const SourceFile source("macro_actions.sbl",
#include "macro_actions_sbl.inc"
  );
  return source;
}

std::string c_name_for(const Path& path) {
  std::string name = "script_";
  for (const unsigned char c : path.stem().string()) {
    const bool is_plain = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    name += is_plain ? std::string(1, static_cast<char>(c)) : c < 0x80 ? "_" : formatted("{:02x}", c);
  }
  return name;
}

Expression text(std::string value, Span span) {
  return {.kind = Expression::Kind::text, .span = span, .text = std::move(value)};
}

Expression number(Expression::Kind kind, double value, Span span) {
  return {.kind = kind, .span = span, .number = value};
}

syntax::Statement call(std::string_view function, std::vector<Expression> arguments, Span span) {
  syntax::Statement statement{syntax::Statement::Kind::expression, span};
  statement.expressions.push_back(
      {.kind = Expression::Kind::call, .span = span, .word = {function, span}, .operands = std::move(arguments)});
  return statement;
}

Expression expression_for(const Parameter& parameter, const Argument& argument) {
  const auto* word = std::get_if<std::string>(&argument.value);
  if (parameter.type == Type::sound) return number(Expression::Kind::boolean, word != nullptr ? 1 : 0, argument.span);
  if (const auto* value = std::get_if<double>(&argument.value))
    return number(Expression::Kind::real, *value, argument.span);
  if (parameter.type == Type::number) return {Expression::Kind::name, argument.span, {*word, argument.span}};
  return text(word != nullptr ? *word : "", argument.span);
}

void add_sound(const std::string& file, Span span, syntax::Block& block) {
  constexpr std::string_view extension = ".wav";
  std::string stem = lower_case(file);
  if (stem.ends_with(extension)) stem.resize(stem.size() - extension.size());
  if (!stem.starts_with(character_prefix)) block.push_back(call("play", {text(file, span), text(stem, span)}, span));
}

void add_step(const Step& step, syntax::Block& block) {
  const Expression line = number(Expression::Kind::integer, step.name.start().line, step.name);
  block.push_back(call("begin", {text(std::string(step.action->name), step.name), line}, step.name));
  std::vector<Expression> arguments;
  for (std::size_t i = 0; i < step.arguments.size(); ++i) {
    const Parameter& parameter = step.action->parameters[i];
    const auto* file = std::get_if<std::string>(&step.arguments[i].value);
    if (parameter.type == Type::sound && file != nullptr) add_sound(*file, step.arguments[i].span, block);
    arguments.push_back(expression_for(parameter, step.arguments[i]));
  }
  block.push_back(call(step.action->name, std::move(arguments), step.name));
}

}  // namespace

ir::Module lower(const Script& script, const SourceFile& source) {
  ParseContext context;
  sbl::Source program{sbl::parse(macro_actions_source(), context)};
  // The tree only views its names.
  std::deque<std::string> names{c_name_for(source.path())};
  const Span start = source.whole().at_start();
  syntax::Monster& puppet = program.syntax.monsters.at(0);
  puppet.name = {names.front(), start};

  using Kind = syntax::Function::Kind;
  syntax::State state{{.kind = Kind::state, .name = {"script", start}, .body = syntax::Block(), .span = start}};
  state.is_start = state.is_final = true;
  for (std::size_t i = 0; i < script.size(); ++i) {
    const Span span = script[i].name;
    if (i % steps_per_action == 0) {
      const std::string& name = names.emplace_back(formatted("from_line_{}", span.start().line));
      puppet.functions.push_back({.kind = Kind::action, .name = {name, span}, .body = syntax::Block()});
      state.body->push_back(call(name, {}, span));
    }
    add_step(script[i], *puppet.functions.back().body);
  }
  puppet.states.push_back(std::move(state));

  ir::Module module = sbl::check({&program, 1}, {runtime::sba::ticks_per_second, "sba_"}, context.diagnostics).whole;
  if (context.diagnostics.error_count() != 0) {
    throw std::logic_error("a bug in gfc's macro-actions: " + context.diagnostics.take().front().message);
  }
  return module;
}

}  // namespace gfc::sba
