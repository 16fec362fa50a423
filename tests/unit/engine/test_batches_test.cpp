// Tests that share their compiled code must do what each does alone.

#include "engine/test_batches.h"

#include <nlohmann/json.hpp>

#include "languages/sbl/language.h"
#include "project/project.h"
#include "testing.h"

namespace gfc::test {
namespace {

constexpr std::string_view archer = R"(
  extern fn aim(at place: vec) -> int
  extern let wind: float
  extern action draw(strength: int) cancellable
  extern action fetch() -> [int; 2]
  monster Archer {
    var score = 0
    var turns = 0
    when wind > 1.0 { goto rest }
    start state shoot {
      race { if draw(3) { score += aim at vec(1, 2) } } or { wait 4 }
      score += fetch()[1]
      var sum = 0
      for i in 0..turns { sum += aim at vec(0, 0) }
      print(score, sum)
    }
    final state rest { }
  }
)";

class SblTestBatches : public ::testing::TestWithParam<const char*>, public Scratch {
 protected:
  /// Each test's report from a run of them all, after checking it against a run of that test alone.
  nlohmann::json reports(const std::string& source) const {
    write("a.sbl", source);
    const std::vector<std::string> command{"test", "--trace", "--format", "json"};
    const auto run = [&](std::vector<std::string> options) {
      options.insert(options.begin(), command.begin(), command.end());
      return nlohmann::json::parse(gfc(options).out)["tests"];
    };
    nlohmann::json together = run({"--engine", GetParam()});
    for (const nlohmann::json& report : together)
      EXPECT_EQ(run({"--engine", "interpreter", "--only", formatted("a.sbl:{}", report["line"].get<int>())})[0],
                report);
    return together;
  }

  static std::string outcomes(const nlohmann::json& reports) {
    std::string all;
    for (const nlohmann::json& report : reports) all += report["status"] == "passed" ? '+' : '-';
    return all;
  }
};

TEST_P(SblTestBatches, EachTestHasItsOwnStandIns) {
  EXPECT_EQ(outcomes(reports(std::string(archer) + R"(
    test "none" { let a = spawn Archer; wait 3; expect a.score == 0 }
    test "a value" { fn aim(at place: vec) -> int { return int(place.y) }; let a = spawn Archer; wait 3; expect a.score == 6 }
    test "a reading" { fn wind() -> float { return 2.0 }; let a = spawn Archer; wait 1; expect a.state == Archer.rest }
    test "a cancel" {
      var dropped = 0
      action draw(strength: int) { defer { dropped += strength }; wait 9 }
      spawn Archer
      wait 5
      expect dropped == 3
    }
    test "a failure" { action draw(strength: int) -> bool { return false }; fn aim(at place: vec) -> int { expect false; return 1 }
      let a = spawn Archer; wait 3; expect a.score == 0 }
    test "an array" { action fetch() -> [int; 2] { wait 1; return [1, 5] }; let a = spawn Archer; wait 2; expect a.score == 5 }
    test "wrong" { fn aim(at place: vec) -> int { expect place.x == 0.0; return 1 }; spawn Archer; wait 1 }
  )")),
            "++++++-");
}

TEST_P(SblTestBatches, TheLimitOnWorkIsThatOfATestAlone) {
  // A turn takes under 20 steps with this stand-in, and over 50 with a choice among several.
  const nlohmann::json all = reports(std::string(archer) + R"(
    test "other" { fn aim(at place: vec) -> int { return 2 }; spawn Archer; wait 1 }
    test "heavy" { fn aim(at place: vec) -> int { return 1 }; spawn Archer(turns = 500000); wait 1 }
    test "runaway" { fn aim(at place: vec) -> int { return 1 }; spawn Archer(turns = 9000000); wait 1 }
  )");
  EXPECT_EQ(outcomes(all), "++-");
  EXPECT_THAT(all[1].dump(), HasSubstr("500000"));
}

TEST_P(SblTestBatches, StandInsMayCallEachOthersExternsAndTheArenasStayItsOwn) {
  EXPECT_EQ(outcomes(reports(R"(
    extern fn up() -> int
    extern fn down() -> int
    test "one way" { fn up() -> int { return down() + 1 }; expect up() == 1 }
    test "the other" { fn down() -> int { return up() + 2 }; expect down() == 2 }
  )")),
            "++");
  EXPECT_EQ(outcomes(reports(R"(
    use arena
    monster Rat { var seen = none; start state s { seen = player } }
    test "real" { map("#####", "#R@ #", "#####"); let r = spawn Rat; wait 1; expect r.seen != none }
    test "replaced" { map("#####", "#R@ #", "#####"); fn player() -> entity { return none }; let r = spawn Rat; wait 1; expect r.seen == none }
  )")),
            "++");
}

INSTANTIATE_TEST_SUITE_P(Engines, SblTestBatches, ::testing::Values("tiered", "jit"),
                         [](const auto& engine) { return std::string(engine.param); });

TEST(SblTestsAlone, AStandInThatOnlySetsItsTestsVariableStillLoadsAsBytecode) {
  const Scratch folder;
  folder.write("a.sbl", R"(
    extern fn ring()
    monster Bell { start state s { ring() } }
    test "rings" { var n = 0; fn ring() { n += 1 }; spawn Bell; wait 3; expect n == 3 })");
  const Finished run = folder.gfc({"test", "--engine", "interpreter"});
  EXPECT_EQ(run.status, 0) << run.err;
}

TEST(SblTestBatchesOfAProgram, AHundredTestsShareOneCompiledMonster) {
  const Scratch folder;
  std::string source(archer);
  for (int i = 0; i < 150; ++i) {
    source +=
        formatted(
            R"(test "t" {{ fn aim(at place: vec) -> int {{ return {0} }}; let a = spawn Archer; wait 1; expect a.score == {0} }})",
            i) +
        '\n';
  }
  Project project;
  const AnalysedUnit unit = project.analyse(folder.write("a.sbl", source));
  const sbl::Compiled& compiled = sbl::compiled_of(*unit.analysis);
  engine::TestBatches batches(compiled);
  for (const sbl::Test& test : compiled.tests) batches.enrol(test);
  std::vector<std::unique_ptr<engine::Session>> sessions;
  std::set<const sbl_type*> archers;
  for (const sbl::Test& test : compiled.tests) {
    engine::Session& session = *sessions.emplace_back(batches.start(test, 0, {engine::Engine::interpreter}));
    while (session.step()) {
    }
    EXPECT_FALSE(session.failure());
    archers.insert(session.monsters().at(0).type);
  }
  EXPECT_EQ(archers.size(), 2U);
}

}  // namespace
}  // namespace gfc::test
