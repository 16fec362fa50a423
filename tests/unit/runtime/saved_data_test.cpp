// What a patch does to structs, lists, parameters, state arguments, `wait for` and `defer`. Each value is worked out by
// hand.

#include "support/games.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

/// A world of one `M`, which has run for two ticks, and the source after a patch.
struct PatchedWorld {
  PatchedWorld(const std::string& source, const std::map<std::string, std::string>& edits,
               const std::vector<sbl_setting>& settings = {})
      : old_code(source), new_code(edited(source, edits)), monster(old.spawn("M", settings)) {
    old.run(2);
  }

  static std::string edited(std::string source, const std::map<std::string, std::string>& edits) {
    for (const auto& [from, to] : edits) {
      EXPECT_THAT(source, HasSubstr(from));
      source = replaced(source, from, to);
    }
    return source;
  }

  Loaded load() { return game.load(old.save()); }
  std::string variable(std::string_view name) const { return game.variable(monster, name); }

  Release old_code, new_code;
  Game old{old_code.program()}, game{new_code.program()};
  sbl_entity monster;
};

constexpr const char* threats = R"(
  enum Mood { calm, angry }
  struct Threat { who: entity, amount: int, mood: Mood }
  monster M {
    var threats: [Threat; ..4]
    var fear: [int; len(Mood)]
    start state s {
      for i in 1..4 { threats.push(Threat(who = self, amount = i, mood = Mood.angry)) }
      fear[Mood.angry] = 7
      for threat in threats { wait 5; print(threat.amount, threat.mood) }
    }
  })";

TEST(SavedData, FieldsAreMatchedByNameAndANewOneTakesItsDefault) {
  PatchedWorld patched(
      threats, {{"who: entity, amount: int, mood: Mood", "mood: Mood, age: int = 9, amount: float, who: entity"},
                {"calm, angry", "angry, sly, calm"}});
  const Loaded loaded = patched.load();
  EXPECT_EQ(loaded.result, SBL_LOAD_MIGRATED);
  EXPECT_EQ(loaded.why, "");
  EXPECT_THAT(patched.variable("threats"),
              ::testing::StartsWith("[Threat(mood = angry, age = 9, amount = 1.0, who = 1), "));
  EXPECT_EQ(patched.variable("fear"), "[7, 0, 0]");
  EXPECT_EQ(patched.game.run(9), "3:M 0: 1.0 angry 8:M 0: 2.0 angry");
}

TEST(SavedData, AListThatShrinksKeepsWhatFitsAndSaysSo) {
  PatchedWorld patched(threats, {{"..4]", "..2]"}});
  EXPECT_THAT(patched.load().why, HasSubstr("`threats` has lost the last items"));
  EXPECT_EQ(patched.variable("threats"),
            "[Threat(who = 1, amount = 1, mood = angry), Threat(who = 1, amount = 2, mood = angry)]");
}

TEST(SavedData, AVecOrThreeFloatsCanBecomeAVec3) {
  PatchedWorld patched(
      "monster M { var a: [[float; 3]; 2]; var v: vec; start state s { a[1] = [4, 5, 6]; v = vec(1, 2); wait 9 } }",
      {{"[float; 3]", "vec3"},
       {"[4, 5, 6]", "vec3(0, 0, 0)"},
       {"v: vec;", "v: vec3;"},
       {"vec(1, 2)", "vec3(7, 8, 9)"}});
  EXPECT_EQ(patched.load().why, "");
  EXPECT_EQ(patched.variable("a"), "[[0.0, 0.0, 0.0], [4.0, 5.0, 6.0]]");
  EXPECT_EQ(patched.variable("v"), "[1.0, 2.0, 0.0]");
}

TEST(SavedData, AGivenParameterIsKeptAndTheOthersTakeTheNewDefaults) {
  PatchedWorld patched(
      "monster M { param pace = 1; param range = 2; let reach = pace + range; start state s { wait 9 } }",
      {{"pace = 1", "pace = 10"}, {"range = 2", "range = 20; param extra = 30"}}, {sbl_setting_int("pace", 1)});
  EXPECT_EQ(patched.load().why, "");
  EXPECT_EQ(patched.variable("pace"), "1");
  EXPECT_EQ(patched.variable("range"), "20");
  EXPECT_EQ(patched.variable("extra"), "30");
  EXPECT_EQ(patched.variable("reach"), "21");
}

TEST(SavedData, ANewParameterWithoutADefaultIsReported) {
  PatchedWorld patched("monster M { start state s { wait 9 } }", {{"start", "param boss: entity; start"}});
  EXPECT_THAT(patched.load().why, HasSubstr("`boss`"));
  EXPECT_EQ(patched.variable("boss"), "none");
}

constexpr const char* fighter = R"(monster M {
  start state idle { goto fight(4, 5) }
  state fight(a: int, b: int) { say(a); wait 5; say(b); stop } })";

