#include "languages/sbl/check/advice.h"

#include "languages/sbl/syntax/spellings.h"
#include "languages/sbl/typed/builtins.h"

namespace gfc::sbl {
namespace {

using Translations = std::map<std::string_view, std::string_view>;

/// An empty translation is for a mathematical function that has no short one.
const Translations& foreign_functions() {
  static const Translations table{
      {"acosh", ""},
      {"acot", ""},
      {"asec", ""},
      {"asinh", ""},
      {"atan", "atan2(x, 1)"},
      {"atanh", ""},
      {"cbrt", "pow(x, 1.0 / 3)"},
      {"cosh", "(exp(x) + exp(-x)) / 2"},
      {"cot", "1 / tan(x)"},
      {"coth", ""},
      {"csc", "1 / sin(x)"},
      {"erf", ""},
      {"exp10", "pow(10, x)"},
      {"exp2", "pow(2, x)"},
      {"expm1", "exp(x) - 1"},
      {"fmod", "x % y"},
      {"frexp", ""},
      {"hypot", "length(vec(x, y))"},
      {"isqrt", "int(sqrt(x))"},
      {"ldexp", ""},
      {"length2", "dot(v, v)"},
      {"lg", "log(x) / log(10)"},
      {"ln", "log(x)"},
      {"log10", "log(x) / log(10)"},
      {"log1p", "log(1 + x)"},
      {"log2", "log(x) / log(2)"},
      {"logb", ""},
      {"mix", "lerp(a, b, t)"},
      {"mod", "x % y"},
      {"nlerp", "normalize(lerp(a, b, t))"},
      {"pow10", "pow(10, x)"},
      {"pow2", "pow(2, x)"},
      {"rint", "round(x)"},
      {"rsqrt", "1 / sqrt(x)"},
      {"sec", "1 / cos(x)"},
      {"sgn", "sign(x)"},
      {"sinc", ""},
      {"sinh", "(exp(x) - exp(-x)) / 2"},
      {"slerp", ""},
      {"sqr", "x * x"},
      {"tanh", ""},
      {"trunc", "int(x)"},
      {"unlerp", "(x - a) / (b - a)"},
      {"vec2", "vec(x, y)"},
      {"vec4", ""},
      {"append", "items.push(x)"},
      {"push", "items.push(x)"},
      {"range", "0..n"},
      {"sleep", "wait 2s"},
      {"delay", "wait 2s"},
      {"distance", "length(a - b)"},
      {"rand", "random(low, high)"},
      {"assert", "assert condition"},
      {"spawn", "spawn Grunt(…)"},
  };
  return table;
}

/// A name of the program's own that is used as what it is not.
std::optional<std::string> misused_name(BodyChecker& body, std::string_view name, bool is_call) {
  if (body.monster() != nullptr && body.monster()->state_type.members.contains(name))
    return formatted("`{0}` is a state; enter it with `goto {0}`, or test for it with `state == {0}`", name);
  if (body.program.events.contains(name))
    return formatted("`{0}` is an event; write `send self.{0}`, `on {0} {{ … }}` or `wait for {0}`", name);
  const NamedType* type = is_call ? nullptr : find_type(body.site, name).item;
  if (type == nullptr) return std::nullopt;
  if (type->constructor != nullptr) return formatted("`{0}` is a struct; to make one, write `{0}(…)`", name);
  if (type->monster != nullptr)
    return formatted("`{0}` is a kind of monster; write `spawn {0}(…)`, or keep one in a `param` of that type", name);
  return formatted("`{0}` is an enum; name a member, as in `{0}.{1}`, or count them with `len({0})`", name,
                   type->member_names.front().text());
}

bool report_misused_name(BodyChecker& body, Span name, bool is_call) {
  const std::optional<std::string> message = misused_name(body, name.text(), is_call);
  if (message) body.report(codes::sbl::unknown_name, name, "{}", *message);
  return message.has_value();
}

std::string_view advice_for_items(std::string_view name, bool is_list, bool is_call) {
  if (is_among(name, {"contains", "includes", "has"})) return "; write `x in items`";
  if (is_among(name, {"empty", "is_empty"})) return "; write `len(items) == 0`";
  if (is_among(name, {"first", "last", "front", "back"})) return "; write `items[0]` or `items[len(items) - 1]`";
  if (is_among(name, {"len", "length", "size", "count"})) return "; write `len(items)`";
  if (!is_list) {
    return is_call ? "; its length is fixed, unlike that of a list such as `[int; ..8]`"
                   : "; its elements are `items[0]` and so on";
  }
  if (is_among(name, {"pop", "pop_back"})) return "; read `items[len(items) - 1]`, and then `.remove` that index";
  return "; a list has `.push(x)`, `.remove(index)` and `.clear()`";
}

}  // namespace

bool report_foreign_value(BodyChecker& body, Span name) {
  static const Translations words{
      {"null", "none"}, {"NULL", "none"}, {"nil", "none"}, {"nullptr", "none"}, {"undefined", "none"}};
  static const Translations sentences{
      {"this", "a monster's own variables go by their names alone, and its entity is `self`"},
      {"default", "in a `match`, the arm for all other values is `_ => …`"},
      {"Math", "the mathematical functions go by their names alone, as in `sqrt(x)`"},
      {"math", "the mathematical functions go by their names alone, as in `sqrt(x)`"},
      {"PI", "angles are in degrees, so half a turn is 180"},
      {"pi", "angles are in degrees, so half a turn is 180"},
      {"spawn", "`spawn` needs a monster's name, as in `spawn Grunt()`"},
  };
  const std::string_view text = name.text();
  if (may_also_declare(text, body.site)) return false;
  if (report_misused_name(body, name, false)) return true;
  if (const auto word = words.find(text); word != words.end()) {
    body.report(codes::sbl::unknown_name, name, "there is no name `{}`; write `{}`", text, word->second)
        .guess(formatted("write `{}`", word->second), name, std::string(word->second));
    return true;
  }
  if (!sentences.contains(text)) return false;
  body.report(codes::sbl::unknown_name, name, "there is no name `{}`; {}", text, sentences.at(text));
  return true;
}

bool report_foreign_function(BodyChecker& body, Span name) {
  if (report_misused_name(body, name, true)) return true;
  const auto found = foreign_functions().find(name.text());
  if (found == foreign_functions().end()) return false;
  body.report(codes::sbl::unknown_name, name, "there is no function `{}`{}", name.text(),
              found->second.empty() ? "" : formatted("; write `{}`", found->second));
  return true;
}

bool report_foreign_type(Diagnostics& diagnostics, Span name) {
  static const Translations types{{"string", "text"},  {"str", "text"},    {"double", "float"}, {"f32", "float"},
                                  {"number", "float"}, {"i32", "int"},     {"integer", "int"},  {"boolean", "bool"},
                                  {"vec2", "vec"},     {"vector2", "vec"}, {"vector3", "vec3"}, {"vector", "vec"}};
  const auto found = types.find(lower_case(name.text()));
  if (found == types.end()) return false;
  diagnostics.report(codes::sbl::unknown_name, name, "there is no type `{}`; write `{}`", name.text(), found->second)
      .guess(formatted("write `{}`", found->second), name, std::string(found->second));
  return true;
}

std::string_view advice_for_conversion(const Program& program, Type from, Type wanted) {
  const ir::Types& types = program.tables.types;
  if (wanted == Type::boolean && types[from].kind == SBL_ENTITY) return "; compare it with `none`";
  if (wanted == Type::boolean && types.is_list(from)) return "; write `len(items) > 0`";
  if (wanted == Type::vector3 && from == Type::vector) return "; write `vec3(v.x, v.y, 0)`";
  if (wanted == Type::vector && from == Type::vector3) return "; write `vec(v.x, v.y)`";
  if (wanted == Type::integer && types[from].kind == SBL_ENUM) return "; write `int(…)` for its number";
  return "";
}

std::string_view advice_for_operator(const Program& program, ir::Op op, Type left, Type right) {
  using ir::Op;
  const ir::Types& types = program.tables.types;
  if (left == Type::boolean && right == Type::boolean && (op == Op::bit_and || op == Op::bit_or))
    return "; use `and` or `or`";
  if (ir::Types::is_vector(left) && right == left && op == Op::multiply) return "; use `dot(a, b)`";
  if (left == Type::text && op == Op::add) return "; `print` joins its arguments";
  if (types.is_list(left) && op == Op::add) return "; write `items.push(x)`";
  if (types[left].kind == SBL_ENUM && op == Op::bit_or) return "; an arm of a `match` has commas between its values";
  if (!is_number(left) || !is_number(right)) return "";
  return op == Op::bit_xor ? "; it takes ints, and a power is `pow(x, y)`" : "; it takes ints";
}

std::string_view advice_for_assignment(const typed::Expression& place, const Symbol* symbol) {
  const auto* property = place.as<typed::Property>();
  if (property != nullptr && *property == typed::Property::state) return "; to change the state, write `goto`";
  if (symbol == nullptr) return "";
  if (symbol->is_parameter()) return "; a `param` keeps the value from its spawn, so start a `var` from it";
  if (symbol->kind == Symbol::Kind::argument) return "; copy it to a `var`, or `goto` the state with another value";
  const bool is_copy = symbol->kind == Symbol::Kind::local && symbol->declaration == nullptr;
  return is_copy ? "; this is a copy, so change what it was taken from, or copy it to a `var`" : "";
}

std::string advice_for_member(const Program& program, Type type, std::string_view name, bool is_call) {
  const ir::Types& types = program.tables.types;
  if (types.is_list(type) || types.is_array(type))
    return std::string(advice_for_items(name, types.is_list(type), is_call));
  if (types[type].kind == SBL_ENTITY) {
    return is_call ? "; to make another monster act, `send` it an event"
                   : "; say which monster it is, as in `(enemy as Captain).slots`";
  }
  const std::string_view function = is_among(name, {"normalized", "normalised"}) ? "normalize"
                                    : is_among(name, {"len", "magnitude"})       ? "length"
                                                                                 : name;
  const Builtin* builtin = types[type].kind != SBL_STRUCT ? find_builtin(function) : nullptr;
  if (builtin != nullptr) return formatted("; write `{}`", builtin->usage());
  return is_call ? "; only a list has methods" : "";
}

}  // namespace gfc::sbl
