// Holds the IR's own mathematics to the C library's, in long double.

#include <cmath>
#include <limits>
#include <numbers>
#include <random>

#include <gfc/detail/arithmetic.h>

#include "ir/evaluate.h"
#include "ir/library.h"
#include "ir/verify.h"
#include "testing.h"

namespace gfc::test {
namespace {

class IrMathematics : public ::testing::Test {
 protected:
  using Routine = ir::Library::Routine;
  using Limits = std::numeric_limits<float>;

  static constexpr float inf = Limits::infinity(), nan = Limits::quiet_NaN(), most = Limits::max(),
                         least = Limits::denorm_min();
  static constexpr long double degree = std::numbers::pi_v<long double> / 180;
  static constexpr int sample_count = 400;

  static std::vector<float> special_values() {
    std::vector<float> values{nan};
    for (const float size : {0.0F, least, 0.5F, 1 - 0x1p-24F, 1.0F, 2.5F, 3.0F, 0x1p24F - 1, 0x1p31F, most, inf})
      values.insert(values.end(), {size, -size});
    return values;
  }

  /// Equal for the same float, where the zeros differ and all NaNs are alike.
  static std::uint32_t bits_of(float x) {
    return std::isnan(x) ? runtime::bytecode::canonical_nan : std::bit_cast<std::uint32_t>(x);
  }

  static long double ulp_at(long double x) { return std::ldexp(1.0L, std::max(std::ilogb(x), -126) - 23); }

  /// Reduces in degrees, and avoids the poles, where the rounding of pi would show.
  static long double true_tangent(float degrees) {
    const long double angle = std::remainder(static_cast<long double>(degrees), 180);
    if (angle == 0) return degrees == 0 ? degrees : 0;
    if (std::abs(angle) == 90) return std::copysign(inf, degrees);
    return std::abs(angle) < 45 ? std::tan(angle * degree) : 1 / std::tan((std::copysign(90, angle) - angle) * degree);
  }

  /// Runs a function of one block that loads and stores nothing but the generator's state.
  static float run(const ir::Function& function, const std::vector<float>& arguments, std::uint32_t state = 0) {
    std::vector<ir::Operand> locals(function.locals.size());
    std::ranges::transform(arguments, locals.begin(), ir::Operand::real);
    for (ir::Instruction each : function.blocks.at(0)) {
      for (ir::Operand& operand : each.operands) operand = operand.is_local() ? locals[operand.bits] : operand;
      if (each.op == ir::Op::return_) return each.operands[0].as_real();
      if (each.op == ir::Op::store) continue;
      const std::uint32_t bits = each.op == ir::Op::load ? state : ir::evaluate(each.op, each.operands).value();
      locals[each.result.bits] = ir::Operand::constant(each.result.type, bits);
    }
    return nan;
  }

  float fold(Routine routine, const std::vector<float>& arguments) {
    std::vector<ir::Operand> operands(arguments.size());
    std::ranges::transform(arguments, operands.begin(), ir::Operand::real);
    const ir::Operand result = library_.apply(builder_, routine, operands);
    EXPECT_TRUE(result.is_constant()) << ::testing::PrintToString(arguments);
    return result.as_real();
  }

  void expect_exact(Routine routine, const std::vector<float>& arguments, float expected) {
    const float actual = fold(routine, arguments);
    EXPECT_EQ(bits_of(actual), bits_of(expected)) << ::testing::PrintToString(arguments) << " gave " << actual;
  }

  void expect_close(Routine routine, const std::vector<float>& arguments, long double expected) {
    const auto rounded = static_cast<float>(expected);
    if (rounded == 0 || !std::isfinite(rounded)) return expect_exact(routine, arguments, rounded);
    EXPECT_LE(std::abs(fold(routine, arguments) - expected) / ulp_at(expected), 2)
        << ::testing::PrintToString(arguments);
  }

  float any_float() { return std::bit_cast<float>(static_cast<std::uint32_t>(random_())); }
  float between(double low, double high) {
    return static_cast<float>(low + (high - low) * 0x1p-32 * static_cast<double>(random_()));
  }

