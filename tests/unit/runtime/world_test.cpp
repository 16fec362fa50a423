// The sbl_world of gfc/monsters.h.

#include <array>
#include <cstring>
#include <random>

#include "support/games.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

TEST(CWorld, ItGivesTheResultOfTickingEachMonsterInIdOrder) {
  const Release code(R"(
    monster Loud { var n = 0; start state s { n += random(1, 9); say(id * 1000 + n); wait random(0, 4) } }
    monster Quiet { var n = 0; start state s { n += random(1, 9); wait random(0, 4) } })");
  Game game(code.program());
  std::map<sbl_entity, LoneMonster> expected;
  std::mt19937 random(1);
  for (std::uint32_t next_id = 0; game.tick < 200;) {
    for (std::size_t count = random() % 4; count > 0; --count, ++next_id) {
      const char* kind = random() % 3 == 0 ? "Loud" : "Quiet";
      expected.try_emplace(game.spawn(kind), code.type(kind), next_id).first->second.diary.tick = game.tick;
    }
    for (std::size_t count = random() % 3; count > 0 && !expected.empty(); --count) {
      const auto doomed = std::next(expected.begin(), static_cast<std::ptrdiff_t>(random() % expected.size()));
      sbl_world_remove(game.world(), doomed->first);
      EXPECT_EQ(sbl_world_get(game.world(), doomed->first), nullptr);
      expected.erase(doomed);
    }
    if (game.tick % 7 == 0) {
      ASSERT_EQ(game.load(game.save()).result, SBL_LOAD_EXACT);
    }
    std::vector<std::string> logs;
    std::vector<sbl_entity> entities;
    for (auto& [entity, monster] : expected) {
      if (std::string log = monster.tick(); !log.empty()) logs.push_back(std::move(log));
      entities.push_back(entity);
    }
    ASSERT_EQ(game.run(), joined(logs, " "));
    ASSERT_EQ(game.list(), entities);
    for (auto& [entity, monster] : expected)
      ASSERT_EQ(std::memcmp(sbl_world_get(game.world(), entity), monster.bytes.data(), monster.bytes.size()), 0);
  }
}

TEST(CWorld, AnExternCanSpawnAndRemove) {
  const Release code(
      "monster M { start state s { together { play(9) } and { say(id); meddle(id); say(10 + id); wait 9 } } }");
  Game game(code.program());
  for (int i = 0; i < 4; ++i) game.spawn();
  game.meddle = [&](sbl_monster& self, std::int32_t id) {
    // Enough to move anything that is not kept in place.
    for (int i = 0; id == 0 && i < 1000; ++i) sbl_world_remove(game.world(), game.spawn());
    if (id == 0) game.spawn();
    if (id == 1) {
      for (const sbl_entity entity : {1U, 3U, self.entity}) sbl_world_remove(game.world(), entity);
    }
  };
  EXPECT_EQ(game.run(2), "0:0 0:10 0:1 0:-9 0:-9 0:3 0:13 1:1004 1:1014");
  EXPECT_THAT(game.list(), ElementsAre(4, 1005));
  EXPECT_EQ(game.spawn(), 1006U);
}

TEST(CWorld, AnExternCannotTickSaveLoadOrDestroyItsWorld) {
  const Release code("monster M { start state s { meddle(0); say(1) } }");
  Game game(code.program());
  game.spawn();
  const std::string save = game.save();
  game.meddle = [&](sbl_monster& /*self*/, std::int32_t /*n*/) {
    sbl_world_tick(game.world());
    sbl_world_destroy(game.world());
    EXPECT_EQ(sbl_world_save(game.world(), nullptr, 0), 0U);
    EXPECT_EQ(game.load(save).result, SBL_LOAD_REFUSED);
    EXPECT_EQ(game.reload(code.program()).result, SBL_LOAD_REFUSED);
  };
  EXPECT_THAT(game.run(),
              ::testing::MatchesRegex("0:sbl_world_tick cannot .* 0:sbl_world_destroy .* 0:sbl_world_save .* 0:1"));
}

