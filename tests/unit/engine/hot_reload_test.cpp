// gfc/jit.h, on both engines: cancelling and hot reload.

#include <array>
#include <bit>
#include <utility>

#include <gfc/jit.h>
#include <gfc/monsters.h>

#include "support/dictionaries.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

constexpr std::string_view externs = R"(
  extern action play(n: int) cancellable
  extern fn say(n: int)
  extern event poke()
)";

class SblLive : public ::testing::TestWithParam<gfc_engine>, public Scratch {
 protected:
  SblLive() {
    const std::array<gfc_extern, 3> table{{GFC_EXTERN(sbl_play), GFC_EXTERN(sbl_play_cancel), GFC_EXTERN(sbl_say)}};
    jit = gfc_jit_create(table.data(), table.size(), GetParam());
  }
  ~SblLive() override { gfc_jit_destroy(jit); }

  bool load(const std::string& members, std::string_view before = "") {
    return gfc_jit_load(jit, write("m.sbl", formatted("{}{}monster M {{\n{}\n}}", before, externs, members)).c_str(),
                        &log_);
  }

  void start(const std::string& members, std::string_view before = "") {
    if (!load(members, before)) throw std::runtime_error(gfc_jit_messages(jit));
    gfc_jit_remove(jit, crowd);
    crowd = gfc_jit_spawn(jit, "M", 1, 0, 0);
    log_.clear();
  }

  /// What the host has heard since it was last asked. A call of play(n) shows as `+n`, and its cancellation as `-n`.
  std::string tick(int count = 1) {
    for (; count > 0; --count) crowd->type->tick(crowd->monsters, &log_);
    return joined(std::exchange(log_, {}), " ");
  }

  void poke() { crowd->type->deliver(crowd->monsters, &log_, gfc_find_event(crowd->type, "poke")->index, nullptr); }
  sbl_monster& monster() const { return *static_cast<sbl_monster*>(crowd->monsters); }
  std::string state() const { return crowd->type->states->names[monster().state]; }
  std::int32_t& variable(const char* name, sbl_kind kind = SBL_INT) const {
    return *static_cast<std::int32_t*>(gfc_find_variable(crowd->type, crowd->monsters, name, kind));
  }

  gfc_jit* jit;
  const gfc_crowd* crowd = nullptr;

 private:
  using Log = std::vector<std::string>;

  /// It goes on for ever, unless n is 0.
  static sbl_status sbl_play(void* host, sbl_monster* /*self*/, sbl_call* call, std::int32_t n) {
    if (call->elapsed == 0) static_cast<Log*>(host)->push_back(formatted("+{}", call->user = n));
    return n == 0 ? SBL_DONE : SBL_RUNNING;
  }
  static void sbl_play_cancel(void* host, sbl_monster* /*self*/, sbl_call* call) {
    static_cast<Log*>(host)->push_back(formatted("-{}", call->user));
  }
  static void sbl_say(void* host, sbl_monster* /*self*/, std::int32_t n) {
    static_cast<Log*>(host)->push_back(std::to_string(n));
  }

  Log log_;
};

TEST_P(SblLive, TheHostHearsOfEachCallThatIsDroppedBeforeAnythingElseHappens) {
  const std::string next = "\nstate next { say(9); wait 99 }\naction both() { together { play(1) } and { play(2) } }";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"start state s { race { both() } or { wait 1 }; goto next }", "+1 +2 -1 -2 9"},
      {"start state s { race { play(1) } or { play(0) } or { play(3) }; goto next }", "+1 +0 -1 9"},
      {"start state s { together { play(3) } and { wait 1; goto next } and { both() } }", "+3 +1 +2 -3 -1 -2 9"},
      {"start state s { when tick == 1 { goto next }; both() }", "+1 +2 -1 -2 9"},
      {"start state s { when tick == 1 { stop }; play(1) }", "+1 -1"},
      {"start state s { together { play(1) } and { say(1 / id) } }", "+1 -1"},
      {"start state s { play(0); wait; goto next }", "+0 9"},
      {"when tick == 1 { interrupt next }\nstart state s { play(1) }", "+1 9"},
      {"when tick == 1 { interrupt a }\nwhen tick == 2 { interrupt b }\nwhen tick == 3 { goto next }\n"
       "start state s { play(1) }\nstate a { play(2) }\nstate b { play(3) }",
       "+1 +2 -2 +3 -3 -1 9"}};
  for (const auto& [members, heard] : cases) {
    start(members + next);
    EXPECT_EQ(tick(5), heard) << members;
  }
}

