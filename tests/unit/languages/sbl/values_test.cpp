// What SBL's expressions and statements compute, JIT-run. The expected values are worked out by hand.

#include <cmath>
#include <numbers>

#include "support/monsters.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

TEST(SblValues, IntsWrapAndTruncate) {
  EXPECT_EQ(printed("print(most + 1, -most - 2, most * 2); print(-7 / two, -7 % two, 7 % -two); print(least / minus, "
                    "least % minus, -least)",
                    "var most = 2147483647; var least = -2147483648; var two = 2; var minus = -1"),
            "-2147483648 2147483647 -2|-3 -1 1|-2147483648 0 -2147483648");
}

TEST(SblValues, ShiftsUseFiveBitsAndKeepTheSign) {
  EXPECT_EQ(printed("print(one << 33, -8 * one >> 1, one << -1, 0xFFFFFFFF, ~one, 6 & 3 | 8 ^ one)", "var one = 1"),
            "2 -4 -2147483648 -1 -2 11");
}

TEST(SblValues, OperatorsBindAsDocumented) {
  EXPECT_EQ(
      printed("print(1 + 2 * 3 << 1, 10 - 3 - 2, 1 | 2 == 3, not 1 == 2, true or false and false, -2 * -3, 3 > 2.5)"),
      "14 5 true true true 6 true");
}

TEST(SblValues, FloatsAreSinglePrecisionAndNeverFused) {
  // (1 + 2^-12)^2 is 1 + 2^-11 + 2^-24, whose last term survives only a fused multiply and add.
  EXPECT_EQ(printed("print(big + 1, a * a - (1 + 1.0 / 2048), 1 / zero, 7 / 2.0, 0.1)",
                    "var big = 16777216.0; var a = 1 + 1.0 / 4096; var zero = 0.0"),
            "16777216.0 0.0 inf 3.5 0.1");
}

TEST(SblValues, ConvertingToIntSaturates) {
  EXPECT_EQ(
      printed("print(int(-2.9 * one), int(1e20 * one), int(-1e20 * one), int((one - 1) / 0), int(true), float(3))",
              "var one = 1.0"),
      "-2 2147483647 -2147483648 0 1 3.0");
}

TEST(SblValues, TimesAreTicksWithHalvesRoundedUp) {
  EXPECT_EQ(printed("print(1s, 0.5s, 200ms, 60ms, 1ms, 0s, 0.3s, 2.3s)"), "25 13 5 2 1 0 8 58");
  Analysed at_sixty("m.sbl", {{"gfc.toml", "[sbl]\ntick_rate = 60"}, {"m.sbl", monster("wait 0.5s")}});
  EXPECT_THAT(at_sixty.dump("ir"), HasSubstr("wait 30"));
}

TEST(SblValues, Vectors) {
  EXPECT_EQ(printed("v.x += 0.5 - 0.5; print(v + vec(1, 1), -v, 2 * v / 4, length(v), normalize(v), normalize(v - v), "
                    "dot(v, v), v == v, v != vec(3, 5))",
                    "var v = vec(3, 4)"),
            "[4.0, 5.0] [-3.0, -4.0] [1.5, 2.0] 5.0 [0.6, 0.8] [0.0, 0.0] 25.0 true true");
}

TEST(SblValues, ArraysAreValues) {
  EXPECT_EQ(
      printed("var b = a; b[1] = 9; let c = doubled(b); a = [a[2], a[1], a[0]]; grid[1][0] = true; print(a, b, c, "
              "len(grid[0]), grid)",
              "var a = [1, 2, 3]; var grid: [[bool; 2]; 2]\n"
              "fn doubled(given: [int; 3]) -> [int; 3] { var r = given; for i in 0..len(r) { r[i] *= 2 }; return r }"),
      "[3, 2, 1] [1, 9, 3] [2, 18, 6] 2 [[false, false], [true, false]]");
}