TEST(CWorld, TheGameCanNumberItsOwnEntities) {
  const Release code(
      "extern event poke()\nmonster M { on poke { print(self) }; start state s { send self.poke(); wait 9 } }");
  Game game(code.program());
  EXPECT_EQ(sbl_world_spawn_as(game.world(), 500, "M", nullptr, 0), 500U);
  EXPECT_EQ(sbl_world_spawn_as(game.world(), 1, "M", nullptr, 0), 1U);
  EXPECT_EQ(sbl_world_spawn_as(game.world(), 500, "M", nullptr, 0), 0U);
  EXPECT_EQ(game.take(), "0:entity 500 is M 0 already");
  ASSERT_EQ(game.load(game.save()).result, SBL_LOAD_EXACT);
  EXPECT_EQ(game.spawn(), 501U);
  EXPECT_EQ(game.run(), "0:M 0: 500 0:M 1: 1 0:M 2: 501");
  EXPECT_EQ(sbl_world_get(game.world(), 2), nullptr);
}

TEST(CWorld, AListenerThatRepeatsAMistakeHearsOfItOnce) {
  const Release code("monster M { start state s { } }");
  Game game(code.program());
  game.spawn();
  sbl_world_listen(game.world(), [](void* host, const sbl_world_report* report) {
    auto* same = static_cast<Game*>(static_cast<Diary*>(host));
    same->add(report->message);
    sbl_world_spawn_as(same->world(), 1, "M", nullptr, 0);
  });
  EXPECT_EQ(sbl_world_spawn_as(game.world(), 1, "M", nullptr, 0), 0U);
  EXPECT_EQ(game.take(), "0:entity 1 is M 0 already");
}

TEST(CWorld, SettingsAreCheckedAgainstTheSource) {
  const Release code(R"(enum Mood { calm, angry }
    extern var health: int
    monster M {
      var mood: Mood; var speed = 1.0; var spot: vec; var boss: entity; var line = "hi"; var alert = false
      var moods: [Mood; 2]; let size = 2
      start state s { print("halt") }
    })");
  Game game(code.program());
  const std::array<std::int32_t, 2> moods{1, 0}, odd_moods{0, 2};
  const sbl_entity monster =
      game.spawn("M", {sbl_setting_int("health", 7), sbl_setting_text("mood", "angry"), sbl_setting_int("speed", 3),
                       sbl_setting_vec("spot", 1, 2), sbl_setting_entity("boss", 9), sbl_setting_text("line", "halt"),
                       sbl_setting_bool("alert", true), sbl_setting_array("moods", moods.data(), sizeof moods)});
  std::vector<std::string> values;
  for (const char* name : {"health", "mood", "speed", "spot", "boss", "line", "alert", "moods"})
    values.push_back(game.variable(monster, name));
  EXPECT_THAT(values, ElementsAre("7", "angry", "3.0", "[1.0, 2.0]", "9", "halt", "true", "[angry, calm]"));

  for (const auto& [setting, problem] : std::vector<std::pair<sbl_setting, std::string>>{
           {sbl_setting_int("helth", 1), "it has no variable `helth`"},
           {sbl_setting_float("health", 1), "`health` is an int, and not a float"},
           {sbl_setting_int("mood", 2), "`mood` is given a value that is out of range"},
           {sbl_setting_text("line", "bye"), "`line` cannot be \"bye\", which the source does not have"},
           {sbl_setting_array("moods", moods.data(), 4), "`moods` has 8 bytes, and not 4"},
           {sbl_setting_array("moods", odd_moods.data(), 8), "`moods` is given a value that is out of range"},
           {sbl_setting_int("size", 1), "`size` is a `let`; make it a `var`"}}) {
    EXPECT_EQ(game.spawn("M", {setting}), 0U);
    EXPECT_EQ(game.take(), "0:cannot spawn `M`: " + problem);
  }
  EXPECT_EQ(game.spawn("N"), 0U);
  EXPECT_EQ(game.take(), "0:cannot spawn `N`: the program has no such monster");
  EXPECT_EQ(game.spawn(), 2U);
}

