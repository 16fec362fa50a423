#include "agree/code_writer.h"

#include "support/examples.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::test {
namespace {

CodeWriter::Context deferred(const CodeWriter::Context& around) {
  return {.variables = around.variables, .is_in_monster = around.is_in_monster, .can_return = false};
}

}  // namespace

std::string_view CodeWriter::pick(const Patterns& patterns) {
  const Patterns kept = usable(patterns, dialect_);
  return kept[below(kept.size())];
}

std::string CodeWriter::fresh_name() { return formatted("n{}", ++names_); }

char CodeWriter::any_type() { return types_of(dialect_)[below(types_of(dialect_).size())]; }

std::string CodeWriter::fill(std::string_view pattern, const Context& context, int depth) {
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i)
    text += pattern[i] == '$' ? expression(pattern[++i], context, depth) : std::string(1, pattern[i]);
  return text;
}

const CodeWriter::Variable* CodeWriter::any_variable(const Context& context, const auto& fits) {
  const Variable* chosen = nullptr;
  std::uint32_t seen = 0;
  for (const Variable& variable : context.variables) chosen = fits(variable) && one_in(++seen) ? &variable : chosen;
  return chosen;
}

bool CodeWriter::can_call(const Function& function, const Context& context) {
  return (context.can_wait || !function.can_wait) && (context.can_change_state || !function.can_change_state);
}

std::string CodeWriter::call_of(const Function& function, const Context& context, int depth) {
  return fill(function.calls[below(function.calls.size())], context, depth);
}

std::string CodeWriter::arguments(std::string_view types, const Context& context) {
  std::vector<std::string> values;
  for (const char type : types) values.push_back(expression(type, context, 1));
  return formatted("({})", joined(values, ", "));
}

std::string CodeWriter::expression(char type, const Context& context, int depth) {
  const TypeForms& forms = forms_of(type);
  if (depth <= 0 || one_in(4)) {
    const Variable* variable = any_variable(context, [&](const Variable& each) { return each.type == type; });
    if (variable != nullptr && !one_in(4)) return variable->name;
    return type == 'h' && one_in(2) ? "(target as Kin)" : std::string(pick(forms.constants));
  }
  for (const Function& function : functions_) {
    if (function.result == type && can_call(function, context) && one_in(4))
      return call_of(function, context, depth - 1);
  }
  if (!forms.hazards.empty() && one_in(60)) return fill(pick(forms.hazards), context, depth - 1);
  if (!forms.waits.empty() && context.can_wait && one_in(10)) return fill(pick(forms.waits), context, depth - 1);
  if (one_in(15)) return fill(replaced("(if $b { $# } else { $# })", "#", std::string(1, type)), context, depth - 1);
  if (type == 'b' && one_in(6)) return fill(formatted("(${0} == ${0})", any_type()), context, depth - 1);
  if (type == 'b' && context.is_in_monster && one_in(12))
    return std::string(pick({"(state == s0)", "(state != s2)", "(state in outer)", "(state in inner)"}));
  return fill(pick(forms.compounds), context, depth - 1);
}

std::string CodeWriter::change_of_state(const Context& context, bool is_certain) {
  if (one_in(40)) return "stop";
  const bool is_interrupt = context.can_interrupt && one_in(2);
  const std::uint32_t state = below(!is_interrupt && one_in(5) ? state_count : state_count - 1);
  // Without a wait, most would only go round until they trap.
  const bool waits = context.can_wait && (is_certain ? dialect_ == Dialect::discrete || !one_in(30) : one_in(2));
  const std::string& types = state_parameters_[state];
  return formatted("{}{} s{}{}", waits ? "wait; " : "", is_interrupt ? "interrupt" : "goto", state,
                   types.empty() || (state == 0 && one_in(3)) ? "" : arguments(types, context));
}

std::string CodeWriter::statements(Context& context, int depth) {
  const std::size_t outside = context.variables.size();
  std::string text;
  for (std::uint32_t count = 1 + below(depth > 0 ? 3 : 2); count > 0; --count) text += statement(context, depth) + '\n';
  // Otherwise most locals would never be read.
  return context.variables.size() > outside ? formatted("{}print({})\n", text, context.variables[outside].name) : text;
}

std::string CodeWriter::block(Context context, int depth) {
  std::string text = "{\n";
  if (one_in(6)) text += defer(context, 0) + '\n';
  text += statements(context, depth - 1);
  return text + (one_in(context.can_break ? 3 : 8) ? exit(context) + '\n' : "") + '}';
}

std::string CodeWriter::defer(const Context& context, int depth) {
  Context inside = deferred(context);
  const std::string body = one_in(4)    ? formatted("print({})", context.variables.back().name)
                           : one_in(12) ? "assert chance(0.7)"
                                        : statement(inside, depth);
  if (one_in(5)) return formatted("defer {{\n{}\n}}", body);
  return formatted("let {0} = owe()\ndefer {{\nrepay({0})\n{1}\n}}", fresh_name(), body);
}

std::string CodeWriter::statement(Context& context, int depth) {
  if (one_in(10)) return defer(context, depth > 0 && one_in(3) ? 1 : 0);
  if (depth > 0 && !one_in(3)) return compound(context, depth);
  if (context.can_wait && below(5) < 2) return pause(context);
  switch (below(9)) {
    case 0:
    case 1: return declaration(context);
    case 2: return fill(formatted("print(${}, ${}, $i)", any_type(), any_type()), context, 1);
    case 3: return send(context);
    case 4: return call(context);
    case 5: return exit(context);
    default: return assignment(context);
  }
}