TEST(SblValues, ConstantsComeInAnyOrderAndCanBeAggregates) {
  EXPECT_EQ(printed("var i = 1; print(path[i], path[0].y, size, len(cells))",
                    "const path = [vec(0, half), vec(size, 1)]; const half = sin(30); const size = int(sqrt(16)); var "
                    "cells: [int; size + 1]"),
            "[4.0, 1.0] 0.5 4 5");
}

TEST(SblValues, EnumsTextsEntitiesAndStates) {
  const Ran ran(
      "enum Mood { calm, angry }\n" +
          monster(R"(print(m, m == Mood.calm, t == "a\"b", t, self, e == none, id, state, state == main, M.other))",
                  R"(var m = Mood.angry; var t = "a\"b"; var e: entity; state other { })"),
      1, 2);
  EXPECT_THAT(ran.prints(), ElementsAre("angry false true a\"b 1 true 0 main true other",
                                        "angry false true a\"b 2 true 1 main true other"));
}

TEST(SblValues, NumericBuiltins) {
  EXPECT_EQ(printed("print(abs(-n), abs(-x), min(n, 2), max(n, x), clamp(n, 4, 9), clamp(x, 0, 1), floor(x), "
                    "floor(-x), floor(1e10 * x))",
                    "var n = 3; var x = 2.5"),
            "3 2.5 2 3.0 4 1.0 2.0 -3.0 2.5e+10");
}

TEST(SblValues, TrigonometryIsExactAtRightAnglesAndCloseElsewhere) {
  EXPECT_EQ(
      printed(
          "print(sin(2 * r), cos(r), sin(-r), cos(4 * r), atan2(r, r), atan2(0, -r), atan2(-r, 0), atan2(0, r - r))",
          "var r = 90.0"),
      "0.0 0.0 -1.0 1.0 45.0 180.0 -90.0 0.0");
  const Ran ran(monster("let a = tick * 7.25 - 720; print(sin(a)); print(cos(a)); print(atan2(a, 100 - tick))"), 200);
  for (std::size_t tick = 0; tick < 200; ++tick) {
    constexpr double radians = std::numbers::pi / 180;
    const double angle = static_cast<double>(tick) * 7.25 - 720;
    EXPECT_NEAR(std::stod(ran.prints()[3 * tick]), std::sin(angle * radians), 2e-7);
    EXPECT_NEAR(std::stod(ran.prints()[3 * tick + 1]), std::cos(angle * radians), 2e-7);
    EXPECT_NEAR(std::stod(ran.prints()[3 * tick + 2]), std::atan2(angle, 100 - static_cast<double>(tick)) / radians,
                3e-5);
  }
}

TEST(SblValues, OperandsAreEvaluatedLeftToRightAndLogicShortCircuits) {
  EXPECT_EQ(
      printed("print(n + bump() + n, n); print(n < 0 and bump() > 0, n > 0 or bump() > 0, n); n += bump(); print(n)",
              "var n = 1; fn bump() -> int { n *= 10; return 0 }"),
      "11 10|false true 10|100");
}

TEST(SblValues, Loops) {
  EXPECT_EQ(printed("var end = 5; var sum = 0\n"
                    "for i in 1..end { end = 0; if i == 2 { continue }; sum += i }\n"
                    "repeat 3 { sum *= 2 }; repeat -1 { sum = 0 }\n"
                    "while sum % 5 != 0 { sum += 1 }\n"
                    "loop { sum -= 20; if sum < 20 { break } }\n"
                    "for i in 2147483646..2147483647 { print(i) }; print(sum)"),
            "2147483646|5");
}

TEST(SblValues, MatchAndIf) {
  EXPECT_EQ(printed("for i in -1..3 { match i { -1 => print(\"minus\"); one => { print(\"one\") }; _ => if i == 0 { "
                    "print(0) } else if i == 9 { } else { print(\"else\") } } }",
                    "const one = 1"),
            "minus|0|one|else");
}

