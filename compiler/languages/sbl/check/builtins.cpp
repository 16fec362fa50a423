#include "languages/sbl/check/builtins.h"

#include <algorithm>

#include "core/decimal_comma.h"
#include "languages/sbl/check/expressions.h"
#include "languages/sbl/check/operators.h"
#include "languages/sbl/codes.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

using ir::Op;
using Arguments = std::vector<Operand>;
using Routine = ir::Library::Routine;

/// What all of a built-in's arguments are.
enum class Takes {
  ints,
  floats,
  vectors,
  /// Ints, or else all made floats.
  numbers,
  /// A number, a bool or an enum.
  countable,
  /// One that is not evaluated into a copy; the built-in gets its length.
  array,
  /// Any number of values.
  anything,
};

struct Builtin : BuiltinFunction {
  Takes takes;
  Operand (*lower)(Body& body, const Arguments& arguments);
};

Operand dot(ir::Builder& out, Operand a, Operand b) {
  const auto product = [&](std::uint32_t axis) {
    return out.compute(Op::multiply, {out.element(a, axis), out.element(b, axis)});
  };
  return out.compute(Op::add, {product(0), product(1)});
}

Operand length(ir::Builder& out, Operand v) { return out.compute(Op::square_root, {dot(out, v, v)}); }

Operand normalize(Body& body, const Arguments& v) {
  ir::Builder& out = body.out;
  const Operand size = length(out, v[0]), is_zero = out.compute(Op::equal, {size, Operand::real(0)});
  return make_vector(out, [&](std::uint32_t axis) {
    return out.compute(Op::select,
                       {is_zero, Operand::real(0), out.compute(Op::divide, {out.element(v[0], axis), size})});
  });
}

Operand to_int(Body& body, const Arguments& x) {
  if (x[0].type == Type::real) return body.out.compute(Op::to_integer, x);
  if (x[0].type == Type::boolean) return body.out.compute(Op::select, {x[0], Operand::integer(1), Operand::integer(0)});
  return body.out.convert(x[0], Type::integer);
}

Operand print(Body& body, const Arguments& values) {
  body.out.emit({Op::print, {}, values});
  return {};
}

template <Routine routine>
Operand from_library(Body& body, const Arguments& arguments) {
  return body.program.library.apply(body.out, routine, arguments);
}

Operand first(Body& /*body*/, const Arguments& arguments) { return arguments[0]; }

const std::vector<Builtin>& builtins() {
  using enum Takes;
  static const std::vector<Builtin> table{
      {{"print", {"…"}, "Prints its arguments, joined by spaces."}, anything, print},
      {{"int", {"x"}, "Truncates and saturates a float, and gives 0 for NaN. It also takes a bool or an enum."},
       countable,
       to_int},
      {{"float", {"x"}, "The number as a float."}, floats, first},
      {{"len", {"array"}, "How many elements the array has."}, array, first},
      {{"vec", {"x", "y"}, "A vector of two floats."},
       floats,
       [](Body& b, const Arguments& a) { return b.out.aggregate(Type::vector, a); }},
      {{"random", {"low", "high"}, "An int from `low` up to but not `high`, from the monster's own generator."},
       ints,
       [](Body& b, const Arguments& a) { return ir::random_integer(b.out, a[0], a[1]); }},
      {{"chance", {"p"}, "True with that probability, from 0 to 1."},
       floats,
       [](Body& b, const Arguments& a) { return b.out.compute(Op::less, {ir::random_fraction(b.out), a[0]}); }},
      {{"abs", {"x"}, "The int or the float without its sign."},
       numbers,
       [](Body& b, const Arguments& a) { return ir::absolute(b.out, a[0]); }},
      {{"min", {"a", "b"}, "The lesser of two ints or floats."},
       numbers,
       [](Body& b, const Arguments& a) { return ir::lesser(b.out, a[0], a[1]); }},
      {{"max", {"a", "b"}, "The greater of two ints or floats."},
       numbers,
       [](Body& b, const Arguments& a) { return ir::greater(b.out, a[0], a[1]); }},
      {{"clamp", {"x", "low", "high"}, "The nearest number to `x` from `low` to `high`."},
       numbers,
       [](Body& b, const Arguments& a) { return ir::lesser(b.out, ir::greater(b.out, a[0], a[1]), a[2]); }},
      {{"sqrt", {"x"}, "The square root."},
       floats,
       [](Body& b, const Arguments& a) { return b.out.compute(Op::square_root, a); }},
      {{"floor", {"x"}, "The greatest whole float that is not above `x`."}, floats, from_library<Routine::floor>},
      {{"sin", {"degrees"}, "The sine."}, floats, from_library<Routine::sin>},
      {{"cos", {"degrees"}, "The cosine."}, floats, from_library<Routine::cos>},
      {{"atan2", {"y", "x"}, "The angle of the point, in degrees."}, floats, from_library<Routine::atan2>},
      {{"length", {"v"}, "The length of a vector."},
       vectors,
       [](Body& b, const Arguments& a) { return length(b.out, a[0]); }},
      {{"normalize", {"v"}, "The vector made 1 long. Zero stays zero."}, vectors, normalize},
      {{"dot", {"a", "b"}, "The dot product of two vectors."},
       vectors,
       [](Body& b, const Arguments& a) { return dot(b.out, a[0], a[1]); }},
  };
  return table;
}