  /// The special values, floats of every size, and floats from where the routine is mostly used.
  std::vector<float> inputs(double low, double high) {
    std::vector<float> values = special_values();
    for (int i = 0; i < sample_count; ++i) values.insert(values.end(), {any_float(), between(low, high)});
    return values;
  }

 private:
  std::mt19937 random_{1};
  ir::Module module_;
  ir::Builder builder_{module_, "folding", {}};
  ir::Library library_;
};

TEST_F(IrMathematics, ExpAndLogAreWithinTwoUlp) {
  for (const float x : inputs(-105, 90)) expect_close(Routine::exp, {x}, std::exp(static_cast<long double>(x)));
  for (const float x : inputs(0, 3)) expect_close(Routine::log, {x}, std::log(static_cast<long double>(x)));
  expect_exact(Routine::exp, {0}, 1);
  expect_exact(Routine::log, {1}, 0);
}

TEST_F(IrMathematics, PowIsWithinTwoUlp) {
  const auto check = [&](float x, float y) {
    expect_close(Routine::pow, {x, y}, std::pow(static_cast<long double>(x), y));
  };
  for (const float x : special_values()) {
    for (const float y : special_values()) check(x, y);
  }
  for (const float x : inputs(0.5, 2)) {
    const float y = between(-152, 130) / std::log2(std::abs(x));
    if (!std::isnan(x)) check(x, x < 0 ? std::round(y) : y);
  }
}

TEST_F(IrMathematics, PowIsExactWhereAFloatHoldsTheResult) {
  for (const float base : {3.0F, -3.0F, 10.0F, 1.5F, 11.0F, 255.0F}) {
    double product = 1;
    for (int y = 0; static_cast<float>(product) == product; ++y) {
      expect_exact(Routine::pow, {base, static_cast<float>(y)}, static_cast<float>(product));
      product *= base;
    }
  }
  for (const int y : {-150, -149, -127, -1, 10, 127, 128})
    expect_exact(Routine::pow, {2, static_cast<float>(y)}, std::ldexp(1.0F, y));
  expect_exact(Routine::pow, {49, 0.5}, 7);
  expect_exact(Routine::pow, {most, 1}, most);
}

TEST_F(IrMathematics, TanIsWithinTwoUlp) {
  for (const float x : inputs(-400, 400)) expect_close(Routine::tan, {x}, true_tangent(x));
  for (const auto& [x, value] :
       {std::pair(45.0F, 1.0F), {135, -1}, {-45, -1}, {90, inf}, {-90, -inf}, {180, 0}, {-180, 0}, {45 * 0x1p100F, 0}})
    expect_exact(Routine::tan, {x}, value);
}

TEST_F(IrMathematics, AsinAndAcosAreWithinTwoUlp) {
  for (const float x : inputs(-1, 1)) {
    expect_close(Routine::asin, {x}, std::asin(static_cast<long double>(x)) / degree);
    expect_close(Routine::acos, {x}, std::acos(static_cast<long double>(x)) / degree);
  }
  for (const auto& [x, angle] : {std::pair(-1.0F, -90.0F), {-0.5F, -30}, {0, 0}, {0.5F, 30}, {1, 90}}) {
    expect_exact(Routine::asin, {x}, angle);
    expect_exact(Routine::acos, {x}, 90 - angle);
  }
}

TEST_F(IrMathematics, RoundAndCeilAreExact) {
  std::vector<float> values = inputs(-5, 5);
  values.insert(values.end(), {0.5F - 0x1p-25F, 1.5F, 0x1p23F - 0.5F, 0x1p23F - 1, 0x1p23F + 1});
  for (const float x : values) {
    expect_exact(Routine::round, {x}, std::round(x));
    expect_exact(Routine::ceil, {x}, std::ceil(x));
  }
}

TEST_F(IrMathematics, RemainderIsExact) {
  for (const float x : special_values()) {
    for (const float y : special_values()) expect_exact(Routine::remainder, {x, y}, std::fmod(x, y));
  }
  for (const float y : inputs(-10, 10)) {
    const float x = any_float();
    if (!std::isnan(x) && !std::isnan(y)) expect_exact(Routine::remainder, {x, y}, std::fmod(x, y));
  }
}

TEST_F(IrMathematics, LerpIsExactAtItsEnds) {
  for (const float a : special_values()) {
    for (const float other : special_values()) {
      expect_exact(Routine::lerp, {a, other, 0}, a);
      expect_exact(Routine::lerp, {other, a, 1}, a);
      expect_exact(Routine::lerp, {a, a, other}, a);
    }
  }
  expect_exact(Routine::lerp, {-most, most, 0.5}, 0);
  expect_exact(Routine::lerp, {10, 20, 2.5}, 35);
  expect_exact(Routine::lerp, {10, 20, -1}, 0);
}

TEST_F(IrMathematics, LerpStaysBetweenItsEndsAndNearTheTrueValue) {
  for (const float a : inputs(-100, 100)) {
    const float b = a * between(-2, 2), t = between(0, 1);
    if (!std::isfinite(b)) continue;
    const long double expected = a + (static_cast<long double>(b) - a) * t;
    const long double scale = (a < 0) == (b < 0) ? expected : std::max(std::abs(a), std::abs(b));
    const float actual = fold(Routine::lerp, {a, b, t});
    EXPECT_LE(std::abs(actual - expected), 2 * ulp_at(scale)) << a << ' ' << b << ' ' << t;
    EXPECT_TRUE(std::min(a, b) <= actual && actual <= std::max(a, b)) << a << ' ' << b << ' ' << t;
  }
}

TEST_F(IrMathematics, ACalledRoutineIsSoundAndGivesWhatFoldingDoes) {
  for (const auto& [routine, arity] : {std::pair(Routine::pow, 2),
                                       {Routine::exp, 1},
                                       {Routine::log, 1},
                                       {Routine::tan, 1},
                                       {Routine::asin, 1},
                                       {Routine::acos, 1},
                                       {Routine::round, 1},
                                       {Routine::ceil, 1},
                                       {Routine::remainder, 2},
                                       {Routine::lerp, 3}}) {
    ir::Module module;
    ir::Builder caller(module, "caller", {});
    ir::Library().apply(caller, routine, std::vector(arity, caller.parameter({ir::Type::real})));
    EXPECT_THAT(ir::verify(module), IsEmpty());
    for (const float x : special_values()) {
      std::vector<float> arguments{x, 1.75, 0.25};
      arguments.resize(arity);
      expect_exact(routine, arguments, run(module.functions.at(0), arguments));
    }
  }
}

TEST_F(IrMathematics, ARandomRealIsNeverItsUpperBound) {
  ir::Module module;
  ir::Builder builder(module, "draw", {}, ir::Type::real);
  const ir::Operand from = builder.parameter({ir::Type::real}), to = builder.parameter({ir::Type::real});
  builder.emit({ir::Op::return_, {}, {ir::random_real(builder, from, to)}});
  const ir::Function& draw = module.functions.emplace_back(builder.finish());
  EXPECT_THAT(ir::verify(module), IsEmpty());
  EXPECT_EQ(std::ranges::count(draw.blocks[0], ir::Op::store, &ir::Instruction::op), 1);

  std::uint32_t state = 0;
  for (const float low : special_values()) {
    for (const float high : special_values()) {
      const float value = run(draw, {low, high}, ++state);
      EXPECT_TRUE(low < high ? low <= value && value < high : bits_of(value) == bits_of(low)) << low << ' ' << high;
    }
  }
  for (state = 0; state < 50; ++state) {
    EXPECT_EQ(run(draw, {1, 1 + 0x1p-23F}, state), 1);
    EXPECT_NEAR(run(draw, {-most, most}, state) / most, 2 * run(draw, {0, 1}, state) - 1, 1e-6);
  }
}

}  // namespace
}  // namespace gfc::test
