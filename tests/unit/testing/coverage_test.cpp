// `gfc test --coverage`. The counts are worked out by hand from the rules of time.

#include "testing.h"

namespace gfc::test {
namespace {

constexpr std::string_view toad = R"(extern event hurt(amount: int)
fn half(n: int) -> int {
  return n / 2
}
fn croak() { print("croak") }
monster Toad {
  var hops = 0
  when hops > 2 { goto rest }
  on hurt(amount: int) {
    if amount > 5 {
      goto flee
    } else if amount > 2 {
      hops = half(hops)
    }
  }
  start state hop {
    hops += 1
    wait 2
  }
  state rest { wait 100 }
  state flee {
    match hops { 0 => croak(); _ => goto dead }
  }
  final state dead { }
}
test "hops in ticks 0, 2 and 4, and rests from tick 5" { spawn Toad; wait 8 }
test "takes each way through the handler" {
  let toad = spawn Toad
  fn hit(amount: int) { if amount > 0 { send toad.hurt(amount) } }
  send toad.hurt(1); send toad.hurt(3); send toad.hurt(9)
}
)";

/// Its parameter is the engine.
class Coverage : public ::testing::TestWithParam<std::string>, public Scratch {
 protected:
  Finished cover(std::vector<std::string> arguments = {}) const {
    arguments.insert(arguments.begin(), {"test", "--engine", GetParam(), "--coverage", "lcov.info"});
    return gfc(arguments);
  }

  /// What follows the tag in each of its lines of the tracefile, with a space after each.
  std::string entries(const std::string& tag) const {
    std::string found;
    for (const std::string& line : lines_of(read("lcov.info"))) {
      if (line.starts_with(tag + ':')) found += line.substr(tag.size() + 1) + ' ';
    }
    return found;
  }

  void cover_source(std::string_view source) const {
    write("a.sbl", source);
    const Finished run = cover();
    EXPECT_EQ(run.status, 0) << run.out << run.err;
  }
};

TEST_P(Coverage, CountsLinesBranchesFunctionsAndStates) {
  write("toad.sbl", toad);
  EXPECT_THAT(cover().out, ::testing::EndsWith("0 failed\ncovered: lines 13 of 16, branches 5 of 7, states 3 of 4\n"));
  EXPECT_EQ(entries("SF"), (path() / "toad.sbl").string() + ' ');
  EXPECT_EQ(
      entries("FN"),
      "2,half 5,croak 9,Toad.on.hurt 16,Toad.state.hop 20,Toad.state.rest 21,Toad.state.flee 24,Toad.state.dead ");
  EXPECT_EQ(entries("FNDA"),
            "1,half 0,croak 3,Toad.on.hurt 2,Toad.state.hop 1,Toad.state.rest 1,Toad.state.flee 0,Toad.state.dead ");
  EXPECT_EQ(entries("BRDA"), "8,0,0,3 8,0,1,5 10,0,0,1 10,0,1,1 10,0,2,1 22,0,0,- 22,0,1,- ");
  EXPECT_EQ(entries("DA"), "2,1 3,1 5,0 8,8 9,3 10,3 11,1 12,2 13,1 16,2 17,3 18,3 20,1 21,1 22,0 24,0 ");
  EXPECT_EQ(entries("FNF") + entries("FNH") + entries("BRF") + entries("BRH") + entries("LF") + entries("LH"),
            "7 5 7 5 16 13 ");
}

TEST_P(Coverage, ALoopCountsEachTestAndAWaitCountsOnce) {
  cover_source(R"(monster M { start final state s {
    var n = 0
    while n < 2 {
      n += 1
    }
    for i in 0..3 {
      if i == 1 { n += 1 }; if i > 0 { n += 1 } else { n += 2 }
    }
    wait until tick > 3
    defer {
      print(n)
    }
  } }
  test "t" { spawn M; wait 9 })");
  EXPECT_EQ(entries("DA"), "1,1 2,1 3,3 4,2 6,4 7,3 9,1 10,1 11,1 ");
  EXPECT_EQ(entries("BRDA"), "3,0,0,2 3,0,1,1 7,0,0,1 7,0,1,2 7,1,0,2 7,1,1,1 ");
}

TEST_P(Coverage, AConditionThatIsAbandonedHasNoOutcome) {
  cover_source(R"(monster M {
    action slowly() -> bool { wait 5; return false }
    start final state s {
      race { if slowly() { print("yes") } } or { wait 1 }
    }
  }
  test "t" { spawn M; wait 9 })");
  EXPECT_EQ(entries("BRDA"), "4,0,0,0 4,0,1,0 ");
}

TEST_P(Coverage, WhatAConstantRulesOutIsNotCounted) {
  cover_source(R"(const loud = false
  monster M { start final state s {
    if loud {
      print("loud")
    }
    if tick > 0 { print("late") } else if loud { print("loud") }
  } }
  test "t" { spawn M; wait 1 })");
  EXPECT_EQ(entries("DA"), "2,1 3,1 6,1 ");
  EXPECT_EQ(entries("BRDA"), "6,0,0,0 6,0,2,1 ");
}

TEST_P(Coverage, HeirsAndTestsInOtherFilesAddToTheCodeThatTheyShare) {
  write("base.sbl", R"(monster Base {
    fn greet() { print("hello") }
    start state idle { greet(); wait 9 }
    state unused { goto idle }
  })");
  write("heir.sbl", R"(use base
    monster Heir extends Base {
      fn greet() { super() }
      state idle { super() }
    }
    test "heir" { spawn Heir; spawn Heir; wait 1 })");
  write("other.sbl", "use base\ntest \"base\" { spawn Base; wait 1 }");
  write("untested.sbl", "monster Alone { start state s { wait 1 } }");
  EXPECT_EQ(cover().status, 0);
  EXPECT_EQ(entries("FNDA"),
            "3,Base.greet 3,Base.state.idle 0,Base.state.unused 2,Heir.greet 2,Heir.state.idle 0,Alone.state.s ");
  EXPECT_EQ(cover({"other.sbl"}).status, 0);
  EXPECT_EQ(entries("FNDA"), "1,Base.greet 1,Base.state.idle 0,Base.state.unused ");
}

