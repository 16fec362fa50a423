#include "languages/sbl/check/expressions.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

#include "core/decimal_comma.h"
#include "languages/sbl/check/calls.h"
#include "languages/sbl/check/monsters.h"
#include "languages/sbl/check/operators.h"
#include "languages/sbl/check/tests.h"
#include "languages/sbl/codes.h"
#include "languages/sbl/syntax/durations.h"
#include "support/limits.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

using ir::Op;
using Kind = syntax::Expression::Kind;

/// Room for a few operators at each level of brackets.
constexpr std::size_t deepest_expression = 4 * limits::nesting + 8;

}  // namespace

Value Expressions::any(const syntax::Expression& expression, std::optional<Type> hint) {
  if (program_.depth == deepest_expression) {
    body_.report(codes::nested_too_deep, expression.span, "this is nested deeper than the limit of {} levels",
                 limits::nesting);
    return std::nullopt;
  }
  ++program_.depth;
  const Value result = dispatch(expression, hint);
  --program_.depth;
  return result;
}

Value Expressions::value(const syntax::Expression& expression, std::optional<Type> wanted) {
  const Value result = any(expression, wanted);
  if (result && result->type == Type::none) {
    body_.report(codes::sbl::wrong_type, expression.span, "`{}` gives no value", excerpt(expression.word.text));
    return std::nullopt;
  }
  return wanted ? convert(body_, result, *wanted, expression.span) : result;
}

Value Expressions::constant(const syntax::Expression& expression, std::optional<Type> wanted, std::string_view what) {
  const Value result = value(expression, wanted);
  if (!result || result->is_constant()) return result;
  body_.report(codes::sbl::not_constant, expression.span,
               "{} must be known before the monster runs, and this cannot be worked out", what);
  return std::nullopt;
}

Value Expressions::dispatch(const syntax::Expression& expression, std::optional<Type> hint) {
  switch (expression.kind) {
    case Kind::name:
    case Kind::access: return read(locate(expression));
    case Kind::call:
    case Kind::command: return lower_call(body_, expression);
    case Kind::array: return array(expression, hint);
    case Kind::spawn: return lower_spawn(body_, expression);
    case Kind::chain: return chain(expression, expression.operands.size());
    case Kind::unary: {
      const syntax::Expression& operand = expression.operands.front();
      if (expression.word.text == "-" && operand.kind == Kind::integer && operand.number > 0)
        return literal(operand, true);
      return apply_unary(body_, expression.word, value(operand));
    }
    default: return literal(expression, false);
  }
}

Value Expressions::literal(const syntax::Expression& expression, bool is_negated) {
  if (expression.kind == Kind::boolean) return Operand::boolean(expression.number != 0);
  if (expression.kind == Kind::text)
    return Operand::constant(Type::text, program_.module.types.add_text(std::string(expression.word.text)));
  if (expression.kind == Kind::real) {
    const auto number = static_cast<float>(expression.number);
    if (std::isfinite(number)) return Operand::real(number);
    body_.report(codes::sbl::out_of_range, expression.span, "this is too large for a float");
    return std::nullopt;
  }
  const double number = expression.kind == Kind::duration ? ticks_in(expression.number, program_.options.tick_rate)
                        : is_negated                      ? -expression.number
                                                          : expression.number;
  if (number >= INT32_MIN && number <= INT32_MAX) return Operand::integer(static_cast<std::int32_t>(number));
  body_.report(codes::sbl::out_of_range, expression.span, "this is beyond an int, which runs from {} to {}", INT32_MIN,
               INT32_MAX);
  return std::nullopt;
}

Value Expressions::array(const syntax::Expression& expression, std::optional<Type> hint) {
  warn_of_decimal_commas(body_, expression);
  std::optional<Type> element;
  if (hint && program_.module.types.is_array(*hint)) element = program_.module.types[*hint].element;
  std::vector<Operand> elements;
  for (const syntax::Expression& operand : expression.operands) {
    const Value next = value(operand, element);
    if (!next) return next;
    elements.push_back(*next);
  }
  const bool has_real = std::ranges::count(elements, Type::real, &Operand::type) != 0;
  const Type common = has_real && is_number(elements.front().type) ? Type::real : elements.front().type;
  for (std::size_t i = 0; i < elements.size(); ++i) {
    const Value converted = convert(body_, elements[i], common, expression.operands[i].span);
    if (!converted) return converted;
    elements[i] = *converted;
  }
  const auto type = program_.array_of(common, std::ssize(elements), expression.span);
  return type ? Value(out_.aggregate(*type, std::move(elements))) : std::nullopt;
}

