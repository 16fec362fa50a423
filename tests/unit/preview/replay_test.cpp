// What a monsters' page holds of a run, a test or a recording.

#include <random>

#include <nlohmann/json.hpp>

#include "support/games.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

using nlohmann::json;

/// A captain orders a new runner about in each round. Between them they have every kind of line that a trace has.
constexpr std::string_view drill = R"(use arena
event march(steps: int)
monster Runner {
  var done = 0
  on march(steps: int) { done += steps; interrupt salute }
  start state wait_for_orders { look for player; wait 7 }
  state salute { defer { print("at ease") }; wait 2 }
}
monster Captain {
  start state drill {
    let runner = spawn Runner()
    repeat 9 { send runner.march(random(1, 9)); wait 5 }
  }
}
)";

class PreviewReplay : public ::testing::Test, public Scratch {
 protected:
  json page_of(const std::string& arguments, int status = 0) const {
    const Finished run = shell("gfc preview --format json -o - " + arguments);
    EXPECT_EQ(run.status, status) << arguments << '\n' << run.err;
    return json::parse(run.out);
  }

  json replay_of(const std::string& arguments) const { return page_of(arguments)["view"]["replays"][0]; }

  /// The first replay's log, in the form of `--trace`.
  static std::vector<std::string> log_in(const json& page) {
    const json& log = page["view"]["replays"][0]["log"];
    std::vector<std::string> lines;
    for (std::size_t i = 0; i < log["ticks"].size(); ++i) {
      const json& saying = log["sayings"][log["lines"][i].get<std::size_t>()];
      const Path file = page["sources"][saying["place"][0].get<std::size_t>()]["name"].get<std::string>();
      lines.push_back(formatted(
          "tick {:>3}  {}: {}{}", log["ticks"][i].get<int>(),
          log["names"][log["speakers"][i].get<std::size_t>()].get<std::string>(), saying["text"].get<std::string>(),
          saying["kind"] == "print" ? ""
                                    : formatted("  [{}:{}]", file.filename().string(), saying["place"][1].get<int>())));
    }
    return lines;
  }

  /// What a command with `--trace` prints of these ticks.
  std::vector<std::string> trace_of(const std::string& command, int first = 0, int last = INT32_MAX) const {
    std::vector<std::string> lines;
    for (const std::string& whole : lines_of(shell(command + " --trace --engine interpreter").out)) {
      const std::string line(trimmed(whole));
      if (!line.starts_with("tick ")) continue;
      if (const int tick = std::stoi(line.substr(5)); first <= tick && tick <= last) lines.push_back(line);
    }
    EXPECT_THAT(lines, Not(IsEmpty())) << command;
    return lines;
  }
};

TEST_F(PreviewReplay, TheLogEqualsTheTrace) {
  copy_in(source_root() / "examples/monsters", ".");
  write("drill.sbl", drill);
  for (const std::string run : {"drill.sbl --count 2", "cellar.sbl --map cellar.map", "crab.sbl --count 3 --seed 5"})
    EXPECT_EQ(log_in(page_of(run + " --ticks 300")), trace_of("gfc run --ticks 300 " + run)) << run;
}

TEST_F(PreviewReplay, AnyWindowsLogIsThatPartOfTheTrace) {
  write("drill.sbl", drill);
  std::mt19937 random(1);
  for (int round = 0; round < 5; ++round) {
    const int from = static_cast<int>(random() % 200), end = from + 10 + static_cast<int>(random() % 50);
    const std::string run = formatted("drill.sbl --count 2 --seed {} --ticks {}", round, end);
    const json page = page_of(formatted("{} --from {}", run, from));
    EXPECT_EQ(log_in(page), trace_of("gfc run " + run, from)) << run << " from " << from;
    EXPECT_EQ(page["view"]["replays"][0]["firstTick"], from);
    EXPECT_EQ(page["view"]["replays"][0]["lastTick"], end - 1);
  }
}

TEST_F(PreviewReplay, ALogHasNoLimitOfItsOwnOnLines) {
  write("a.sbl", "monster A { start state s { print(tick); wait } }\n");
  // Each monster starts, and then prints in each tick.
  EXPECT_EQ(replay_of("a.sbl --count 50")["log"]["lines"].size(), 50U * 501);
}

TEST_F(PreviewReplay, APrintHasItsOwnLine) {
  write("a.sbl", "fn greet() {\n  print(1)\n}\nmonster A { start final state s {\n  greet()\n  print(2)\n} }\n");
  json prints = json::array();
  const json replay = replay_of("a.sbl");
  for (const json& saying : replay["log"]["sayings"]) {
    if (saying["kind"] == "print") prints.push_back({saying["text"], saying["place"][1]});
  }
  EXPECT_EQ(prints, json::parse(R"([["1", 2], ["2", 6]])"));
}

