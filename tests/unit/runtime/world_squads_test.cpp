// Monsters of an sbl_world that have parameters, and that spawn and reach each other.

#include <array>
#include <cstring>

#include "support/games.h"
#include "testing.h"

namespace gfc::test {
namespace {

constexpr const char* scout = R"(
  struct Post { spot: vec3, alert: bool = true }
  monster M {
    /// Cells in a tick.
    /// Keep it small.
    param pace = 2.5
    param post: Post
    param route: [int; ..3] = [1]
    var twice = pace * 2
    start state s { print(post.spot, route, twice); stop }
  })";

TEST(Squads, TheDescriptorHasEachParametersDefaultAndComment) {
  const Release code(scout);
  ASSERT_EQ(code.type().parameter_count, 3U);
  const sbl_parameter &pace = code.type().parameters[0], &post = code.type().parameters[1];
  EXPECT_STREQ(pace.name, "pace");
  EXPECT_STREQ(pace.comment, "Cells in a tick.\nKeep it small.");
  EXPECT_EQ(*static_cast<const float*>(pace.default_value), 2.5F);
  EXPECT_EQ(post.default_value, nullptr);
  EXPECT_STREQ(post.type->name, "Post");
  EXPECT_STREQ(post.type->fields[1].name, "alert");
  EXPECT_TRUE(static_cast<const bool*>(post.type->defaults)[post.type->fields[1].offset]);
}

TEST(Squads, TheGameGivesParametersBeforeTheVariablesStart) {
  const Release code(scout);
  Game game(code.program());
  const std::array<float, 4> bytes{1, 2, 3, 0};
  const sbl_setting post = sbl_setting_struct("post", bytes.data(), sizeof bytes);
  const std::array<std::int32_t, 4> route{7, 8, 9, 10};
  game.spawn("M", {post});
  game.spawn("M", {post, sbl_setting_int("pace", 4), sbl_setting_array("route", route.data(), 8)});
  EXPECT_EQ(game.run(), "0:M 0: [1.0, 2.0, 3.0] [1] 5.0 0:M 1: [1.0, 2.0, 3.0] [7, 8] 8.0");

  EXPECT_EQ(game.spawn(), 0U);
  EXPECT_THAT(game.take(), HasSubstr("`post`"));
  for (const sbl_setting& too_long : {sbl_setting_array("route", route.data(), sizeof route),
                                      sbl_setting_struct("route", route.data(), sizeof route)}) {
    EXPECT_EQ(game.spawn("M", {post, too_long}), 0U);
    EXPECT_THAT(game.take(), HasSubstr("`route`"));
  }
}

TEST(Squads, AMonsterThatLacksAParameterTrapsAtOnce) {
  const Release code(scout);
  EXPECT_EQ(LoneMonster(code.type()).base().status, SBL_TRAPPED);
}

constexpr const char* squad = R"(
  monster Captain { var slots = 2; start state s { wait 99 } }
  monster Major extends Captain { var _rank = 1 }
  monster M {
    param boss: entity
    start state s {
      let captain = boss as Captain
      print(boss is Captain, boss is Major, captain == none)
      captain.slots -= 1
      defer { if captain is Captain { captain.slots += 1 } }
      wait 2
      say(captain.slots)
      wait 99
    }
  })";

TEST(Squads, RemovingAMonsterRunsItsDefers) {
  const Release code(squad);
  Game game(code.program());
  const sbl_entity major = game.spawn("Major"), grunt = game.spawn("M", {sbl_setting_entity("boss", major)});
  EXPECT_EQ(game.run(3), "0:M 1: true true false 2:1");
  sbl_world_remove(game.world(), grunt);
  EXPECT_EQ(game.variable(major, "slots"), "2");
}

TEST(Squads, ReachingARemovedMonsterOrOneOfAnotherKindTraps) {
  const Release code(squad);
  Game game(code.program());
  const sbl_entity captain = game.spawn("Captain"), grunt = game.spawn("M", {sbl_setting_entity("boss", captain)});
  EXPECT_EQ(game.run(), "0:M 1: true false false");
  sbl_world_remove(game.world(), captain);
  EXPECT_THAT(game.run(2), ::testing::StartsWith("2:M 1 trapped at m.sbl:12:"));
  game.spawn("M", {sbl_setting_entity("boss", grunt)});
  EXPECT_THAT(game.run(), ::testing::StartsWith("3:M 2: false false true 3:M 2 trapped at m.sbl:9:"));
}

