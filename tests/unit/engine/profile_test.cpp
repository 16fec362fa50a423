// `gfc run --profile`. The figures are worked out from the prices in docs/sbl.md.

#include <nlohmann/json.hpp>

#include "testing.h"

namespace gfc::test {
namespace {

using ::testing::Contains;
using ::testing::Key;
using ::testing::Pair;

/// Its parameter is the engine.
class Profile : public ::testing::TestWithParam<std::string>, public Scratch {
 protected:
  Finished run(std::string_view source, std::vector<std::string> arguments) const {
    write("a.sbl", source);
    arguments.insert(arguments.begin(), {"run", "a.sbl", "--engine", GetParam(), "--profile"});
    return gfc(arguments);
  }

  nlohmann::json json_for(std::string_view source, int ticks, int count = 1) const {
    return nlohmann::json::parse(
        run(source, {"--ticks", std::to_string(ticks), "--count", std::to_string(count), "--format", "json"}).out);
  }

  static std::map<int, std::int64_t> steps_by_line(const nlohmann::json& result) {
    std::map<int, std::int64_t> steps;
    for (const nlohmann::json& each : result["work"]) steps[each["line"]] = each["steps"];
    return steps;
  }
};

TEST_P(Profile, GivesEachLineItsOwnWork) {
  const auto steps = steps_by_line(json_for(R"(fn third(x: float) -> float {
      return x / 3
    }
    monster M {
      var n = 0; var x = sin(float(id))
      start state s {
        n += 1
        x = third(x)
        x = sin(x)
        if n > 100 {
          n = 0
        }
      }
    })",
                                            10, 2));
  // Each line runs 20 times. A call is 5, and 1 for each argument.
  EXPECT_EQ(steps.at(2), 20 * (10 + 1));
  EXPECT_EQ(steps.at(7), 20 * (1 + 1 + 1));
  EXPECT_EQ(steps.at(8), 20 * (1 + 6 + 1));
  EXPECT_THAT(steps.at(9), ::testing::AllOf(::testing::Ge(20 * 50), ::testing::Le(20 * 110)));
  EXPECT_EQ(steps.at(10), 20 * (1 + 1 + 1));
  EXPECT_THAT(steps, Not(Contains(Key(11))));
}

TEST_P(Profile, CountsAGuardAndAConditionInEachTickThatTestsThem) {
  const auto steps = steps_by_line(json_for(R"(monster M {
      var n = 0
      start state s {
        when n == 1 {
          n = 2
        }
        wait until (
          n / (n + 1) == 5)
        n = 3
      }
    })",
                                            7));
  EXPECT_THAT(steps, Contains(Pair(4, 7 * (1 + 1 + 1 + 1))));
  EXPECT_GE(steps.at(8), 7 * (2 + 1 + 10 + 1));
  EXPECT_THAT(steps, ::testing::AllOf(Not(Contains(Key(5))), Not(Contains(Key(9)))));
}

TEST_P(Profile, IsInTheStepsOfTheWorkLimitAndIsGivenAfterATrap) {
  const nlohmann::json result = json_for("monster M { var x = 1.0; start state s { loop { x = x % 7.5 } } }", 1);
  EXPECT_EQ(result["monsters"][0]["status"], "trapped");
  EXPECT_NEAR(result["work"][0]["steps"].get<double>(), 20'000'000, 1'000);
}

constexpr std::string_view walker = R"(use arena
monster M {
  start state s {
    repeat 3 { shout within distance to player }
    race {
      move to here + vec(0, 3)
    } or {
      wait 3
    }
    wait 100
  }
})";

TEST_P(Profile, CountsEachCallOfAnExternAndEachTickOfAnAction) {
  // The action is the first branch, so it also runs in the tick in which the wait ends.
  EXPECT_EQ(json_for(walker, 9)["extern_calls"], nlohmann::json::parse(R"([
    {"file": "a.sbl", "line": 4, "calls": 9, "externs": {"distance_to": 3, "player": 3, "shout_within": 3}},
    {"file": "a.sbl", "line": 6, "calls": 5, "externs": {"here": 1, "move_to": 4}}])"));
}