TEST_F(PreviewReplay, AWindowBeyondTheEndMovesIntoTheRun) {
  write("a.sbl", "monster A { start state s { wait } }\ntest \"short\" { spawn A(); wait 300 }\n");
  EXPECT_THAT(shell("gfc preview a.sbl -o - --ticks 40 --from 40").err, HasSubstr("--ticks counts from its start"));
  ASSERT_EQ(shell("gfc run a.sbl --ticks 40 --record a.nird").status, 0);
  const json run = replay_of("a.nird --from 1000");
  EXPECT_EQ(run["firstTick"], 39);
  EXPECT_EQ(run["lastTick"], 39);
  const json test = replay_of("a.sbl --test short --from 1000");
  EXPECT_LE(test["firstTick"], 300);
  EXPECT_EQ(test["lastTick"], 300);
  EXPECT_EQ(test["run"]["lastTick"], 300);
}

TEST_F(PreviewReplay, ATestIsChosenByNameOrLineAndItsFailureIsShown) {
  write("a.sbl", R"(monster A { var n = 0; start state s { n += 1; print(n); wait } }
    test "counts" { let a = spawn A(); wait 3; expect a.n == 3 }
    test "counts" { let a = spawn A(); wait 2; expect a.n == 9 }
    test "other" { wait 5 })");
  EXPECT_EQ(log_in(page_of("a.sbl --line 2")), trace_of("gfc test a.sbl --only a.sbl:2"));
  EXPECT_EQ(replay_of("a.sbl --test other")["lastTick"], 5);
  const json failed = page_of("a.sbl --test counts --line 3", 1);
  EXPECT_EQ(failed["problems"][0]["place"], json({0, 3}));
  EXPECT_EQ(failed["view"]["replays"][0]["lastTick"], 2);
  EXPECT_THAT(shell("gfc preview a.sbl -o - --test counts").err, HasSubstr("give both --test and --line"));
  EXPECT_THAT(shell("gfc preview a.sbl -o - --test lost").err, HasSubstr("`other` on line 4"));
}

TEST_F(PreviewReplay, ABrokenMapLeavesNoReplay) {
  write("a.sbl", "use arena\nmonster Rat { start state s { wait } }\n");
  write("a.map", "#####\n#@.X#\n#####\n");
  const json page = page_of("a.sbl", 1);
  EXPECT_THAT(page["view"]["replays"], IsEmpty());
  EXPECT_EQ(page["view"]["monsters"][0]["name"], "Rat");
  EXPECT_EQ(page["sources"][page["problems"][0]["place"][0].get<std::size_t>()]["name"], "a.map");
}

TEST_F(PreviewReplay, ATrapIsAnErrorOnlyInARunThatWasAskedFor) {
  write("a.sbl", R"(use arena
    monster Leech { var part = 0; start state s { part = 60 / (health of nearest_ally()); wait 9 } }
    monster Ox { start state s { wait 9 } })");
  const json without_map = page_of("a.sbl");
  EXPECT_THAT(without_map["problems"], IsEmpty());
  EXPECT_THAT(without_map["view"]["replays"][1]["notes"].dump(), HasSubstr("because `Leech` is alone"));
  write("a.map", "@.L.O\n");
  EXPECT_THAT(page_of("a.sbl")["problems"], IsEmpty());
  EXPECT_EQ(page_of("a.sbl --monster Leech", 1)["problems"][0]["code"], "sbl/trap");
}

TEST_F(PreviewReplay, MonstersWithoutRoomForAReplayAreNamed) {
  std::string source;
  for (int i = 0; i < 10; ++i) source += formatted("monster M{} {{ start state s {{ wait 99 }} }}\n", i);
  write("a.sbl", source);
  EXPECT_THAT(page_of("a.sbl")["notes"].dump(), HasSubstr("none of `M0` and `M1` alone"));
}

TEST_F(PreviewReplay, AnArrowHasEveryStatementThatMakesIt) {
  write("a.sbl", R"(monster A {
    var n = 0
    fn give_up() { goto rest }
    start state work {
      if n < 0 { goto rest }
      if n > 5 { give_up() }
      n += 1; wait
    }
    state rest { wait 9 } })");
  EXPECT_EQ(page_of("a.sbl")["view"]["monsters"][0]["transitions"][0]["places"], json::parse("[[0, 3], [0, 5]]"));
}

TEST_F(PreviewReplay, ARecordingNeedsNoSourcesAndIsShownAsItsRunWas) {
  write("game/drill.sbl", drill);
  write("game/yard.map", "@..C.#.C\n");
  const std::string run = "game/drill.sbl --map game/yard.map --ticks 90 --seed 3";
  const json live = replay_of(run);
  ASSERT_EQ(shell(formatted("gfc run {} --record drill.nird && rm -r game", run)).status, 0);
  write("drill.sbl", "not what was recorded\n");
  const json page = page_of("drill.nird");
  for (const char* part : {"walls", "bodies", "deeds", "log"})
    EXPECT_EQ(page["view"]["replays"][0][part], live[part]) << part;
  EXPECT_EQ(page["sources"][0]["lines"][0], "use arena");
  EXPECT_EQ(page["sources"][0]["home"], "recording");
  EXPECT_THAT(page.dump(), Not(HasSubstr(path().string())));
  EXPECT_THAT(shell("gfc preview drill.nird -o - --seed 1").err, HasSubstr("--seed is not for a .nird file"));
  EXPECT_EQ(shell("gfc preview drill.nird -o drill.nird").status, 2);
  write("drill.nird", "NIRD?");
  EXPECT_EQ(shell("gfc preview drill.nird -o drill.html").status, 2);
}

