#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include <gfc/bytecode.h>

/// What SBL's operations give. The virtual machine and the compiler's constant folding both use this definition, and
/// every other engine must agree with it.
namespace gfc::runtime::bytecode {

/// Processors disagree on the bits of a NaN, so none is stored in a monster or given to the host but this one.
inline constexpr std::uint32_t canonical_nan = 0x7FC00000;

/// A bool is 0 or 1, and an integer's divisor is not zero. A NaN may have any bits, until it is made canonical.
template <Op op>
std::uint32_t compute(std::uint32_t a, std::uint32_t b) {
  const auto signed_a = static_cast<std::int32_t>(a), signed_b = static_cast<std::int32_t>(b);
  const auto real_a = std::bit_cast<float>(a), real_b = std::bit_cast<float>(b);
  const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
  switch (op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    // The least int divided by -1 would overflow.
    case Op::divide: return signed_b == -1 ? 0 - a : static_cast<std::uint32_t>(signed_a / signed_b);
    case Op::remainder: return signed_b == -1 ? 0 : static_cast<std::uint32_t>(signed_a % signed_b);
    case Op::and_bool:
    case Op::bit_and: return a & b;
    case Op::or_bool:
    case Op::bit_or: return a | b;
    case Op::bit_xor: return a ^ b;
    case Op::shift_left: return a << b % 32;
    case Op::shift_right: return static_cast<std::uint32_t>(signed_a >> b % 32);
    case Op::shift_right_unsigned: return a >> b % 32;
    case Op::multiply_high_unsigned: return static_cast<std::uint32_t>(std::uint64_t{a} * b >> 32U);
    case Op::add_real: return bits(real_a + real_b);
    case Op::subtract_real: return bits(real_a - real_b);
    case Op::multiply_real: return bits(real_a * real_b);
    case Op::divide_real: return bits(real_a / real_b);
    case Op::negate: return 0 - a;
    case Op::negate_real: return bits(-real_a);
    case Op::square_root: return bits(std::sqrt(real_a));
    case Op::to_real: return bits(static_cast<float>(signed_a));
    case Op::to_integer:
      return std::isnan(real_a) ? 0 : static_cast<std::int32_t>(std::clamp<double>(real_a, INT32_MIN, INT32_MAX));
    case Op::canonical: return std::isnan(real_a) ? canonical_nan : a;
    case Op::equal_bool:
    case Op::equal: return a == b;
    case Op::not_equal_bool:
    case Op::not_equal: return a != b;
    case Op::less: return signed_a < signed_b;
    case Op::less_or_equal: return signed_a <= signed_b;
    case Op::less_unsigned: return a < b;
    case Op::equal_real: return real_a == real_b;
    case Op::not_equal_real: return real_a != real_b;
    case Op::less_real: return real_a < real_b;
    case Op::less_or_equal_real: return real_a <= real_b;
    default: return a;
  }
}

/// Makes a table with `make.operator()<op>()` for each computation.
constexpr auto for_each_computation(auto make) {
  return [&]<std::size_t... ops>(std::index_sequence<ops...> /*all*/) {
    return std::array{make.template operator()<static_cast<Op>(ops)>()...};
  }(std::make_index_sequence<static_cast<std::size_t>(Op::copy_bool) + 1>());
}

}  // namespace gfc::runtime::bytecode