TEST(CWorld, AnEventIsDeliveredOrReported) {
  const Release code(R"(extern event hurt(amount: int, hard: bool)
    monster M { var other: entity; on hurt(amount: int, hard: bool) { say(amount); send other.hurt(amount + 1, hard) }
                start state s { } })");
  Game game(code.program());
  const sbl_entity last = game.spawn("M", {sbl_setting_entity("other", 99)});
  const sbl_entity first = game.spawn("M", {sbl_setting_entity("other", last)});
  EXPECT_FALSE(game.post(first, "hurt", {sbl_setting_int("amount", 1)}));
  EXPECT_FALSE(game.post(first, "heal"));
  EXPECT_EQ(game.take(),
            "0:cannot post `hurt`: `hard` is not given 0:cannot post `heal`: the program has no such event");
  EXPECT_TRUE(game.post(first, "hurt", {sbl_setting_bool("hard", true), sbl_setting_int("amount", 1)}));
  EXPECT_EQ(game.run(4), "0:1 1:2 2:the event `hurt` from M 0 to entity 99 is lost: that is not a running monster");

  // A game may also deliver one at once, and what the handler sends still finds the world.
  const std::array<std::int32_t, 2> arguments{5, 0};
  code.type().deliver(sbl_world_edit(game.world(), first), static_cast<Diary*>(&game), 0, arguments.data());
  EXPECT_EQ(game.run(), "4:5 4:6");
}

TEST(CWorld, TrapsAndStormsAreReportedOnceAndNameTheMonster) {
  const Release code(R"(extern event ping()
monster Quiet { var n = 0; start state s { n = 1 / tick } }
monster Echo { on ping { meddle(0); meddle(0) }; start state s { send self.ping(); wait 99 } })");
  Game game(code.program());
  game.spawn("Quiet");
  game.spawn("Echo");
  game.meddle = [&](sbl_monster& self, std::int32_t /*n*/) { game.post(self.entity, "ping"); };
  sbl_world_listen(game.world(), [](void* host, const sbl_world_report* report) {
    if (report->news != SBL_WORLD_NO_TARGET) static_cast<Diary*>(host)->entries.emplace_back(report->message);
  });
  EXPECT_EQ(game.run(40),
            "Quiet 0 trapped at m.sbl:2:50: division by zero "
            "the event `ping` from Echo 1 to Echo 1 is lost: an event storm has filled the queue "
            "Echo 1 trapped at m.sbl:3:26: it kept sending in an event storm");
}

TEST(CWorld, ASaveKeepsTheEventsThatAreWaitingThroughAPatch) {
  const auto with = [](const char* declarations, const char* handlers) {
    return formatted("{}\nmonster M {{ {}\nstart state s {{ utter(\"first\"); utter(\"second\"); wait 99 }} }}",
                     declarations, handlers);
  };
  const Release before(
      with("enum Mood { calm, angry }\nextern event told(mood: Mood, words: text, n: int)\n"
           "extern event gone()",
           "")),
      after(with("enum Mood { angry, calm }\nextern event other()\nextern event told(how: Mood, n: float, words: text)",
                 "var line = \"new\"\non told(how: Mood, n: float, words: text) { print(how, words, n) }"));
  Game old(before.program()), game(after.program());
  const sbl_entity monster = old.spawn();
  old.run();
  old.post(monster, "gone");
  old.post(monster, "told",
           {sbl_setting_int("n", 2), sbl_setting_text("mood", "angry"), sbl_setting_text("words", "second")});
  const Loaded loaded = game.load(old.save());
  EXPECT_EQ(loaded.result, SBL_LOAD_MIGRATED);
  EXPECT_EQ(loaded.why, "the event `gone` that was waiting is lost: it is no longer declared");
  EXPECT_EQ(game.run(), formatted("0:{} 0:M 0: angry second 2.0", loaded.why));
  EXPECT_EQ(sbl_world_ticks(game.world()), 2U);
}