TEST_P(SblLive, AHandlerOrTheHostCanDropACall) {
  start("on poke { goto s }\nstart state s { play(1) }");
  EXPECT_EQ(tick(2), "+1");
  poke();
  EXPECT_EQ(tick(0), "-1");
  std::vector<std::string> log;
  tick();
  crowd->type->stop(crowd->monsters, &log);
  crowd->type->stop(crowd->monsters, &log);
  EXPECT_THAT(log, ElementsAre("-1"));
  EXPECT_EQ(monster().status, SBL_STOPPED);
}

TEST_P(SblLive, VariablesCarryOverByName) {
  start(
      "var a = 1; var b = 2; var c = 3; var mood = Mood.angry; var gone = Mood.sad; var word = \"two\"\n"
      "start state s { a += 10; b += 10; c += 10; print(\"one\") }",
      "enum Mood { calm, angry, sad }");
  tick();
  monster().entity = 77;
  ASSERT_TRUE(
      load("var word = \"one\"; var fresh = 5; var c = 0; var b = 0.0; var mood = Mood.calm; var gone = Mood.calm\n"
           "start state s { say(tick); if word == \"two\" { say(2) } }",
           "enum Mood { angry, calm }"));
  EXPECT_EQ(variable("c"), 13);
  EXPECT_EQ(variable("fresh"), 5);
  EXPECT_EQ(std::bit_cast<float>(variable("b", SBL_FLOAT)), 12);
  EXPECT_EQ(variable("mood", SBL_ENUM), 0);
  EXPECT_EQ(variable("gone", SBL_ENUM), 1);
  EXPECT_EQ(gfc_find_variable(crowd->type, crowd->monsters, "a", SBL_INT), nullptr);
  EXPECT_EQ(monster().entity, 77U);
  EXPECT_EQ(tick(), "1 2");
}

TEST_P(SblLive, AStateGoesOnUnlessItsWaitIsGone) {
  const std::string body = "start state s { for i in 0..9 { race { step(i) } or { play(5) } } }\n";
  const std::string step = "action step(i: int) { say(i); wait 3 }\n";
  start(body + step);
  EXPECT_EQ(tick(5), "0 +5 -5 1 +5");
  ASSERT_TRUE(load("\n\nvar wider: [int; 9]\nstate other { wait }\nwhen tick > 99 { goto other }\n" + step + body));
  EXPECT_EQ(tick(), "");
  EXPECT_EQ(tick(), "-5 2 +5");
  ASSERT_TRUE(load(body + replaced(step, "wait 3", "wait 4")));
  EXPECT_EQ(tick(2), "");
  EXPECT_EQ(tick(), "-5 3 +5");
  ASSERT_TRUE(load(body + replaced(step, "wait 3", "play(6)")));
  EXPECT_THAT(gfc_jit_messages(jit), HasSubstr("note: M: its wait in `step` is gone"));
  EXPECT_EQ(tick(0), "-5");
  EXPECT_EQ(tick(), "0 +6 +5");
  ASSERT_TRUE(load("state first { }\nstart state renamed { say(7); wait 9 }"));
  EXPECT_EQ(state(), "renamed");
  EXPECT_EQ(tick(), "-6 -5 7");
}

TEST_P(SblLive, AnInterruptAndWhatItSetAsideAreJudgedApart) {
  const std::string source =
      "on poke { interrupt top }\nstart state s { say(1); wait 4; say(2); stop }\nstate top { say(3); wait 2 }";
  start(source);
  tick();
  poke();
  EXPECT_EQ(tick(), "3");
  ASSERT_TRUE(load(replaced(source, "say(3); wait 2", "say(4); wait id + 1; wait id + 1")));
  EXPECT_EQ(tick(5), "4");
  EXPECT_EQ(tick(), "2");
  ASSERT_TRUE(load(source));
  EXPECT_EQ(monster().status, SBL_STOPPED);
}

