#include "ir/library.h"

#include <algorithm>
#include <array>

#include "ir/mathematics/routines.h"

namespace gfc::ir {
namespace {

using mathematics::Term;

Term expand(Builder& builder, Library::Routine routine, const std::vector<Operand>& arguments) {
  const auto argument = [&](std::size_t index) { return Term{builder, arguments.at(index)}; };
  const Term first = argument(0);
  switch (routine) {
    case Library::Routine::floor: return mathematics::round_down(first);
    case Library::Routine::sin: return mathematics::sine(first, 0);
    case Library::Routine::cos: return mathematics::sine(first, 1);
    case Library::Routine::atan2: return mathematics::arc_tangent(first, argument(1));
    case Library::Routine::pow: return mathematics::power(first, argument(1));
    case Library::Routine::exp: return mathematics::exponential(first);
    case Library::Routine::log: return mathematics::logarithm(first);
    case Library::Routine::tan: return mathematics::tangent(first);
    case Library::Routine::asin: return mathematics::arc_sine(first);
    case Library::Routine::acos: return mathematics::arc_cosine(first);
    case Library::Routine::round: return mathematics::round_to_nearest(first);
    case Library::Routine::ceil: return mathematics::round_up(first);
    case Library::Routine::remainder: return mathematics::exact_remainder(first, argument(1));
    case Library::Routine::lerp: return mathematics::interpolate(first, argument(1), argument(2));
  }
  return {builder, {}};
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
  if (std::ranges::all_of(arguments, &Operand::is_constant)) return expand(builder, routine, arguments).value;
  std::vector<Function>& functions = builder.module().functions;
  const auto [entry, is_new] = functions_.emplace(routine, static_cast<FunctionId>(functions.size()));
  if (is_new) {
    constexpr std::array names{"builtin.floor", "builtin.sin",  "builtin.cos",       "builtin.atan2", "builtin.pow",
                               "builtin.exp",   "builtin.log",  "builtin.tan",       "builtin.asin",  "builtin.acos",
                               "builtin.round", "builtin.ceil", "builtin.remainder", "builtin.lerp"};
    Builder body(builder.module(), names.at(static_cast<std::size_t>(routine)), {}, Type::real);
    std::vector<Operand> parameters(arguments.size());
    for (Operand& parameter : parameters) parameter = body.parameter({Type::real});
    body.emit({Op::return_, {}, {expand(body, routine, parameters).value}});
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

Operand random_real(Builder& builder, Operand low, Operand high) {
  const Term from{builder, low}, to{builder, high};
  const Term value = mathematics::interpolate(from, to, {builder, random_fraction(builder)});
  // What rounds up to `high` goes to `low`, which nothing below it rounds up to.
  return ((from < to) & (value < to)).choose(value, from).value;
}

Operand lesser(Builder& builder, Operand first, Operand second) {
  return builder.compute(Op::select, {builder.compute(Op::less, {second, first}), second, first});
}

Operand greater(Builder& builder, Operand first, Operand second) {
  return builder.compute(Op::select, {builder.compute(Op::less, {first, second}), second, first});
}

Operand absolute(Builder& builder, Operand number) { return mathematics::magnitude({builder, number}).value; }

}  // namespace gfc::ir
