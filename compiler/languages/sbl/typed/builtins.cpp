#include "languages/sbl/typed/builtins.h"

#include <algorithm>

#include "support/format.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

using ir::Op;
using Operands = std::vector<Operand>;
using Routine = ir::Library::Routine;

Operand dot(ir::Builder& out, Operand a, Operand b) {
  const auto product = [&](std::uint32_t axis) {
    return out.compute(Op::multiply, {out.element(a, axis), out.element(b, axis)});
  };
  const Operand flat = out.compute(Op::add, {product(0), product(1)});
  return a.type == Type::vector ? flat : out.compute(Op::add, {flat, product(2)});
}

Operand cross(Output to, const Operands& v) {
  const auto product = [&](std::uint32_t first, std::uint32_t second) {
    return to.out.compute(Op::multiply, {to.out.element(v[0], first % 3), to.out.element(v[1], second % 3)});
  };
  return make_vector(to.out, Type::vector3, [&](std::uint32_t axis) {
    return to.out.compute(Op::subtract, {product(axis + 1, axis + 2), product(axis + 2, axis + 1)});
  });
}

Operand lerp(Output to, const Operands& a) {
  if (a[0].type == Type::real) return to.library.apply(to.out, Routine::lerp, a);
  return make_vector(to.out, a[0].type, [&](std::uint32_t axis) {
    return to.library.apply(to.out, Routine::lerp, {to.out.element(a[0], axis), to.out.element(a[1], axis), a[2]});
  });
}

Operand sign(Output to, const Operands& a) {
  ir::Builder& out = to.out;
  const auto number = [&](int value) { return converted(out, Operand::integer(value), a[0].type); };
  const Operand unless_positive =
      out.compute(Op::select, {out.compute(Op::less, {a[0], number(0)}), number(-1), number(0)});
  return out.compute(Op::select, {out.compute(Op::less, {number(0), a[0]}), number(1), unless_positive});
}

Operand random_number(Output to, const Operands& a) {
  return (a[0].type == Type::real ? ir::random_real : ir::random_integer)(to.out, a[0], a[1]);
}

Operand length(ir::Builder& out, Operand v) { return out.compute(Op::square_root, {dot(out, v, v)}); }

Operand normalize(Output to, const Operands& v) {
  ir::Builder& out = to.out;
  const Operand size = length(out, v[0]), is_zero = out.compute(Op::equal, {size, Operand::real(0)});
  return make_vector(out, v[0].type, [&](std::uint32_t axis) {
    return out.compute(Op::select,
                       {is_zero, Operand::real(0), out.compute(Op::divide, {out.element(v[0], axis), size})});
  });
}

Operand to_int(Output to, const Operands& x) {
  if (x[0].type == Type::real) return to.out.compute(Op::to_integer, x);
  if (x[0].type == Type::boolean) return to.out.compute(Op::select, {x[0], Operand::integer(1), Operand::integer(0)});
  return to.out.convert(x[0], Type::integer);
}

Operand print(Output to, const Operands& values) {
  to.out.emit({Op::print, {}, values});
  return {};
}

template <Routine routine>
Operand from_library(Output to, const Operands& arguments) {
  return to.library.apply(to.out, routine, arguments);
}

Operand unchanged(Output /*to*/, const Operands& arguments) { return arguments[0]; }

std::vector<Builtin> basic_builtins() {
  using enum Builtin::Takes;
  return {
      {"print", {"…"}, "Prints its arguments, joined by spaces.", anything, Type::none, print},
      {"int",
       {"x"},
       "Truncates and saturates a float, and gives 0 for NaN. It also takes a bool or an enum.",
       countable,
       Type::integer,
       to_int},
      {"float", {"x"}, "The number as a float.", floats, Type::real, unchanged},
      {"len",
       {"items"},
       "How many elements an array or a list has, or how many members an enum.",
       array,
       Type::integer,
       unchanged},
      {"vec",
       {"x", "y"},
       "A vector of two floats.",
       floats,
       Type::vector,
       [](Output to, const Operands& a) { return to.out.aggregate(Type::vector, a); }},
      {"vec3",
       {"x", "y", "z"},
       "A vector of three floats.",
       floats,
       Type::vector3,
       [](Output to, const Operands& a) { return to.out.aggregate(Type::vector3, a); }},
      {"random",
       {"low", "high"},
       "A number from `low` up to but not `high`, from the monster's own generator. It is an int if they both are.",
       numbers,
       {},
       random_number},
      {"chance",
       {"p"},
       "True with that probability, from 0 to 1.",
       floats,
       Type::boolean,
       [](Output to, const Operands& a) { return to.out.compute(Op::less, {ir::random_fraction(to.out), a[0]}); }},
  };
}