TEST_P(SblLive, AReloadRevivesATrappedMonster) {
  start("const n = 0\nstart state s { say(1); wait; say(8 / n) }");
  tick(2);
  ASSERT_EQ(monster().status, SBL_TRAPPED);
  ASSERT_TRUE(load("const n = 2\nstart state s { say(1); wait; say(8 / n); stop }"));
  EXPECT_EQ(tick(2), "1 4");
}

TEST_P(SblLive, AnEditedLetTakesEffectAndARenamedFinalStateRevivesNobody) {
  start("let reach = 1\nstart state s { wait 2; say(reach); goto dead }\nfinal state dead { wait 9 }");
  tick();
  ASSERT_TRUE(load("let reach = 5\nstart state s { wait 2; say(reach); goto dead }\nfinal state dead { wait 9 }"));
  EXPECT_EQ(tick(3), "5");
  ASSERT_TRUE(load("start state s { say(1); wait; goto corpse }\nfinal state corpse { wait 9 }"));
  EXPECT_EQ(tick(3), "");
  EXPECT_EQ(monster().status, SBL_STOPPED);
}

TEST_P(SblLive, AGameMovesItsOwnMonstersWithTheTypeThatWasReplaced) {
  start("var n = 4\nstart state s { wait 2; say(n); stop }");
  const sbl_type* before = gfc_jit_type(jit, "M");
  std::vector<char> old(before->size);
  std::vector<std::string> log;
  before->init(old.data(), 0, 0);
  before->tick(old.data(), &log);
  ASSERT_TRUE(load("var wide: [int; 5]; var n = 0\nstart state s { wait 9; say(n + 1); stop }"));
  const sbl_type* after = gfc_jit_type(jit, "M");
  std::vector<char> fresh(after->size);
  EXPECT_EQ(sbl_migrate(before, old.data(), after, fresh.data(), 1, 0, &log, nullptr, 0), SBL_LOAD_MIGRATED);
  for (int i = 0; i < 2; ++i) after->tick(fresh.data(), &log);
  EXPECT_THAT(log, ElementsAre("5"));
}

TEST_P(SblLive, AModulesMonstersCanBeSpawnedIfTheGameHasTheirExterns) {
  write("pets.sbl",
        "extern fn say(n: int); extern fn bark()\nmonster Cat { start state s { say(3) } }\n"
        "monster Dog { start state s { bark() } }");
  start("start state s { }", "use pets\n");
  EXPECT_EQ(gfc_jit_spawn(jit, "Dog", 1, 0, 0), nullptr);
  EXPECT_THAT(gfc_jit_messages(jit), HasSubstr("`Dog` needs `sbl_bark`"));
  EXPECT_EQ(gfc_jit_program(jit), nullptr);
  crowd = gfc_jit_spawn(jit, "Cat", 1, 0, 0);
  EXPECT_EQ(tick(), "3");
}

TEST_P(SblLive, TheLayoutHashKnowsWhetherAnActionIsCancellable) {
  start("start state s { play(1) }");
  const std::uint64_t hash = crowd->type->layout_hash;
  const Path file = write("m.sbl", replaced(read("m.sbl"), " cancellable", ""));
  ASSERT_TRUE(gfc_jit_load(jit, file.c_str(), nullptr)) << gfc_jit_messages(jit);
  EXPECT_NE(crowd->type->layout_hash, hash);
}

TEST_P(SblLive, AReloadThatFailsLeavesTheOldCodeRunning) {
  const std::string members = "start state s { say(1); wait 2; say(2) }", health = "extern var health: int\n";
  start(members, health);
  tick();
  const auto expect_refusal = [&](bool has_loaded, const char* words) {
    EXPECT_FALSE(has_loaded);
    EXPECT_THAT(gfc_jit_messages(jit), HasSubstr(words));
  };
  const auto load_text = [&](const std::string& text) {
    return gfc_jit_load(jit, write("m.sbl", text).c_str(), nullptr);
  };
  expect_refusal(load("start state s { sya(1) }", health), "did you mean `say`");
  expect_refusal(load("start state s { roar() }", health + "extern fn roar()"), "`sbl_roar`");
  expect_refusal(load(members, "extern var armour: int\n" + health), "`health` as `int at byte 32`");
  expect_refusal(load(members), "the extern var `health`");
  expect_refusal(load_text(health + "extern fn say(n: float)\nmonster M { start state s { say(1) } }"), "`sbl_say` as");
  expect_refusal(load_text(health + "monster N { start state s { } }"), "no monster `M`");
  expect_refusal(gfc_jit_load(jit, "gone.sbl", nullptr), "cannot read");
  EXPECT_EQ(tick(2), "2 1");
}