TEST_P(Profile, AddsWhatAnExternCharges) {
  const auto steps_among = [&](int count) {
    return steps_by_line(json_for("use arena\nmonster M { start state s {\nshout within 99\nwait 9 } }", 1, count))
               .at(3) /
           count;
  };
  // The arena charges for each monster that hears.
  EXPECT_GE(steps_among(3), steps_among(1) + 200);
}

TEST_P(Profile, ShowsTheTopTenLinesAsText) {
  std::string source = "monster M { var n = 0; start state s {\n\tn = n * n\n";
  for (int line = 3; line < 14; ++line) source += "n = 1\n";
  const std::string out = run(source + "} }", {"--ticks", "10"}).out;
  EXPECT_THAT(out, HasSubstr("n = 1\nwork: 160 steps\n"
                             "  40   25.0%  a.sbl:2   n = n * n\n"
                             "  20   12.5%  a.sbl:13  n = 1\n"
                             "  10    6.2%  a.sbl:3   n = 1\n"));
  EXPECT_THAT(out, ::testing::EndsWith("a.sbl:10  n = 1\n  and 2 more lines\nexterns: 0 calls\n"));
}

TEST_P(Profile, OfARecordedRunIsThatOfTheRun) {
  const std::string live = run(walker, {"--trace", "--record", "run.nird"}).out;
  EXPECT_THAT(live, HasSubstr("externs: 14 calls"));
  EXPECT_EQ(gfc({"run", "run.nird", "--engine", GetParam(), "--trace", "--profile"}).out, live);
}

INSTANTIATE_TEST_SUITE_P(Engines, Profile, ::testing::Values("jit", "interpreter"), name_for);

TEST(ProfileOfAGame, HasTheCallsAndTheChargesThatWereRecorded) {
  const Scratch folder;
  folder.write("scout.sbl", R"(extern fn search()
    extern action walk() cancellable
    monster Scout { start state s {
      search()
      race {
        walk()
      } or { wait 2 }
      vanish()
    } }
    extern fn vanish())");
  folder.write("game.c", R"(#include <gfc/monsters.h>
    #include "out/scout.h"
    static sbl_world *world;
    void sbl_vanish(void *host, sbl_monster *self) { sbl_world_remove(world, self->entity); }
    void sbl_search(void *host, sbl_monster *self) { SBL_CHARGE(self, 7000); }
    sbl_status sbl_walk(void *host, sbl_monster *self, sbl_call *call) { SBL_CHARGE(self, 100); return SBL_RUNNING; }
    void sbl_walk_cancel(void *host, sbl_monster *self, sbl_call *call) {}
    int main(void) {
      world = sbl_world_create(&scout_program, 0, NULL);
      sbl_world_record(world, "fight.nird", 0);
      for (int i = 0; i < 2; ++i) sbl_world_spawn(world, "Scout", NULL, 0);
      for (int i = 0; i < 9; ++i) sbl_world_tick(world);
      sbl_world_destroy(world);
    })");
  const Finished played = folder.shell(
      "gfc build scout.sbl --record -o out && cc game.c out/scout.o -lgfc_runtime -lstdc++ -o game && ./game && rm "
      "*.sbl");
  ASSERT_EQ(played.status, 0) << played.err;
  const auto result = nlohmann::json::parse(folder.gfc({"run", "fight.nird", "--profile", "--format", "json"}).out);
  EXPECT_EQ(result["work"][0], nlohmann::json({{"file", "scout.sbl"}, {"line", 4}, {"steps", 2 * (50 + 7000)}}));
  EXPECT_EQ(result["work"][1], nlohmann::json({{"file", "scout.sbl"}, {"line", 6}, {"steps", 2 * (50 + 3 * 100)}}));
  EXPECT_EQ(result["extern_calls"], nlohmann::json::parse(R"([
    {"file": "scout.sbl", "line": 6, "calls": 8, "externs": {"walk": 6, "walk_cancel": 2}},
    {"file": "scout.sbl", "line": 4, "calls": 2, "externs": {"search": 2}},
    {"file": "scout.sbl", "line": 8, "calls": 2, "externs": {"vanish": 2}}])"));
}

}  // namespace
}  // namespace gfc::test