TEST_F(PreviewReplay, AGamesRecordingHasLateStartsRemovalsAndReloads) {
  const Release before("monster M { var old = 0; start state a { old += 1; say(old); wait 10 } }");
  const Release after("monster M { var fresh = 7; start state a { say(fresh); wait 10 } }");
  Game game(before.program());
  const sbl_entity gone = game.spawn(), leaving = game.spawn();
  game.spawn();
  game.run(50);
  sbl_world_remove(game.world(), gone);
  ASSERT_TRUE(sbl_world_record(game.world(), (path() / "game.nird").c_str(), 0));
  game.run(20);
  sbl_world_remove(game.world(), leaving);
  game.run(10);
  ASSERT_NE(game.reload(after.program()).result, SBL_LOAD_REFUSED);
  game.run(600);
  sbl_world_stop_recording(game.world());

  const json page = page_of("game.nird");
  const json& replay = page["view"]["replays"][0];
  EXPECT_EQ(replay["run"], json::parse(R"({"noun": "recording", "firstTick": 50, "lastTick": 679})"));
  EXPECT_EQ(replay["walls"], nullptr);
  EXPECT_EQ(replay["version"], json::parse("[[50, 0], [80, 1]]"));
  ASSERT_EQ(replay["bodies"].size(), 2U);
  EXPECT_EQ(replay["bodies"][0]["name"], "M 1");
  EXPECT_EQ(replay["bodies"][0]["monster"], json::parse("[[50, 0], [70, null]]"));
  EXPECT_EQ(replay["bodies"][1]["variables"], json::parse(R"([
      {"name": "old", "value": [[50, "6"], [60, "7"], [70, "8"], [80, null]]},
      {"name": "fresh", "value": [[80, "7"]]}])"));
  EXPECT_EQ(log_in(page), trace_of("gfc run game.nird"));
  for (const int from : {51, 80, 81, 562, 563, 592, 593, 650})
    EXPECT_EQ(log_in(page_of(formatted("game.nird --from {}", from))), trace_of("gfc run game.nird", from)) << from;
  EXPECT_EQ(replay_of("game.nird --ticks 30")["lastTick"], 79);
}

TEST_F(PreviewReplay, ALateWindowDoesNotRepeatAnUnchangedExternLet) {
  write("owl.sbl", "extern let hour: int\nmonster Owl { start state s { print(hour); wait 100 } }\n");
  write("game.c", R"(#include <gfc/monsters.h>
    #include "out/owl.h"
    static int now;
    int32_t sbl_hour(void *host, sbl_monster *self) { return now / 900; }
    int main(void) {
      sbl_world *world = sbl_world_create(&owl_program, 0, NULL);
      sbl_world_record(world, "owl.nird", 0);
      sbl_world_spawn(world, "Owl", NULL, 0);
      for (; now < 901; ++now) sbl_world_tick(world);
      sbl_world_destroy(world);
    })");
  const Finished game =
      shell("gfc build owl.sbl --record -o out && cc game.c out/owl.o -lgfc_runtime -lstdc++ -o game && ./game");
  ASSERT_EQ(game.status, 0) << game.err;
  EXPECT_THAT(log_in(page_of("owl.nird --from 750")),
              ElementsAre("tick 800  Owl 0: 0", "tick 900  Owl 0: hour is 1  [owl.sbl:2]", "tick 900  Owl 0: 1"));
}

TEST_F(PreviewReplay, ADivergenceEndsTheReplayAndIsAnError) {
  const Release release("monster M { var n = 0; start state a { say(n); wait } }");
  Game game(release.program());
  const sbl_entity monster = game.spawn();
  ASSERT_TRUE(sbl_world_record(game.world(), (path() / "game.nird").c_str(), 0));
  game.run(8);
  static_cast<char*>(const_cast<void*>(sbl_world_get(game.world(), monster)))[release.type().variables[0].offset] = 1;
  game.run(20);
  for (const std::string from : {"0", "15"}) {
    const json page = page_of("game.nird --from " + from, 1);
    EXPECT_THAT(page["problems"][0]["message"].dump(), HasSubstr("diverges from the recording in tick 8"));
    EXPECT_EQ(page["view"]["replays"][0]["lastTick"], 8);
  }
  EXPECT_THAT(shell("gfc preview game.nird -o a.html").err, HasSubstr("diverges"));
}

}  // namespace
}  // namespace gfc::test