const Builtin* find_builtin(std::string_view name) {
  const auto found = std::ranges::find(builtins(), name, &Builtin::name);
  return found == builtins().end() ? nullptr : &*found;
}

Value argument_for(Body& body, const Builtin& builtin, const syntax::Expression& written) {
  Expressions expressions(body);
  const ir::Types& types = body.program.module.types;
  const auto refuse = [&](Type type, std::string_view wanted) {
    body.report(codes::sbl::wrong_type, written.span, "`{}` takes {}, but this is {}", builtin.name, wanted,
                body.program.describe(type));
    return std::nullopt;
  };
  switch (builtin.takes) {
    case Takes::ints: return expressions.value(written, Type::integer);
    case Takes::floats: return expressions.value(written, Type::real);
    case Takes::vectors: return expressions.value(written, Type::vector);
    case Takes::array: {
      const auto location = expressions.locate(written);
      if (!location) return std::nullopt;
      const Type type = body.program.module.type_of(location->place);
      return types.is_array(type) ? Value(Operand::integer(types[type].length)) : refuse(type, "an array");
    }
    default: break;
  }
  const Value value = expressions.value(written);
  if (!value || builtin.takes == Takes::anything || is_number(value->type)) return value;
  if (builtin.takes == Takes::numbers) return refuse(value->type, "numbers");
  return value->type == Type::boolean || types[value->type].kind == SBL_ENUM
             ? value
             : refuse(value->type, "a number, a bool or an enum");
}

}  // namespace

std::vector<const BuiltinFunction*> builtin_functions() {
  std::vector<const BuiltinFunction*> all;
  for (const Builtin& builtin : builtins()) all.push_back(&builtin);
  return all;
}

const BuiltinFunction* find_builtin_function(std::string_view name) { return find_builtin(name); }

std::vector<std::string> builtin_names() { return names_in(builtins()); }

std::optional<std::string> builtin_usage(std::string_view name) {
  const Builtin* builtin = find_builtin(name);
  return builtin == nullptr ? std::nullopt
                            : std::optional(formatted("{}({})", name, joined(builtin->parameters, ", ")));
}

Value lower_builtin(Body& body, const syntax::Expression& call) {
  const Builtin& builtin = *find_builtin(call.word.text);
  body.program.observer.call_built_in(call.word);
  if (builtin.takes != Takes::anything && call.operands.size() != builtin.parameters.size()) {
    Diagnostic& diagnostic =
        body.report(codes::sbl::wrong_arguments, call.span, "`{}` takes {}, but is given {}",
                    *builtin_usage(builtin.name), counted(builtin.parameters.size(), "argument"), call.operands.size());
    if (call.operands.size() > builtin.parameters.size()) mention_decimal_comma(diagnostic, call.span);
    return std::nullopt;
  }
  if (builtin.takes == Takes::anything) warn_of_decimal_commas(body, call);
  Arguments arguments;
  for (const syntax::Expression& written : call.operands) {
    if (const Value argument = argument_for(body, builtin, written)) arguments.push_back(*argument);
  }
  if (arguments.size() != call.operands.size()) return std::nullopt;
  if (builtin.takes == Takes::numbers && std::ranges::count(arguments, Type::real, &Operand::type) != 0) {
    for (Operand& argument : arguments) argument = as_real(body.out, argument);
  }
  body.out.at(call.word.span);
  return builtin.lower(body, arguments);
}

}  // namespace gfc::sbl
