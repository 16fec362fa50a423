// SBL's rules of time, JIT-run. Each log is "tick:text", worked out by hand from docs/sbl.md.

#include "support/monsters.h"
#include "testing.h"

namespace gfc::test {
namespace {

std::string log_of(const std::string& body, std::uint32_t ticks, const std::string& members = "") {
  return Ran(monster(body, members), ticks).log();
}

TEST(SblTime, ABodyThatWaitedStartsAgainAtOnce) { EXPECT_EQ(log_of("print(tick); wait 3", 8), "0:0|3:3|6:6"); }

TEST(SblTime, ABodyThatDidNotWaitStartsAgainNextTick) { EXPECT_EQ(log_of("print(); wait 0; wait -5", 3), "0:|1:|2:"); }

TEST(SblTime, WaitUntilTestsNowAndOnceATick) {
  EXPECT_EQ(log_of("wait until true; print(1); wait until tick == 2; print(2); wait; print(3); stop", 9),
            "0:1|2:2|3:3");
}

TEST(SblTime, GotoStartsTheStateInThisTickAndDropsActions) {
  EXPECT_EQ(log_of("leave(); print(\"never\")", 5,
                   "action leave() { wait 2; jump(); print(\"never\") }; fn jump() { goto next }; state next { "
                   "print(state); wait 2 }"),
            "2:next|4:next");
}

TEST(SblTime, ActionsWaitInsideExpressions) {
  EXPECT_EQ(log_of("let a = 100; print(a + slow(2) * slow(3), [slow(1), a]); stop", 9,
                   "action slow(n: int) -> int { wait n; return n }"),
            "6:106 [1, 100]");
}

TEST(SblTime, CompoundAssignmentReadsItsTargetLast) {
  EXPECT_EQ(log_of("health -= slow(); print(health); stop", 9,
                   "var health = 100; when tick == 1 { health -= 30 }; action slow() -> int { wait 2; return 5 }"),
            "2:65");
}

TEST(SblTime, GuardsRunInOrderUntilOneChangesTheState) {
  EXPECT_EQ(log_of("when true { print(\"c\") }\nwhen tick == 1 { goto next }\nwhen true { print(\"d\") "
                   "}\nprint(\"body\"); wait 9",
                   3,
                   "when tick < 2 { print(\"a\") }; when tick == 0 { print(\"b\") }; state next { when true { "
                   "print(\"e\") }; print(\"next\"); wait 9 }"),
            "0:a|0:b|0:c|0:d|0:body|1:a|1:c|1:next|2:e");
}

TEST(SblTime, OnlyAStatesOwnGuardRestartsIt) {
  EXPECT_EQ(log_of("print(); wait 3", 4, "when true { again(); print(\"never\") }; fn again() { goto main }"), "0:|3:");
  EXPECT_EQ(log_of("when tick == 2 { goto main }\nprint(); wait 3", 6), "0:|2:|5:");
}

TEST(SblTime, AFinalStateIgnoresTheMonstersGuardsAndThenStops) {
  const Ran ran(monster("wait 9",
                        "when tick == 1 { goto dying }; when tick == 2 { goto main }; final state dying { when tick == "
                        "2 { print(\"own\") }; wait 2; print(\"end\") }"),
                9);
  EXPECT_EQ(ran.log(), "2:own|3:end");
  EXPECT_EQ(ran.state(), "dying");
  EXPECT_EQ(ran.crowd()[0].status, SBL_STOPPED);
}

TEST(SblTime, ARaceEndsWithItsFirstBranch) {
  EXPECT_EQ(log_of("race { loop { print(\"a\"); wait 2 } } or { wait 4; print(\"b\") } or { wait 4; print(\"never\") "
                   "}; print(\"after\"); stop",
                   9),
            "0:a|2:a|4:a|4:b|4:after");
  EXPECT_EQ(log_of("race { } or { print(\"never\") }; print(1)", 2), "0:1|1:1");
}

TEST(SblTime, TogetherEndsWithItsLastBranchAndBothNest) {
  EXPECT_EQ(log_of("var n = 0\ntogether { count(3, 2); n += 1 } and { race { count(7, 9) } or { wait 1 }; n += 10 } "
                   "and { }\nprint(n); stop",
                   12, "action count(every: int, times: int) { for i in 0..times { wait every; print(every, i) } }"),
            "3:3 0|6:3 1|6:11");
}

TEST(SblTime, AnInterruptMakesTheBodyLate) {
  const std::string flinch = "state flinch { print(state); wait 3 }; state stun { print(state); wait 1 }\n";
  const std::string body = "let kept = tick + 7; wait 4; print(kept, state); stop";
  EXPECT_EQ(log_of(body, 20, flinch + "when tick == 2 { interrupt flinch }"), "2:flinch|7:7 main");
  EXPECT_EQ(log_of(body, 20, flinch + "when tick == 2 { interrupt flinch }; when tick == 3 { interrupt stun }"),
            "2:flinch|3:stun|6:7 main");
  EXPECT_EQ(log_of(body, 20, flinch + "when tick == 2 { interrupt flinch }; when tick == 3 { goto main }"),
            "2:flinch|7:10 main");
  EXPECT_EQ(log_of(body, 20, flinch + "when tick == 2 { interrupt flinch }; when true { interrupt main }"),
            "2:flinch|7:7 main");
}

TEST(SblTime, ATrapStopsOneMonsterAndRecordsItsPlace) {
  const Ran ran(monster("n += 1\nprint(6 / (id - 1))", "var n = 0"), 2, 3);
  EXPECT_EQ(ran.log(), "0:-6|0:6|1:-6|1:6");
  EXPECT_EQ(ran.variable("n", 1), "1");
  ASSERT_EQ(ran.crowd()[1].status, SBL_TRAPPED);
  const sbl_trap& trap = ran.type().traps[ran.crowd()[1].trap];
  EXPECT_EQ(formatted("{} at {}:{}:{}", trap.reason, trap.file, trap.line, trap.column),
            "division by zero at test.sbl:5:9");
}

TEST(SblTime, ActionsThatDoubleFortyDeepCompileAndStaySmall) {
  std::string actions = "var n = 0; action a0() { n += 1; wait }\n";
  for (int i = 1; i <= 40; ++i) actions += formatted("action a{0}() {{ a{1}(); a{1}() }}\n", i, i - 1);
  const Ran ran(monster("a40()", actions), 50);
  EXPECT_EQ(ran.variable("n"), "50");
  // The header, `n`, and one word to resume each of the 41 actions and the state.
  EXPECT_EQ(ran.type().size, 32 + 4 + 42 * 4);
}

TEST(SblTime, AMonsterTooLargeToOptimiseKeepsTheSameRules) {
  std::string states = "var n = 0\n";
  for (int i = 0; i < 800; ++i) states += formatted("state s{} {{ n += 1; wait 2; goto s{} }}\n", i, (i + 1) % 800);
  const Ran ran(monster("goto s0", states), 1700);
  EXPECT_EQ(ran.variable("n"), "850");
  EXPECT_EQ(ran.state(), "s49");
}

TEST(SblTime, ValuesThatAreNeverLiveTogetherShareBytes) {
  const std::string stretch = "if tick >= 0 { var a: [int; 10]; wait; print(a) }\n";
  const Ran ran(
      monster("var unkept: [int; 99]; print(unkept[0])\n" + stretch + stretch, "state other { " + stretch + " }"), 0);
  EXPECT_EQ(ran.type().size, 32 + 4 + 40);
}

}  // namespace
}  // namespace gfc::test