TEST(CWorld, AReloadCancelsOnlyTheCallsThatDoNotGoOn) {
  const std::string source = "monster M { start state s { if id == 0 { play(20) } else { say(1); play(30) } } }";
  auto before = std::make_unique<Release>(source);
  Game game(before->program());
  for (int i = 0; i < 3; ++i) game.spawn();
  game.run();
  // The world keeps the code that it runs.
  before.reset();
  const Release without("monster N { start state s { } }"),
      after(replaced(source, "say(1); play(30)", "say(2); wait 9"));
  EXPECT_EQ(game.reload(without.program()).why, "there is no monster `M` any more");
  const std::string reason = "its wait in `s` is gone, or cannot be told from another, so `s` starts again";
  const Loaded loaded = game.reload(after.program());
  EXPECT_EQ(loaded.result, SBL_LOAD_RESTARTED);
  EXPECT_EQ(loaded.why, formatted("M: {} (2 times)", reason));
  EXPECT_EQ(game.run(), formatted("1:-30 1:-30 1:M 1: {0} 1:M 2: {0} 1:2 1:2", reason));
}

TEST(CWorld, AKindCanTakeOverAnotherWhoseNameIsThenUsedAgain) {
  const std::string bat = "monster Bat { start state s { wait 9 } }\n", rat = replaced(bat, "Bat", "Rat");
  const Release before(bat + rat), after("/// was: Rat\n" + bat + rat);
  Game game(before.program());
  game.spawn("Rat");
  game.spawn("Bat");
  ASSERT_EQ(game.reload(after.program()).result, SBL_LOAD_MIGRATED);
  game.spawn("Rat");
  ASSERT_EQ(game.load(game.save()).result, SBL_LOAD_EXACT);
  std::vector<std::string> kinds;
  for (const sbl_entity entity : game.list()) kinds.emplace_back(sbl_world_type(game.world(), entity)->name);
  EXPECT_THAT(kinds, ElementsAre("Bat", "Bat", "Rat"));
}

TEST(CWorld, ARefusedLoadChangesNothing) {
  const Release code("monster M { start state s { say(tick); wait 2 } }"), other("monster N { start state s { } }");
  Game game(code.program()), foreign(other.program());
  game.spawn();
  game.run();
  foreign.spawn("N");
  const std::string save = game.save();
  for (const std::string& bytes : {foreign.save(), save.substr(0, save.size() - 4), LoneMonster(code.type()).save()})
    EXPECT_EQ(game.load(bytes).result, SBL_LOAD_REFUSED);
  EXPECT_EQ(game.save(), save);
}

TEST(CWorld, ASaveOfManyMonstersIsLittleLargerThanTheirStructs) {
  const Release code("monster M { start state s { } }");
  Game game(code.program());
  constexpr std::size_t count = 10'000;
  for (std::size_t i = 0; i < count; ++i) game.spawn();
  EXPECT_LE(game.save().size(), 2 * count * code.type().size);
}

TEST(CWorld, SpawningAndRemovingForEverTakesNoMoreMemory) {
  const Release code("monster M { var wide: [int; 100]; start state s { } }");
  Game game(code.program());
  const auto churn = [&](std::uint32_t ticks) {
    for (; ticks > 0; --ticks, game.run()) sbl_world_remove(game.world(), game.spawn());
  };
  churn(100);
  const std::size_t before = footprint().heap;
  churn(20'000);
  EXPECT_LE(footprint().heap, before + 10'000);
}

}  // namespace
}  // namespace gfc::test