TEST_P(SblLive, AChangeToTheFileOrAModuleIsNoticed) {
  write("tuning.sbl", "const n = 1");
  start("start state s { say(n) }", "use tuning\n");
  EXPECT_FALSE(gfc_jit_has_changed(jit));
  write("tuning.sbl", "const n = oops");
  EXPECT_TRUE(gfc_jit_has_changed(jit));
  EXPECT_FALSE(gfc_jit_load(jit, (path() / "m.sbl").c_str(), nullptr));
  EXPECT_FALSE(gfc_jit_has_changed(jit));
}

TEST_P(SblLive, AFileThatAppearsOrGoesIsNoticed) {
  const auto load_again = [&] { return gfc_jit_load(jit, (path() / "m.sbl").c_str(), nullptr); };
  const auto expect_noticed = [&](const char* file, const char* text, bool then_loads) {
    EXPECT_FALSE(gfc_jit_has_changed(jit)) << file;
    write(file, text);
    EXPECT_TRUE(gfc_jit_has_changed(jit)) << file;
    EXPECT_TRUE(gfc_jit_has_changed(jit)) << "asking must not be what clears it";
    EXPECT_EQ(load_again(), then_loads) << gfc_jit_messages(jit);
  };
  EXPECT_FALSE(gfc_jit_has_changed(jit));
  EXPECT_FALSE(load_again());
  expect_noticed("m.sbl", "use tuning\nuse arena\nmonster M { start state s { wait n } }", false);
  expect_noticed("gfc.toml", "sbl.paths = ['shared']", false);
  expect_noticed("shared/tuning.sbl", "const n = 1", true);
  expect_noticed("tuning.sbl", "const n = oops", false);
  remove(path() / "tuning.sbl");
  EXPECT_TRUE(gfc_jit_has_changed(jit));
  EXPECT_TRUE(load_again());
  expect_noticed("arena.sbl", "oops", false);
}

TEST_P(SblLive, WhatCannotAffectTheProgramIsNoChange) {
  write("tuning.sbl", "const n = 1");
  write("heir.sbl", "use m\nmonster Heir extends M { state s { spare() } }");
  start("fn spare() { }\nstart state s { say(n) }", "use tuning\n");
  EXPECT_STREQ(gfc_jit_messages(jit), "");
  for (const char* file : {"game.log", "other.sbl", "heir.sbl", ".tuning.sbl.swp"}) write(file, "x");
  write("tuning.sbl", "const n = 2");
  EXPECT_TRUE(gfc_jit_has_changed(jit));
  write("tuning.sbl", "const n = 1");
  EXPECT_FALSE(gfc_jit_has_changed(jit));
  remove(path() / "m.sbl");
  EXPECT_FALSE(gfc_jit_has_changed(jit));
}