std::vector<Builtin> mathematical_builtins() {
  using enum Builtin::Takes;
  return {
      {"abs",
       {"x"},
       "The int or the float without its sign.",
       numbers,
       {},
       [](Output to, const Operands& a) { return ir::absolute(to.out, a[0]); }},
      {"sign", {"x"}, "-1, 0 or 1, as an int or a float.", numbers, {}, sign},
      {"min",
       {"a", "b"},
       "The lesser of two ints or floats.",
       numbers,
       {},
       [](Output to, const Operands& a) { return ir::lesser(to.out, a[0], a[1]); }},
      {"max",
       {"a", "b"},
       "The greater of two ints or floats.",
       numbers,
       {},
       [](Output to, const Operands& a) { return ir::greater(to.out, a[0], a[1]); }},
      {"clamp",
       {"x", "low", "high"},
       "The nearest number to `x` from `low` to `high`.",
       numbers,
       {},
       [](Output to, const Operands& a) { return ir::lesser(to.out, ir::greater(to.out, a[0], a[1]), a[2]); }},
      {"sqrt",
       {"x"},
       "The square root.",
       floats,
       Type::real,
       [](Output to, const Operands& a) { return to.out.compute(Op::square_root, a); }},
      {"floor",
       {"x"},
       "The greatest whole float that is not above `x`.",
       floats,
       Type::real,
       from_library<Routine::floor>},
      {"ceil", {"x"}, "The least whole float that is not below `x`.", floats, Type::real, from_library<Routine::ceil>},
      {"round",
       {"x"},
       "The nearest whole float. A half goes away from zero.",
       floats,
       Type::real,
       from_library<Routine::round>},
      {"pow", {"x", "y"}, "`x` to the power of `y`.", floats, Type::real, from_library<Routine::pow>},
      {"exp", {"x"}, "e to the power of `x`.", floats, Type::real, from_library<Routine::exp>},
      {"log", {"x"}, "The natural logarithm.", floats, Type::real, from_library<Routine::log>},
      {"lerp",
       {"a", "b", "t"},
       "The number or the vector that is `a` when `t` is 0, and `b` when it is 1.",
       ends_and_share,
       {},
       lerp},
      {"sin", {"degrees"}, "The sine.", floats, Type::real, from_library<Routine::sin>},
      {"cos", {"degrees"}, "The cosine.", floats, Type::real, from_library<Routine::cos>},
      {"tan", {"degrees"}, "The tangent.", floats, Type::real, from_library<Routine::tan>},
      {"asin", {"x"}, "The angle whose sine is `x`, in degrees.", floats, Type::real, from_library<Routine::asin>},
      {"acos", {"x"}, "The angle whose cosine is `x`, in degrees.", floats, Type::real, from_library<Routine::acos>},
      {"atan2", {"y", "x"}, "The angle of the point, in degrees.", floats, Type::real, from_library<Routine::atan2>},
      {"length",
       {"v"},
       "The length of a vector.",
       vectors,
       Type::real,
       [](Output to, const Operands& a) { return length(to.out, a[0]); }},
      {"normalize", {"v"}, "The vector made 1 long. Zero stays zero.", vectors, {}, normalize},
      {"dot",
       {"a", "b"},
       "The dot product of two vectors.",
       vectors,
       Type::real,
       [](Output to, const Operands& a) { return dot(to.out, a[0], a[1]); }},
      {"cross", {"a", "b"}, "The cross product of two vec3s.", vec3s, Type::vector3, cross},
  };
}

}  // namespace

std::span<const Builtin> builtins() {
  static const std::vector<Builtin> table = [] {
    std::vector<Builtin> all = basic_builtins();
    std::ranges::move(mathematical_builtins(), std::back_inserter(all));
    return all;
  }();
  return table;
}

const Builtin* find_builtin(std::string_view name) {
  const auto found = std::ranges::find(builtins(), name, &Builtin::name);
  return found == builtins().end() ? nullptr : &*found;
}

std::string Builtin::usage() const { return formatted("{}({})", name, joined(parameters, ", ")); }

Operand apply_builtin(Output output, const typed::Expression& call, std::vector<Operand> arguments) {
  const Builtin& builtin = *call.as<typed::BuiltinCall>()->builtin;
  if (builtin.takes == Builtin::Takes::numbers) {
    for (Operand& argument : arguments) argument = converted(output.out, argument, call.type);
  }
  output.out.at(call.span);
  return builtin.write(output, arguments);
}

}  // namespace gfc::sbl