Value Expressions::chain(const syntax::Expression& expression, std::size_t count) {
  Value result = value(expression.operands.front());
  for (std::size_t i = 0; i + 1 < count; ++i) {
    const syntax::Word& op = expression.marks[i];
    const syntax::Expression& right = expression.operands[i + 1];
    if (result && i > 0 && is_comparison(op.text) && is_comparison(expression.marks[i - 1].text)) {
      body_.report(codes::sbl::syntax, op.span, "comparisons do not chain; join two of them with `and`");
      return std::nullopt;
    }
    if (op.text == "and" || op.text == "or") {
      const Span left = expression.operands.front().span.through(expression.operands[i].span);
      result = short_circuit(op, convert(body_, result, Type::boolean, left), right);
    } else {
      result = apply_binary(body_, op, result, value(right));
    }
  }
  return result;
}

Value Expressions::short_circuit(const syntax::Word& op, Value left, const syntax::Expression& right) {
  const bool is_and = op.text == "and";
  const Operand first = left.value_or(Operand::boolean(is_and));
  const Operand result = out_.local({Type::boolean});
  const auto undecided = out_.label(), after = out_.label();
  out_.store({result}, first);
  out_.branch(first, is_and ? undecided : after, is_and ? after : undecided);
  out_.begin(undecided);
  const Value second = value(right, Type::boolean);
  if (second) out_.store({result}, *second);
  out_.begin(after);
  if (!left || !second) return std::nullopt;
  if (!first.is_constant()) return result;
  return first == Operand::boolean(is_and) ? *second : first;
}

Value Expressions::read(const std::optional<Location>& location) {
  if (!location) return std::nullopt;
  const Operand& root = location->place.root;
  const bool is_mutable = location->symbol && location->symbol->is_mutable;
  // Only another branch of a race could change a local during an expression. Elsewhere an array is spared its copy.
  const bool is_stable = !is_mutable || (body_.branch_depth == 0 && program_.module.types.is_array(root.type));
  if (location->place.path.empty() && root.is_local() && is_stable) return root;
  return out_.load(location->place);
}

std::optional<Expressions::Location> Expressions::locate(const syntax::Expression& expression) {
  if (expression.kind == Kind::name) return locate_name(expression.word);
  const auto located = [](const Value& result) { return result ? std::optional(Location{{*result}}) : std::nullopt; };
  if (expression.kind != Kind::access) return located(value(expression));

  const syntax::Expression& head = expression.operands.front();
  std::span suffixes = std::span(expression.operands).subspan(1);
  const bool may_be_type = head.kind == Kind::name && body_.find(head.word.text).item == nullptr;
  const NamedType* type =
      may_be_type ? program_.choose(body_.site.file->find_type(head.word.text), head.word) : nullptr;
  std::optional<Location> location;
  if (type != nullptr && suffixes.front().kind == Kind::member) {
    location = located(enum_member(*type, suffixes.front().word));
    suffixes = suffixes.subspan(1);
  } else {
    location = locate(head);
  }
  for (const syntax::Expression& suffix : suffixes) {
    if (!location || !step_into(*location, suffix)) return std::nullopt;
  }
  if (location) out_.at(expression.span);
  return location;
}

bool Expressions::step_into(Location& location, const syntax::Expression& suffix) {
  const Type type = program_.module.type_of(location.place);
  if (suffix.kind == Kind::member) {
    const std::string_view member = suffix.word.text;
    program_.observer.seek_field(type, suffix.word);
    if (program_.handles.contains(type)) {
      const std::optional<Location> inside = locate_member(body_, *read(location), suffix.word);
      if (inside) location = *inside;
      return inside.has_value();
    }
    if (type == Type::vector && (member == "x" || member == "y")) {
      location.place.path.push_back(Operand::integer(member == "x" ? 0 : 1));
      return true;
    }
    body_.report(codes::sbl::wrong_type, suffix.word.span, "{} has no `.{}`{}", program_.describe(type),
                 excerpt(member), type == Type::vector ? ", only `.x` and `.y`" : "");
    return false;
  }
  if (!program_.module.types.is_array(type)) {
    body_.report(codes::sbl::wrong_type, suffix.span, "only an array can be indexed, not {}", program_.describe(type));
    return false;
  }
  const Value index = value(suffix, Type::integer);
  if (!index) return false;
  out_.at(suffix.span);
  out_.check(out_.compute(Op::less_unsigned, {*index, Operand::integer(program_.module.types[type].length)}),
             ir::TrapReason::bad_index);
  location.place.path.push_back(*index);
  return true;
}

Value Expressions::enum_member(const NamedType& type, const syntax::Word& member) {
  program_.observer.seek_member(type, member);
  if (const auto found = type.members.find(member.text); found != type.members.end())
    return Operand::constant(type.type, found->second);
  if (type.monster == nullptr || !type.monster->lacks_parent)
    body_.report_unknown(program_.name_of(type.type), member, program_.diagnostics.candidates(type.members));
  return std::nullopt;
}

std::optional<Expressions::Location> Expressions::locate_name(const syntax::Word& name) {
  out_.at(name.span);
  if (Symbol* symbol = program_.choose(body_.find(name.text), name)) return locate_symbol(*symbol, name.span);
  const Value builtin = builtin_value(name);
  return builtin ? std::optional(Location{{*builtin}}) : std::nullopt;
}