std::string CodeWriter::pause(Context& context) {
  if (!one_in(4)) {
    return fill(pick({"wait", "wait $i & 3", "wait 2", "wait until chance(0.3) or $b", "walk to $v", "play($t, $f)",
                      "rest($i)", "jog($i)", "hum($i)", "print(ask($i))"}),
                context, 1);
  }
  const std::vector<EventForm> events = events_of(dialect_);
  const EventForm event = events[below(events.size())];
  if (event.types.empty() || one_in(4)) return formatted("wait for {}", event.name);
  std::vector<std::string> names;
  for (const char type : event.types)
    names.push_back(one_in(5) ? "_" : context.variables.emplace_back(Variable{fresh_name(), type}).name);
  const std::string wait = formatted("wait for {}({})", event.name, joined(names, ", "));
  return names[0] == "_" ? wait : formatted("{}\nprint({})", wait, names[0]);
}

std::string CodeWriter::declaration(Context& context) {
  const Variable variable{fresh_name(), any_type(), !one_in(3)};
  const std::string rest = variable.is_mutable && one_in(6) ? formatted(": {}", forms_of(variable.type).name)
                                                            : " = " + expression(variable.type, context, 2);
  context.variables.push_back(variable);
  return formatted("{} {}{}", variable.is_mutable ? "var" : "let", variable.name, rest);
}

std::string CodeWriter::send(const Context& context) {
  const std::vector<EventForm> events = events_of(dialect_);
  const EventForm event = events[below(events.size())];
  const std::string_view target = pick({"self", "target"});
  return formatted("send {}.{}{}", target, event.name, arguments(event.types, context));
}

std::string CodeWriter::call(const Context& context) {
  const Function* function = functions_.empty() ? nullptr : &functions_[below(functions_.size())];
  if (function != nullptr && can_call(*function, context)) return call_of(*function, context, 1);
  return fill(pick({"print()", "seen[$m] += $i", "peer($h).tally += $i", "assert chance(0.9) or $b"}), context, 1);
}

std::string CodeWriter::exit(const Context& context) {
  const std::string condition = fill(pick({"if chance(0.3) and $b { ", "if chance(0.3) { "}), context, 1);
  if (context.can_break && !one_in(3)) return condition + (one_in(2) ? "break }" : "continue }");
  if (context.can_change_state && (one_in(2) || !context.can_return))
    return condition + change_of_state(context, false) + " }";
  if (!context.can_return) return "print(tick)";
  return condition + "return " + (context.result != 0 ? expression(context.result, context, 1) : "") + " }";
}

std::string CodeWriter::assignment(const Context& context) {
  return change(*any_variable(context, [](const Variable& each) { return each.is_mutable; }), context);
}

std::string CodeWriter::result(const Context& context) {
  const std::string value = expression(context.result, context, 2);
  if (!one_in(3)) return "return " + value;
  const Variable variable{fresh_name(), context.result, true};
  return formatted("var {0} = {1}\ndefer {{ {2} }}\nreturn {0}", variable.name, value,
                   change(variable, deferred(context)));
}

std::string CodeWriter::change(const Variable& variable, const Context& context) {
  const Patterns& changes = forms_of(variable.type).changes;
  if (one_in(3) || changes.empty()) return variable.name + " = " + expression(variable.type, context, 2);
  return fill(replaced(std::string(pick(changes)), "#", variable.name), context, 2);
}

std::string CodeWriter::loop_heading(Context& inside) {
  inside.can_break = true;
  if (one_in(2)) return std::string(pick({"repeat $i & 3 @", "while chance(0.6) @", "repeat 2 @"}));
  if (dialect_ != Dialect::discrete && one_in(90)) return "loop @";
  // The type of the elements, and then what they are taken from.
  const std::string_view source = pick({"i($i & 1)..($i & 3)", "i0..2", "i$l", "i$a", "S$L", "f$Q", "e$E"});
  const Variable& element = inside.variables.emplace_back(Variable{fresh_name(), source[0]});
  return formatted("for {} in {} @", element.name, source.substr(1));
}

std::string CodeWriter::compound(const Context& context, int depth) {
  Context inside = context;
  std::string pattern;
  if (context.can_wait && one_in(3)) {
    inside.can_break = inside.can_return = false;
    pattern = pick({"race @ or @", "together @ and @", "race @ or @ or { wait 3 }"});
  } else if (one_in(3)) {
    pattern = loop_heading(inside);
  } else {
    pattern = pick({"if $b @", "if $b @ else @", "if $b @ else if $b @", "match $i & 3 { 0 => @; 2 => @; _ => { } }",
                    "match $i & 7 { 1, 2, 7 => @; _ => { } }", "match $m { Mood.angry, Mood.calm => @; _ => @ }",
                    "match $m { Mood.calm => @; Mood.wary => { }; Mood.angry => @ }", "choose { $f => @; 2 => @ }"});
  }
  std::string text;
  for (std::size_t at = 0, next = 0; at < pattern.size(); at = next + 1) {
    next = std::min(pattern.find('@', at), pattern.size());
    text += fill(std::string_view(pattern).substr(at, next - at), context, 1);
    if (next < pattern.size()) text += block(inside, depth);
  }
  return text;
}

}  // namespace gfc::test