TEST(Squads, ASpawnedMonsterFirstRunsInTheNextTickAndTheGameHearsOfIt) {
  const Release code(R"(
    monster Egg { param n: int; var m = 0; start state s { say(n + m); stop } }
    monster M { start state s { let egg = spawn Egg(n = 10); egg.m = 2; say(egg.id); wait 99 } })");
  Game game(code.program());
  sbl_world_listen(game.world(), [](void* host, const sbl_world_report* report) {
    if (report->news == SBL_WORLD_SPAWN)
      static_cast<Diary*>(host)->add(formatted("{}>{}", report->target, report->monster));
  });
  game.spawn();
  EXPECT_EQ(game.run(2), "0:1>2 0:1 1:12");
}

/// Each costs 100,000 steps for its size, and about 1,000 for the spawn.
TEST(Squads, ASpawnerPaysForTheSizeOfWhatItSpawns) {
  const Release code(
      "monster Big { var _a: [int; 200000]; start state s { } }\nmonster M { start state s { loop { spawn Big } } }");
  Game game(code.program());
  game.spawn();
  EXPECT_THAT(game.run(), HasSubstr("too many steps"));
  EXPECT_THAT(game.list().size(), ::testing::AllOf(::testing::Gt(190U), ::testing::Lt(202U)));
}

TEST(Squads, AGameCanDefineWhatTheRuntimeDoesAndStillLinkAllTheRest) {
  const Scratch folder;
  folder.write("game.cpp", R"(
    #include <gfc/arena.h>
    extern "C" {
    void sbl_nearby() {}
    void sbl_corpses() {}
    void sbl_spawn_monster() {}
    void sbl_find_monster() {}
    }
    int main() { return static_cast<int>(gfc::runtime::sbl::Arena(gfc::runtime::sbl::ArenaMap::open_room(), 0).size()); })");
  const Finished game = folder.shell("c++ -std=c++20 game.cpp -lgfc_runtime && ./a.out");
  EXPECT_EQ(game.status, 0) << game.err;
}

TEST(Squads, AStateThroughAnAncestorsHandleIsNotTakenForASiblings) {
  const Release code(R"(
    monster A { start state s { wait 9 } }
    monster B extends A { start state flee { wait 9 } }
    monster C extends A { start state attack { wait 9 } }
    monster D extends C { state rest { wait 9 } }
    monster M { start final state s {
      let all: [A; 4] = [spawn A, spawn B, spawn C, spawn D]
      for a in all { print(a.state == B.s, a.state == B.flee, D.attack != a.state, a.state == all[2].state) }
    } })");
  Game game(code.program());
  game.spawn();
  EXPECT_THAT(game.run(), HasSubstr("0:M 0: true false true false 0:M 0: false true true false 0:M 0: false false "
                                    "false true 0:M 0: false false false true"));
}

TEST(Squads, ADeferThatRunsAwayAfterATrapLeavesWorkForTheOthers) {
  const Release code(
      "monster M { start state s { defer { repeat 1000 { meddle(0) }; say(7) }; defer { while id == 0 { } }; say(1 / "
      "id) } }");
  EXPECT_EQ(LoneMonster(code.type()).tick(), "0:7");
}

TEST(Squads, ATextCannotPassBetweenObjects) {
  const Scratch folder;
  folder.write("cap.sbl", "monster Cap { param titles: [text; ..2] = []; start state s { print(titles) } }");
  for (const char* use : {"spawn Cap(titles = [\"sir\"])", "print((spawn Cap).titles[0])"}) {
    folder.write("grunt.sbl", formatted("use cap\nmonster Grunt {{ start state s {{ {} }} }}", use));
    EXPECT_THAT(folder.gfc({"build", "grunt.sbl", "-o", "out"}).err, HasSubstr("grunt.sbl:2: a text cannot pass"))
        << use;
    EXPECT_EQ(folder.gfc({"build", "grunt.sbl", "--program", "-o", "out"}).status, 0) << use;
  }
}

TEST(Squads, AnEventWithoutExternIsNoBusinessOfTheGames) {
  const Release code("event rally()\nmonster M { on rally { say(1) }; start state s { send self.rally(); wait 9 } }");
  Game game(code.program());
  game.spawn();
  EXPECT_EQ(game.run(), "0:1");
}

}  // namespace
}  // namespace gfc::test
