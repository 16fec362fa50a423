#include "ir/library.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <ranges>

namespace gfc::ir {
namespace {

/// An operand with operators, so that formulas read as formulas. Within one formula, C++ may evaluate operands in any
/// order; the instructions are pure, so only the text of the IR could differ between compilers.
struct Term {
  Builder& builder;
  Operand value;

  Term with(Op op, Term other) const { return {builder, builder.compute(op, {value, other.value})}; }
  Term with(Op op, double constant) const { return with(op, number(constant)); }
  Term after(Op op) const { return {builder, builder.compute(op, {value})}; }
  Term number(double constant) const {
    return {builder, value.type == Type::real ? Operand::real(static_cast<float>(constant))
                                              : Operand::integer(static_cast<std::int64_t>(constant))};
  }
  Term choose(Term if_true, Term if_false) const {
    return {builder, builder.compute(Op::select, {value, if_true.value, if_false.value})};
  }

  Term operator+(const auto& other) const { return with(Op::add, other); }
  Term operator-(const auto& other) const { return with(Op::subtract, other); }
  Term operator*(const auto& other) const { return with(Op::multiply, other); }
  Term operator/(const auto& other) const { return with(Op::divide, other); }
  Term operator<(const auto& other) const { return with(Op::less, other); }
};

Term magnitude(Term x) { return {x.builder, absolute(x.builder, x.value)}; }

/// `terms` start with the constant one.
Term polynomial(Term x, std::initializer_list<double> terms) {
  Operand sum = x.number(*std::rbegin(terms)).value;
  for (const double term : std::views::reverse(terms) | std::views::drop(1))
    sum = (Term{x.builder, sum} * x + term).value;
  return {x.builder, sum};
}

Term round_down(Term x) {
  constexpr double least_without_fraction = 1 << 23;
  const Term truncated = x.after(Op::to_integer).after(Op::to_real);
  return (magnitude(x) < least_without_fraction).choose((x < truncated).choose(truncated - 1, truncated), x);
}

/// Taylor series about the nearest right angle. Reducing in degrees is exact, so that sin(180) is 0.
Term sine(Term degrees, int quarter_turns_ahead) {
  const Term quarters = round_down(degrees / 90 + 0.5);
  const Term rest = degrees - quarters * 90;
  // Only where floats are more than a degree apart can the rest be large, and it must not overflow the series.
  const Term x = (rest.number(90) < magnitude(rest)).choose(rest.number(0), rest) * (std::numbers::pi / 180);
  const Term square = x * x;
  const Term sin = x + x * square * polynomial(square, {-1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880});
  const Term cos = polynomial(square, {1, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800});
  const Term quadrant = quarters.after(Op::to_integer) + quarter_turns_ahead;
  const Term value = quadrant.with(Op::bit_and, 1).with(Op::equal, 0).choose(sin, cos);
  return quadrant.with(Op::bit_and, 2).with(Op::equal, 0).choose(value, value.number(0) - value);
}

/// Taylor series about 0 or 45 degrees in the first octant, then reflections.
Term arc_tangent(Term y, Term x) {
  const Term across = magnitude(x), up = magnitude(y);
  const Term is_steep = across < up;
  const Term slope = is_steep.choose(across, up) / is_steep.choose(up, across);
  const Term is_near_zero = slope < std::numbers::sqrt2 - 1;
  const Term t = is_near_zero.choose(slope, (slope - 1) / (slope + 1));
  const Term radians =
      t * polynomial(t * t, {1, -1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17});
  const Term octant = radians * (180 / std::numbers::pi) + is_near_zero.choose(t.number(0), t.number(45));
  const Term quadrant = is_steep.choose(t.number(90) - octant, octant);
  const Term half = (x < 0).choose(t.number(180) - quadrant, quadrant);
  const Term angle = (y < 0).choose(half.after(Op::negate), half);
  return (across + up).with(Op::equal, 0).choose(t.number(0), angle);
}

Operand expand(Builder& builder, Library::Routine routine, const std::vector<Operand>& arguments) {
  const Term first{builder, arguments.front()};
  switch (routine) {
    case Library::Routine::floor: return round_down(first).value;
    case Library::Routine::sin: return sine(first, 0).value;
    case Library::Routine::cos: return sine(first, 1).value;
    case Library::Routine::atan2: return arc_tangent(first, {builder, arguments.back()}).value;
  }
  return {};
}

/// MurmurHash3's finaliser.
Term scramble(Term x) {
  const auto fold = [](Term word, int shift) {
    return word.with(Op::bit_xor, word.with(Op::shift_right_unsigned, shift));
  };
  return fold(fold(fold(x, 16) * 0x85EBCA6B, 13) * 0xC2B2AE35, 16);
}

constexpr std::uint32_t golden_ratio = 0x9E3779B9;

Term random_bits(Builder& builder) {
  const Place generator{builder.module().field(builtin::random)};
  const Term next = Term{builder, builder.load(generator)} + golden_ratio;
  builder.store(generator, next.value);
  return scramble(next);
}

}  // namespace

Operand Library::apply(Builder& builder, Routine routine, const std::vector<Operand>& arguments) {
  if (std::ranges::all_of(arguments, &Operand::is_constant)) return expand(builder, routine, arguments);
  std::vector<Function>& functions = builder.module().functions;
  const auto [entry, is_new] = functions_.emplace(routine, static_cast<FunctionId>(functions.size()));
  if (is_new) {
    constexpr std::array names{"builtin.floor", "builtin.sin", "builtin.cos", "builtin.atan2"};
    Builder body(builder.module(), names.at(static_cast<std::size_t>(routine)), {}, Type::real);
    std::vector<Operand> parameters(arguments.size());
    for (Operand& parameter : parameters) parameter = body.parameter({Type::real});
    body.emit({Op::return_, {}, {expand(body, routine, parameters)}});
    functions.push_back(body.finish());
  }
  return builder.call(Op::call, entry->second, arguments, Type::real);
}

Operand random_seed(Builder& builder, Operand id, Operand seed) {
  return scramble(scramble(Term{builder, seed} + golden_ratio) + Term{builder, id}).value;
}

Operand random_integer(Builder& builder, Operand low, Operand high) {
  const Term from{builder, low}, to{builder, high};
  const Term bits = random_bits(builder);
  return (from < to).choose(from + bits.with(Op::multiply_high_unsigned, to - from), from).value;
}

Operand random_fraction(Builder& builder) {
  constexpr int exact_bits = 24;
  return (random_bits(builder).with(Op::shift_right_unsigned, 32 - exact_bits).after(Op::to_real) *
          (1.0 / (1 << exact_bits)))
      .value;
}

Operand lesser(Builder& builder, Operand first, Operand second) {
  return builder.compute(Op::select, {builder.compute(Op::less, {second, first}), second, first});
}

Operand greater(Builder& builder, Operand first, Operand second) {
  return builder.compute(Op::select, {builder.compute(Op::less, {first, second}), second, first});
}

Operand absolute(Builder& builder, Operand number) {
  const Term x{builder, number};
  // Subtracting from zero, unlike negating, makes both zeros positive.
  return x.with(Op::less_or_equal, 0).choose(x.number(0) - x, x).value;
}

}  // namespace gfc::ir