TEST(SblValues, CommandsTakeLabelsDefaultsAndOverloads) {
  EXPECT_EQ(printed("let far = 5; move to far by 2; move to -far + 1 with 3; move from far; move to position of far + "
                    "1; move to (position of far) by far; print(position of 1 | 2 == 30)",
                    "fn move(to a: int, by b: int = 1, with c: float = 0) { print(a, b, c) }\n"
                    "fn move(from a: int) { print(\"from\", a) }\n"
                    "fn position(of a: int) -> int { return 10 * a }"),
            "5 2 0.0|-4 1 3.0|from 5|60 1 0.0|50 5 0.0|true");
}

TEST(SblValues, ADeclarationHidesABuiltin) {
  EXPECT_EQ(printed("let tick = 7; print(tick, abs(1))", "fn abs(x: int) -> int { return 42 }"), "7 42");
}

TEST(SblValues, RandomNumbersDependOnSeedAndId) {
  const std::string source = monster("", "var n = random(0, 1000000)");
  EXPECT_EQ(Ran(source, 0, 2, 5).variable("n", 1), Ran(source, 0, 3, 5).variable("n", 1));
  EXPECT_NE(Ran(source, 0, 2, 5).variable("n", 1), Ran(source, 0, 2, 6).variable("n", 1));
  EXPECT_NE(Ran(source, 0, 2, 5).variable("n", 0), Ran(source, 0, 2, 5).variable("n", 1));
  EXPECT_EQ(printed("print(random(4, 4), random(9, 2), random(-3, -2), chance(0), chance(1))"), "4 9 -3 false true");
}

TEST(SblValues, ChoicesFollowTheirWeights) {
  const Ran ran(
      monster(
          "choose { 3 => a += 1; 0 => never += 1; weight => b += 1; -5 => never += 1 }; choose { 0 => never += 1 }\n"
          "if random(-2, 2) == -2 { low += 1 }; if chance(0.25) { lucky += 1 }",
          "var a = 0; var b = 0; var never = 0; var weight = 1; var low = 0; var lucky = 0"),
      8000);
  // Four standard deviations of 8,000 draws at a quarter.
  for (const char* quarter : {"b", "low", "lucky"}) EXPECT_NEAR(std::stoi(ran.variable(quarter)), 2000, 155) << quarter;
  EXPECT_EQ(std::stoi(ran.variable("a")) + std::stoi(ran.variable("b")), 8000);
  EXPECT_EQ(ran.variable("never"), "0");
}

/// The builder folds constants with ir::evaluate, and LLVM computes the same expressions from variables.
TEST(SblValues, FoldedAndCompiledArithmeticAgree) {
  const auto check = [](const std::vector<std::string>& values, const std::string& operations) {
    std::string folded;
    for (const std::string& a : values) {
      for (const std::string& b : values)
        folded += replaced(replaced(operations, "A", "(" + a + ")"), "B", "(" + b + ")") + '\n';
    }
    const std::string compiled = "for i in 0..len(v) { for j in 0..len(v) { " +
                                 replaced(replaced(operations, "A", "v[i]"), "B", "v[j]") + " } }";
    EXPECT_EQ(printed(folded), printed(compiled, "var v = [" + joined(values, ", ") + "]"));
  };
  check({"-2147483648", "-33", "-1", "1", "31", "2147483647"},
        "print(A + B, A - B, A * B, A / B, A % B, A << B, A >> B, A ^ B, A < B, A >= B, -A, float(A))");
  check({"0.0", "-0.0", "0.1", "-2.5", "3e38", "1e-40", "0.0 / 0.0"},
        "print(A + B, A * B, A / B, A < B, A >= B, A != B, min(A, B), abs(A), int(A), sqrt(A), floor(A), sin(A), "
        "atan2(A, B))");
}

}  // namespace
}  // namespace gfc::test