TEST_P(SblLive, AnEnumThatCrossesToTheGameKeepsItsNumbers) {
  // The game has only `sbl_say`, which is never run here.
  for (const auto& [declaration, use] : std::vector<std::pair<std::string, std::string>>{
           {"extern fn say(how: Attack)", "say(Attack.heal)"},
           {"extern fn say() -> Attack", "print(say())"},
           {"extern let say: Attack", "print(say)"},
           {"extern action say(all: [[Attack; 1]; 1])", "say([[Attack.heal]])"},
           {"extern var plan: [Attack; 2]", ""},
           {"extern event order(n: int, how: Attack)", ""}}) {
    const gfc_extern say{"sbl_say", [] {}};
    const std::unique_ptr<gfc_jit, void (*)(gfc_jit*)> game(gfc_jit_create(&say, 1, GetParam()), gfc_jit_destroy);
    const auto load_with = [&](std::string_view members, std::string_view body) {
      const Path file = write("m.sbl", formatted("enum Attack {{ {} }}\n{}\nmonster M {{ start state s {{ {} }} }}",
                                                 members, declaration, body));
      return gfc_jit_load(game.get(), file.c_str(), nullptr);
    };
    SCOPED_TRACE(declaration);
    // The game was compiled against the declaration, even if no monster used it yet.
    ASSERT_TRUE(load_with("heal, explode", "")) << gfc_jit_messages(game.get());
    EXPECT_FALSE(load_with("bite, heal, explode", use));
    EXPECT_THAT(gfc_jit_messages(game.get()), HasSubstr("`heal` of `Attack` as number 0"));
    for (const char* members : {"explode, heal", "heal, bite", "heal"})
      EXPECT_FALSE(load_with(members, use)) << members;
    for (const char* members : {"heal, explode, bite", "heal, explode"})
      EXPECT_TRUE(load_with(members, use)) << gfc_jit_messages(game.get());
  }
}

TEST(SblLiveDictionary, AFileThatAppearsChangesOrGoesIsNoticed) {
  const Scratch folder;
  const auto stage = runtime::sba::stage_externs();
  const std::unique_ptr<gfc_jit, void (*)(gfc_jit*)> jit(gfc_jit_create(stage.data(), stage.size(), GFC_INTERPRETER),
                                                         gfc_jit_destroy);
  const auto reload = [&] {
    const bool has_loaded = gfc_jit_load_dictionary(jit.get(), (folder.path() / "words").c_str()) != nullptr;
    folder.write("game.log", "");
    EXPECT_FALSE(gfc_jit_dictionary_has_changed(jit.get()));
    return has_loaded;
  };
  const auto reload_after = [&](const char* file, std::string_view bytes) {
    folder.write(file, bytes);
    EXPECT_TRUE(gfc_jit_dictionary_has_changed(jit.get())) << file;
    EXPECT_FALSE(gfc_jit_has_changed(jit.get()));
    return reload();
  };
  EXPECT_FALSE(reload());
  EXPECT_FALSE(reload_after("words/Actions/hop_actor5.sba", "Oops\n"));
  EXPECT_FALSE(reload_after("words/Metadata/cat.meta", read_file(source_root() / "examples/words/Metadata/cat.meta")));
  for (const char* part : {"words/Images/cat_body.png", "words/Images/cat_jaw.png", "words/Images/cat_head.png"})
    EXPECT_FALSE(reload_after(part, png_of(300, 300)));
  EXPECT_TRUE(reload_after("words/Actions/hop_actor5.sba", "Reposition: 450, yGround, Linear, 100\n"))
      << gfc_jit_messages(jit.get());
  EXPECT_TRUE(reload_after("words/Images/cat_body.png", png_of(400, 300)));
  EXPECT_FALSE(reload_after("gfc.toml", "oops"));
  remove(folder.path() / "gfc.toml");
  EXPECT_TRUE(gfc_jit_dictionary_has_changed(jit.get()));
}

/// `./x bench` does the thousand on the JIT.
TEST_P(SblLive, ReloadsDoNotGrowMemory) {
  const auto reload = [&](int count) {
    for (int n = 0; n < count; ++n) {
      ASSERT_TRUE(load(formatted("start state s {{ say({0}); print(\"{0}\") }}", 1000 + n)));
      // Some are replaced before they have machine code. The last two, which are measured, always have it.
      ASSERT_TRUE(n % 10 < 8 || gfc_jit_wait(jit));
    }
  };
  start("start state s { }");
  reload(10);
  const Footprint before = footprint();
  reload(GetParam() == GFC_JIT ? 100 : 1000);
  // The allocator's cache of freed blocks counts as in use, and holds up to this much.
  EXPECT_LE(footprint().heap, before.heap + 240'000);
  EXPECT_EQ(footprint().executable, before.executable);
}

INSTANTIATE_TEST_SUITE_P(Engines, SblLive, ::testing::Values(GFC_JIT, GFC_INTERPRETER),
                         [](const auto& engine) { return engine.param == GFC_JIT ? "jit" : "interpreter"; });

}  // namespace
}  // namespace gfc::test