TEST(SavedData, AStateKeepsItsArgumentsByName) {
  PatchedWorld going(fighter, {{"a: int, b: int", "b: int, a: int, c: int = 6"}, {"say(b)", "say(b); say(c)"}});
  EXPECT_EQ(going.load().result, SBL_LOAD_MIGRATED);
  EXPECT_EQ(going.game.run(5), "3:5 3:6");

  PatchedWorld restarted(fighter, {{"wait 5; ", ""}});
  EXPECT_EQ(restarted.load().result, SBL_LOAD_RESTARTED);
  restarted.game.take();
  EXPECT_EQ(restarted.game.run(), "0:4 0:5");
}

TEST(SavedData, AStateThatNeedsANewArgumentIsLeftForTheStart) {
  PatchedWorld patched(fighter, {{"b: int", "b: int, c: int"}, {"(4, 5)", "(1, 2, 3)"}, {"say(b)", "say(c)"}});
  const Loaded loaded = patched.load();
  EXPECT_EQ(loaded.result, SBL_LOAD_RESTARTED);
  EXPECT_THAT(loaded.why, HasSubstr("no value for `fight.c`"));
  patched.game.take();
  EXPECT_EQ(patched.game.run(6), "0:1 5:3");
}

TEST(SavedData, AFinalStateThatNeedsANewArgumentRevivesNobody) {
  PatchedWorld patched("monster M { start state s { say(1); goto t }; final state t { wait 5 } }",
                       {{"goto t", "goto t(1)"}, {"state t", "state t(a: int)"}});
  EXPECT_EQ(patched.load().why, "M: the final state `t` has no value for `t.a`, so it is stopped");
  patched.game.take();
  EXPECT_EQ(patched.game.run(9), "");
}

TEST(SavedData, AnEventThatWasHeardButNotYetActedOnSurvives) {
  PatchedWorld patched("extern event order(n: int)\nmonster M { start state s { wait for order(n); say(n); stop } }",
                       {{"start", "var added = 1.5; start"}});
  patched.old.post(patched.monster, "order", {sbl_setting_int("n", 8)});
  EXPECT_EQ(patched.old.run(), "");
  EXPECT_EQ(patched.load().result, SBL_LOAD_MIGRATED);
  EXPECT_EQ(patched.game.run(2), "0:8");
}

constexpr const char* holder =
    "monster M { start state s { let n = id + 3; say(1); defer { say(n) }; play(5); say(2); stop } }";

TEST(SavedData, APendingDeferRunsOnceInItsNewForm) {
  PatchedWorld patched(holder, {{"say(n)", "say(n); say(9)"}});
  EXPECT_EQ(patched.load().result, SBL_LOAD_MIGRATED);
  EXPECT_EQ(patched.game.run(6), "3:2 3:3 3:9");
}

TEST(SavedData, AReloadThatRestartsAStateRunsTheOldCodesDefers) {
  for (const auto& [from, to] : std::map<std::string, std::string>{
           {"play(5)", "wait 5"}, {"defer { say(n) }", "meddle(n)"}, {"say(1)", "say(1); defer { utter(\"new\") }"}}) {
    PatchedWorld patched(holder, {{from, to}});
    EXPECT_EQ(patched.old.reload(patched.new_code.program()).result, SBL_LOAD_RESTARTED) << to;
    EXPECT_THAT(patched.old.take(), ::testing::StartsWith("2:-5 2:3")) << to;
    EXPECT_EQ(patched.old.run(), "2:1") << to;
  }
}

TEST(SavedData, ALoadThatRestartsAStateSaysThatItsDefersHaveNotRun) {
  PatchedWorld patched(holder, {{"play(5)", "wait 5"}});
  EXPECT_THAT(patched.load().why, HasSubstr("`defer`"));
}

TEST(SavedData, AnActionThatWasSetAsideIsCancelledIfItsInterruptIsGone) {
  PatchedWorld patched(
      "monster M { when tick == 1 { interrupt hit }\nstart state s { say(1); play(5) }\nstate hit { wait 9 } }",
      {{"interrupt hit", "goto hit"}});
  EXPECT_EQ(patched.old.reload(patched.new_code.program()).why,
            "M: nothing interrupts with `hit` any more, so it starts again in `s`");
  EXPECT_THAT(patched.old.take(), ::testing::StartsWith("2:-5"));
  EXPECT_EQ(patched.old.run(), "2:1");
}

TEST(SavedData, AReloadGivesBackWhatARestartedMonsterHeldOfAnother) {
  PatchedWorld patched(R"(
    monster Captain { var slots = 2; start state s { wait 99 } }
    monster M {
      var captain: Captain
      start state muster { captain = spawn Captain; goto fight }
      state fight { captain.slots -= 1; defer { captain.slots += 1 }; play(50) }
    })",
                       {{"play(50)", "wait 50"}, {"var slots", "var first = 1.5; var slots"}});
  EXPECT_EQ(patched.old.variable(2, "slots"), "1");
  EXPECT_EQ(patched.old.reload(patched.new_code.program()).result, SBL_LOAD_RESTARTED);
  EXPECT_EQ(patched.old.variable(2, "slots"), "2");
  patched.old.run();
  EXPECT_EQ(patched.old.variable(2, "slots"), "1");
}

}  // namespace
}  // namespace gfc::test
