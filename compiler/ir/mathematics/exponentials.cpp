#include <array>
#include <numbers>
#include <numeric>
#include <ranges>

#include "ir/mathematics/binary_form.h"
#include "ir/mathematics/routines.h"
#include "ir/mathematics/wide.h"

// The polynomials here meet their functions at Chebyshev's nodes.
namespace gfc::ir::mathematics {
namespace {

/// 2^x for an `x` from -230 to 230. It works in fixed point, which has six more bits than a float, so a result that a
/// float can hold comes out exact.
Term binary_exponential(WideProduct x) {
  constexpr int point = 30;
  // 2^f for an f from 0 to 1, from the highest term down.
  constexpr std::array<std::int64_t, 8> terms{23258,    153756,    1441307,   10323264,
                                              59597941, 257941179, 744261119, 1073741824};
  static_assert(std::accumulate(terms.begin(), terms.end(), std::int64_t{0}) <= two_to_the(point + 1),
                "Below f = 1 the sum must fit an int.");
  const Term whole = x.high.to_integer();
  const Term rest =
      ((x.high - whole.to_real()) * two_to_the(point)).to_integer() + (x.low * two_to_the(point)).to_integer();
  const Term fraction = rest << (32 - point);
  Term sum = whole.integer(terms.front());
  for (const std::int64_t term : terms | std::views::drop(1))
    sum = sum.with(Op::multiply_high_unsigned, fraction) + whole.integer(term);
  return value_of({sum.to_real() * (1 / two_to_the(point)), whole + (rest >> point)});
}

/// Stands for (1 + `excess`) * 2^`exponent`, both floats, where the first factor is within half an octave of 1.
struct NearOne {
  Term excess;
  Term exponent;
};

NearOne near_one(Term x) {
  const BinaryForm form = binary_form(x, std::numbers::sqrt2);
  return {form.significand * 0.5 - 1, (form.exponent + 1).to_real()};
}

/// For a finite `x` above zero. With s = f / (2 + f), log(1 + f) is 2/3 * s * (3 + s^2 + 3/5 * s^4 + ...).
Wide wide_binary_logarithm(Term x) {
  const auto [excess, exponent] = near_one(x);
  const Wide f = widen(excess);
  const Term reciprocal = x.number(1) / (excess + 2);
  const Term head = head_of(excess * reciprocal);
  const Term tail = (excess - head * 2 - head * f.head - head * f.tail) * reciprocal;
  const Wide s{head, tail, head + tail};

  const WideProduct square = s * s;
  const Term z = square.high + square.low;
  const Term higher_terms = z * z * polynomial(z, {0.599999999, 0.428572977, 0.333071485, 0.286805364});
  const Wide series = wide_sum(x.number(3), {square.high, square.low + higher_terms});
  return wide_sum(exponent, widen(s * series) * wide_constant(x.builder, 2 * std::numbers::log2e / 3));
}

}  // namespace

Term exponential(Term x) {
  constexpr double beyond_every_float = 110;
  const Term value =
      binary_exponential(widen(clamped(x, beyond_every_float)) * wide_constant(x.builder, std::numbers::log2e));
  return x.equals(x).choose(value, x);
}

/// With s = f / (2 + f), log(1 + f) is f - s * (f - 2/3 * s^2 - 2/5 * s^4 - ...), whose largest term is exact.
Term logarithm(Term x) {
  const auto [f, exponent] = near_one(x);
  const Term s = f / (f + 2), z = s * s;
  const Term shortfall = s * (f - z * polynomial(z, {0.66666685, 0.399887806, 0.295799494}));
  const Wide ln2 = wide_constant(x.builder, std::numbers::ln2);
  const Term value = exponent * ln2.head + f + (exponent * ln2.tail - shortfall);
  const Term if_not_positive = x.equals(0).choose(x.number(-infinity), x.number(not_a_number));
  return (x <= 0).choose(if_not_positive, (x < infinity).choose(value, x));
}

Term power(Term x, Term y) {
  // It is even, fits an int, and takes every base but 1 and -1 out of range, so it can stand for any larger exponent.
  constexpr double largest_exponent = 0x1p31 - 0x1p7;
  constexpr double beyond_every_binary_exponent = 200;
  const Term size = magnitude(x), exponent = clamped(y, largest_exponent);
  const WideProduct octaves = wide_binary_logarithm(size) * widen(exponent);
  // Where the high part is clamped, the low one can move the result by two octaves at most.
  const Term value = binary_exponential({clamped(octaves.high, beyond_every_binary_exponent), octaves.low});

  const Term whole = exponent.to_integer();
  const Term is_whole = whole.to_real().equals(exponent), is_odd = is_whole & (whole & 1).equals(1);
  const Term if_negative = is_whole.choose(is_odd.choose(-value, value), x.number(not_a_number));
  const Term is_finite_and_not_zero = size < size * 2;
  const Term extreme = is_odd.choose(x, size);
  const Term result =
      is_finite_and_not_zero.choose((x < 0).choose(if_negative, value), (y < 0).choose(x.number(1) / extreme, extreme));
  return (x.equals(1) | y.equals(0)).choose(x.number(1), y.equals(y).choose(result, y));
}

}  // namespace gfc::ir::mathematics