std::optional<Expressions::Location> Expressions::locate_symbol(Symbol& symbol, Span use) {
  program_.warnings.note_use(symbol.original().name);
  if (symbol.kind != Symbol::Kind::constant && !is_ready(symbol, use)) return std::nullopt;
  Value root = symbol.kind == Symbol::Kind::constant ? program_.value_of(symbol, use) : symbol.value;
  if (!root) return std::nullopt;
  if (symbol.kind == Symbol::Kind::host_value) root = out_.call(Op::call_extern, symbol.getter, {}, root->type);
  Location location{{*root}, symbol};
  if (body_.test() == nullptr || root->kind != Operand::Kind::field) return location;
  const bool is_the_tests = symbol.site.owner != nullptr;
  if (body_.kind != Body::Kind::test) {
    if (is_the_tests) location.place.owner = Operand::constant(Type::entity, Test::entity);
  } else if (!is_the_tests) {
    body_.report(codes::sbl::misplaced, use, "each monster has its own `{0}`; say whose, as in `guard.{0}`",
                 symbol.name.text);
    return std::nullopt;
  }
  return location;
}

bool Expressions::is_ready(Symbol& variable, Span use) {
  const bool is_the_hosts = variable.site.file != nullptr && variable.site.owner == nullptr;
  // One that replaces a parent's has its turn early, and may need what stands above it in its own monster.
  const Symbol* current = body_.initialising;
  if (current != nullptr && variable.site.layer == current->site.layer && variable.declaration < current->declaration)
    initialise_variable(body_, variable);
  if (body_.kind != Body::Kind::constant && variable.progress == Symbol::Progress::done &&
      (!is_the_hosts || body_.kind != Body::Kind::initialiser)) {
    return true;
  }
  const std::string_view rule = body_.kind == Body::Kind::constant
                                    ? "only constants can be used here"
                                    : "a variable starts from constants, `id`, `random` and the variables above it";
  body_.report(codes::sbl::not_constant, use, "`{}` has no value yet: {}", variable.name.text, rule)
      .relate(variable.name.span, "it is declared here");
  return false;
}

/// For `calm` where `Mood.calm` is meant, and for `flee` in a test.
bool Expressions::report_bare_member(const syntax::Word& name) {
  if (!program_.diagnostics.may_search() || program_.may_also_declare(name.text, body_.site)) return false;
  std::set<std::string> meant;
  for (const FileScope* file : body_.site.file->visible()) {
    program_.diagnostics.note_search(file->types.size());
    for (const auto& [type_name, type] : file->types) {
      if (type->members.contains(name.text) && (type->monster == nullptr || body_.test() != nullptr))
        meant.insert(formatted("{}.{}", type_name, name.text));
    }
  }
  if (meant.empty()) return false;
  body_
      .report(codes::sbl::unknown_name, name.span, "there is no name `{}`; did you mean `{}`?", excerpt(name.text),
              excerpt(*meant.begin()))
      .guess(formatted("write `{}`", *meant.begin()), name.span, *meant.begin());
  return true;
}

Value Expressions::builtin_value(const syntax::Word& name) {
  const ir::Module& module = program_.module;
  program_.observer.seek_value(body_, name);
  if (const ir::Monster* monster = body_.monster()) {
    const auto& states = body_.site.owner->states.members;
    if (const auto state = states.find(name.text); state != states.end()) {
      return Operand::constant(monster->state_type, state->second);
    }
    if (name.text == "state") return out_.convert(out_.load({module.field(ir::builtin::state)}), monster->state_type);
  }
  if (name.text == "none") return Operand::constant(Type::entity, 0);
  if (name.text == "id") return out_.load({module.field(ir::builtin::id)});
  if (name.text == "self") return out_.load({module.field(ir::builtin::entity)});
  if (name.text == "tick") return out_.load({module.field(ir::builtin::ticks)});

  if (name.text == "state") {
    body_.report(codes::sbl::misplaced, name.span, "only a monster has a `state`");
  } else if (const auto usage = usage_of(body_, name.text)) {
    body_.report(codes::sbl::wrong_arguments, name.span, "`{}` is a function, called as `{}`", name.text, *usage);
  } else {
    std::vector<std::string> names = body_.visible_values();
    names.insert(names.end(), {"none", "id", "self", "tick", "state", "true", "false", "wait", "break", "continue",
                               "return", "stop"});
    std::ranges::move(program_.type_names(body_.site), std::back_inserter(names));
    if (!report_bare_member(name)) body_.report_unknown("name", name, names);
  }
  return std::nullopt;
}

void warn_of_decimal_commas(Body& body, const syntax::Expression& list) {
  for (std::size_t i = 1; i < list.operands.size(); ++i)
    warn_of_decimal_comma(list.operands[i - 1].span, list.operands[i].span, body.program.diagnostics);
}

}  // namespace gfc::sbl