TEST_P(Coverage, AStateCountsWhenItIsEnteredAndNotWhenItGoesOn) {
  cover_source(R"(extern event poke()
  monster M {
    on poke { interrupt flinch }
    start state a { goto b }
    state b { wait 1 }
    state flinch { wait 1 }
  }
  test "t" { let m = spawn M(state = b); wait 3; send m.poke(); wait 6 })");
  EXPECT_EQ(entries("FNDA"), "1,M.on.poke 0,M.state.a 1,M.state.b 1,M.state.flinch ");
}

TEST_P(Coverage, IsWrittenForATestThatFailsUpToItsTrap) {
  write("a.sbl", R"(monster M { var n = 0; start state s {
    if 1 / n > 0 { n = 2 }
    n = 1
  } }
  test "t" { spawn M; wait 1 })");
  EXPECT_EQ(cover().status, 1);
  EXPECT_EQ(entries("DA"), "1,1 2,1 3,0 ");
  EXPECT_EQ(entries("BRDA"), "2,0,0,0 2,0,1,0 ");
}

TEST_P(Coverage, AScriptCountsEachRunOfItsExpectationsInEitherRole) {
  write("a.sba",
        "# gfc: test => duration > 0\n# gfc: test => duration < 9\n# gfc: test --patient b.sba => duration > 0\n"
        "Idle: 1\n\nIdle: 2\n");
  write("b.sba", "Idle: 1\n");
  write("c.sba", "\nIdle: 1\n");
  EXPECT_EQ(cover().status, 0);
  EXPECT_EQ(entries("DA"), "4,2 6,2 1,1 2,0 ");
}

TEST_P(Coverage, IsTheSameWithATraceAndARecordingWhichStillReplays) {
  cover_source(toad);
  const std::string plain = read("lcov.info");
  EXPECT_EQ(cover({"--trace", "--record", "a.nird"}).status, 0);
  EXPECT_EQ(read("lcov.info"), plain);
  EXPECT_EQ(gfc({"run", "a.nird"}).status, 0);
}

INSTANTIATE_TEST_SUITE_P(Engines, Coverage, ::testing::Values("jit", "interpreter"), name_for);

TEST(CoverageFile, ADashIsStandardOutputAndTheReportGivesWay) {
  const Scratch folder;
  folder.write("toad.sbl", toad);
  const Finished to_file = folder.gfc({"test", "--coverage", "lcov.info"}),
                 piped = folder.gfc({"test", "--coverage", "-"});
  EXPECT_EQ(piped.status, 0);
  EXPECT_EQ(piped.out, folder.read("lcov.info"));
  EXPECT_EQ(piped.err, to_file.err + to_file.out);
  const Finished clash = folder.gfc({"test", "--coverage", "-", "--format", "json"});
  EXPECT_EQ(clash.status, 2);
  EXPECT_THAT(clash.err, HasSubstr("both write to standard output"));
  EXPECT_THAT(files_under(folder.path()), ElementsAre("lcov.info", "toad.sbl"));
}

TEST(CoverageFile, ReplacesOnlyATracefile) {
  const Scratch folder;
  folder.write("ai/toad.sbl", toad);
  folder.write("notes.txt", "mine");
  for (const char* name : {"ai", "ai/toad.sbl", "new.sbl", "notes.txt"}) {
    const Finished run = folder.gfc({"test", "--coverage", name});
    EXPECT_EQ(run.status, 2) << name;
    EXPECT_EQ(run.out, "") << name;
  }
  EXPECT_EQ(folder.read("ai/toad.sbl"), toad);
  EXPECT_EQ(folder.read("notes.txt"), "mine");
  folder.write("lcov.info", "SF:/old.c\nend_of_record\n");
  EXPECT_EQ(folder.gfc({"test", "--coverage", "lcov.info", "--list"}).status, 2);
  EXPECT_EQ(folder.gfc({"test", "--coverage", "lcov.info"}).status, 0);
  EXPECT_THAT(folder.read("lcov.info"), HasSubstr("toad.sbl"));
}

TEST(CoverageFile, RefusesAPathThatWouldBreakALine) {
  const Scratch folder;
  folder.write("a\nDA:1,1/toad.sbl", toad);
  EXPECT_THAT(folder.gfc({"test", "--coverage", "lcov.info"}).err, HasSubstr("has a line break"));
}

TEST(CoverageFile, IsReadByGenhtmlWithoutAWarning) {
  if (lacks_tool("genhtml --version")) GTEST_SKIP() << "lcov is not on PATH";
  const Scratch folder;
  folder.write("my aï/toad.sbl", toad);
  folder.write("my aï/hop.sba", "Idle: 1\n");
  const Finished run =
      folder.shell("gfc test --coverage lcov.info >/dev/null 2>&1 && genhtml --branch-coverage lcov.info -o pages");
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.err, "");
  EXPECT_THAT(run.out, ::testing::AllOf(HasSubstr("(13 of 17 lines)"), HasSubstr("(5 of 7 functions)"),
                                        HasSubstr("(5 of 7 branches)")));
  EXPECT_THAT(folder.shell("find pages -name toad.sbl.gcov.html -exec cat {} +").out, HasSubstr("hops = half(hops)"));
}

}  // namespace
}  // namespace gfc::test
