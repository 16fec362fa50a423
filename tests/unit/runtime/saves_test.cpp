// What a saved monster does after a patch. Each log is worked out by hand, and its ticks count from the load.

#include "support/games.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

std::string monster_with(const std::string& members) { return formatted("monster M {{\n{}\n}}", members); }
std::string body_of(const std::string& body, const std::string& members = "") {
  return monster_with(formatted("{}\nstart state s {{\n{}\n}}", members, body));
}

/// A monster that has run for some ticks, and has then been saved and loaded by other code.
struct Patched {
  Patched(const std::string& before, std::uint32_t ticks, const std::string& after, std::uint32_t new_rate = 25)
      : old_code(before), new_code(after, new_rate) {
    old.tick(ticks);
    loaded = monster.load(old.save());
  }

  bool keeps_hash() const { return old.type.layout_hash == monster.type.layout_hash; }

  Release old_code, new_code;
  LoneMonster old{old_code.type()}, monster{new_code.type()};
  Loaded loaded;
};

struct Patch {
  std::string before;
  std::uint32_t ticks;
  std::string after;
  /// In the next 8 ticks.
  std::string log;
  /// Part of the reason for a restart. Empty if it goes on.
  std::string why;
};

void expect_outcomes(const std::vector<Patch>& edits, const std::string& members = "") {
  for (const auto& [before, ticks, after, log, why] : edits) {
    SCOPED_TRACE(formatted("{} → {}", before, after));
    Patched patched(body_of(before + "; stop", members), ticks, body_of(after + "; stop", members));
    EXPECT_EQ(patched.loaded.result, why.empty() ? SBL_LOAD_MIGRATED : SBL_LOAD_RESTARTED) << patched.loaded.why;
    EXPECT_THAT(patched.loaded.why, HasSubstr(why));
    EXPECT_EQ(patched.monster.tick(8), log);
  }
}

TEST(Saves, AMonsterGoesOnFromItsWaitWithTheTimeThatWasLeft) {
  expect_outcomes({
      {"say(1); wait 5; say(2)", 2, "say(1); wait 50; say(2)", "3:2"},
      {"say(1); wait 5; say(2)", 2, "say(7); wait 0; say(8)", "3:8"},
      {"say(1); wait 5; say(2)", 2, "wait 9; say(0); say(1); wait 5; say(3); say(2); wait 1", "3:3 3:2"},
      {"say(1); wait 5; say(2)", 2, "say(1); wait 7; wait 5; wait 1; say(2)", "4:2"},
      {"say(1); wait 2; say(2); wait 5; say(3)", 4, "wait 5; say(3)", "3:3"},
      {"say(1); say(2); wait 5; say(3); say(4)", 2, "say(2); say(1); wait 5; say(4); say(3)", "3:4 3:3"},
      {"wait 2; wait 5; say(1)", 3, "wait 5; wait 2; say(1)", "4:1"},
      {"utter(\"a\"); wait 5; utter(\"b\")", 2, "utter(\"c\"); wait 5; utter(\"d\")", "3:d"},
      {"say(1); wait 5", 2, "meddle(1); wait 2; utter(\"a\")", "3:a"},
      {"wait 5; say(1)", 2, "wait 2 + id; say(1)", "3:1"},
      {"wait until tick > 9; say(1)", 2, "wait until tick > 9 or tick == 3; say(1)", "1:1"},
      {"play(5); say(1)", 2, "say(0); play(6); say(1)", "4:1"},
      {"repeat 3 { wait 2; say(1) }", 3, "repeat 9 { say(0); wait 2; say(1) }", "1:1 1:0 3:1"},
      {"for i in 0..3 { wait 2; say(i) }", 3, "for n in 0..3 { wait 2; say(n); say(9) }", "1:1 1:9 3:2 3:9"},
      {"repeat 2 { repeat 5 { wait 1; say(1) } }", 4, "repeat 5 { wait 1; say(1) }", "0:1 1:1"},
      {"say(1); wait 5; say(2)", 2, "if id == 7 { say(1); wait 5 }; say(2)", "3:2"},
      {"if id == 0 { say(1); wait 5 }; say(2)", 2, "say(1); wait 5; say(2)", "3:2"},
  });
}

TEST(Saves, AnIfThatIsTurnedRoundDoesNotSwapItsWaits) {
  const std::string before = "if friendly { wait 5; say(1) } else { wait 5; say(2) }";
  expect_outcomes(
      {
          {before, 2, "if not friendly { wait 5; say(2) } else { wait 5; say(1) }", "3:1"},
          {before, 2, "if not friendly { wait 6; say(4) } else { wait 6; say(3) }", "3:3"},
          {before, 2, "if id > 0 or not friendly { wait 5; say(2) } else { wait 5; say(1) }", "3:1"},
          {before, 2, "if friendly and id == 0 { wait 5; say(1) } else { wait 5; say(2) }", "3:1"},
          {"if id < 1 { wait 5 } else { wait 6 }; say(1)", 2, "if id >= 1 { wait 5 } else { wait 6 }; say(1)", "3:1"},
          {"let a = id; if a > 0 { say(a) } else { wait 5; say(1) }", 2,
           "let a = id; if a <= 0 { wait 5; say(1) } else { say(a) }", "3:1"},
          {"match id { 0 => { wait 5; say(1) }; _ => { wait 5; say(2) } }", 2,
           "match id { 1 => { wait 5; say(3) }; 0 => { wait 5; say(4) }; _ => { wait 5; say(2) } }", "3:4"},
      },
      "var friendly = true");
}

TEST(Saves, AStateStartsAgainRatherThanGoOnFromAnotherWait) {
  expect_outcomes({
      {"say(1); wait 5; say(2); wait 5", 2, "say(1); say(2); wait 5", "0:1 0:2", "its wait in `s` is gone"},
      {"say(1); wait 5; say(2)", 2, "say(1); wait 5; wait 5; say(2)", "0:1", "cannot be told from another"},
      {"say(1); wait 3; say(2); wait 3", 2, "say(2); wait 3; say(1); wait 3", "0:2 3:1", "`s` starts again"},
      {"say(1); wait 3; say(2); wait 3", 5, "say(2); wait 3; say(1); wait 3", "0:2 3:1", "`s` starts again"},
      {"say(1); play(3); say(2)", 2, "play(3); say(1); say(2)", "3:1 3:2", "has moved past other code"},
      {"play(3); play(4); say(1)", 2, "play(4); play(3); say(1)", "7:1", "has moved past other code"},
      {"play(5); say(1)", 2, "play(id + 2); say(1)", "2:1", "is gone"},
      {"wait 5; say(1)", 2, "say(1)", "0:1", "is gone"},
      {"wait 5; say(1)", 2, "wait until tick > 2; say(1)", "1:1", "is gone"},
  });
}

TEST(Saves, BranchesKeepTheirOwnTimes) {
  const std::string both = "together { wait 1; say(1) } and { wait 4; say(2) } and { play(6); say(3) }";
  expect_outcomes({
      {both, 2, "together { play(6); say(3) } and { wait 1; say(1) } and { wait 9; say(2) }", "2:2 4:3"},
      {both, 2, both + " and { say(4); wait 7; say(5) }", "0:4 2:2 4:3 7:5"},
      {both, 2, "together { wait 4; say(2) } and { play(6); say(3) }", "2:2 4:3"},
      {both, 2, "together { wait 1; say(1) } and { wait 4; say(2) }", "1:1 4:2", "is gone"},
      {"play(9); say(1)", 2, "race { play(9) } or { wait 3 }; say(1)", "3:-9 3:1"},
      {"together { wait 4; say(1) } and { say(2) }", 2, "wait 4; say(1); say(2)", "4:1 4:2", "have changed"},
      {"together { wait 1; say(1) } and { wait 4 }", 2, "race { wait 1; say(1) } or { wait 4 }", "1:1", "have changed"},
  });
}

TEST(Saves, WhatItHoldsAcrossAWaitIsKeptOrItSaysWhyNot) {
  expect_outcomes(
      {
          {"var a = tick + 3; var b = tick + 4; wait 3; say(a); say(b)", 2,
           "var b = tick + 4; var a = tick + 3; wait 3; say(a); say(b)", "1:3 1:4"},
          {"say(tick + 7 + slow())", 2, "say(0); say(tick + 7 + slow())", "1:17"},
          {"var n = 5; wait 3; say(n)", 2, "var n = 5.0; wait 3; say(int(n / 2))", "1:2"},
          {"wait 3; say(1)", 2, "var extra = 6; wait 3; say(extra)", "1:6"},
          {"var n = 1; n += 1; wait 3", 2, "var n = 1; n += 1; wait 3; say(n)", "3:2", "`n` in `s` is not in the save"},
          {"wait 3", 2, "let from = tick; wait 3; say(from)", "3:2", "`from` in `s` is not in the save"},
          {"var i = 3000; many[i] = slow(); say(1)", 2, "var i = 2; few[i] = slow(); say(1)", "3:1",
           "`s` starts again"},
          {"let i = 3000 + id; many[i] = slow(); say(1)", 2, "let i = 2 + id; few[i] = slow(); say(1)", "3:1",
           "is 3000, which is now out of range"},
          {"let i = 3 + id; many[i] = slow(); say(1)", 2, "let i = 2 + id; many[i] = slow(); say(many[3])", "1:10"},
      },
      "var many: [int; 4000]; var few: [int; 4]\naction slow() -> int { wait 3; return 10 }");
}

TEST(Saves, ShorteningARouteRestartsOnlyThoseWhoArePastItsEnd) {
  for (const char* step : {"say(route[i])", "visit(i)"}) {
    const auto with_route = [&](const char* route) {
      return body_of(formatted("for i in 0..len(route) {{ wait 2; {} }}; stop", step),
                     formatted("const route = [{}]\nfn visit(leg: int) {{ say(route[leg]) }}", route));
    };
    Patched early(with_route("1, 2, 3, 4"), 4, with_route("5, 6")),
        late(with_route("1, 2, 3, 4"), 6, with_route("5, 6"));
    EXPECT_EQ(early.loaded.result, SBL_LOAD_MIGRATED);
    EXPECT_EQ(early.monster.tick(8), "0:6");
    EXPECT_EQ(late.loaded.why, "M: `i` in `s` is 2, which is now out of range, so `s` starts again");
    EXPECT_EQ(late.monster.tick(8), "2:5 4:6");
    EXPECT_FALSE(late.keeps_hash());
  }
}

TEST(Saves, AVariableKeepsItsValueAndTheLoadSaysIfThatIsNowPastTheEndOfAnArray) {
  const std::string source =
      body_of("say(route[next]); wait 1; next = (next + 1) % len(route)", "const route = [1, 2, 3, 4]; var next = 0");
  const std::string shorter = replaced(source, ", 3, 4", "");
  EXPECT_EQ(Patched(source, 2, shorter).loaded.why, "");
  Patched late(source, 3, shorter);
  EXPECT_EQ(late.loaded.why, "M: the variable `next` is past the end of an array that it indexes");
  EXPECT_EQ(late.monster.variable("next"), "2");
}

TEST(Saves, TheTimeThatIsLeftSurvivesANewTickRate) {
  const std::string source = body_of("together { wait 0.4s; say(1) } and { wait 8; say(2) } and { play(7); say(3) }");
  // After 6 ticks at 25 a second, 0.2 s pass until the tick in which the first branch goes on.
  Patched patched(source, 6, source, 50);
  EXPECT_EQ(patched.monster.tick(10), "1:3 2:2 9:1");
  EXPECT_FALSE(patched.keeps_hash());
}

TEST(Saves, VariablesAreMatchedByName) {
  Patched patched(
      "enum Mood { calm, angry, sad }\n" +
          body_of(
              "n += 10; hp -= 1; whole = 4; mood = Mood.angry; lost = Mood.sad; grid[1][1] = 9; line = \"helo\"; wait "
              "9",
              "var n = 1; var hp = 5; var whole = 0.0; var mood: Mood; var lost: Mood; var gone = 1\n"
              "var grid = [[1, 2], [3, 4]]; var line = \"hi\"; let pace = 2 + id; let luck = random(0, 1000) + pace"),
      1,
      "enum Mood { angry, wary, calm }\n" +
          body_of("line = \"hello\"; wait 9",
                  "var fresh = 8; var n = 0.5\n/// was: hp\nvar health = 0\nvar hp = 77; var whole = 0; var mood = "
                  "Mood.calm\n"
                  "var lost = Mood.wary; var grid = [[0, 0, 7], [0, 0, 8], [5, 5, 5]]; var line = \"hi\"\n"
                  "let pace = 30 + id; let luck = random(0, 1000) + pace"));
  EXPECT_EQ(patched.loaded.result, SBL_LOAD_MIGRATED);
  EXPECT_EQ(patched.loaded.why, "M: the variable `gone` is gone\nM: the variable `lost` cannot hold its old value");
  for (const auto& [name, value] : std::map<std::string, std::string>{{"fresh", "8"},
                                                                      {"n", "11.0"},
                                                                      {"health", "4"},
                                                                      {"hp", "77"},
                                                                      {"whole", "4"},
                                                                      {"mood", "angry"},
                                                                      {"lost", "wary"},
                                                                      {"grid", "[[1, 2, 7], [3, 9, 8], [5, 5, 5]]"},
                                                                      {"line", "hello"},
                                                                      {"pace", "30"},
                                                                      {"luck", patched.old.variable("luck")}})
    EXPECT_EQ(patched.monster.variable(name), value) << name;
}

TEST(Saves, ARenameIsAppliedOnlyToSavesFromBeforeIt) {
  const std::string members = "/// was: hp\nvar health = 1\nvar hp = 2";
  Patched patched(body_of("health = 3; hp = 4; wait 9", members), 1, body_of("wait 9", members));
  EXPECT_EQ(patched.monster.variable("health") + patched.monster.variable("hp"), "34");
}

TEST(Saves, WasCarriesAMonsterItsStatesAndItsActionsThroughARename) {
  Patched patched(
      "monster Old {\nvar pause = 4\nstart state a { goto b }\nstate b { nap(pause + 1); say(1); goto a }\n"
      "action nap(n: int) { wait n }\n}\nmonster M { start state s { } }",
      0,
      "/// A comment.\r\n/// was: Older, Old\r\n// Another.\r\nmonster M {\n  /// was: pause\n  var\u00A0rest = 0; var "
      "other = 0\n"
      "start state a { goto c }\n/// was: b\nstate c { doze(rest + 1); say(1); stop }\n"
      "/// was: nap\naction doze(n: int) { wait n }\n}");
  LoneMonster old(patched.old_code.type("Old"));
  old.tick(2);
  EXPECT_EQ(patched.monster.load(old.save()).result, SBL_LOAD_MIGRATED);
  EXPECT_EQ(patched.monster.state(), "c");
  EXPECT_EQ(patched.monster.variable("rest") + patched.monster.variable("other"), "40");
  EXPECT_EQ(patched.monster.tick(8), "3:1");
}

TEST(Saves, AMonsterWhoseStateIsGoneStartsAgainUnlessItHadEnded) {
  const std::string before = monster_with(
      "start state a { wait 1; goto b }\nstate b { wait 2; goto end }\n"
      "final state end { wait 2 }");
  const std::string after = monster_with("state other { }\nstart state a { say(1); wait 9 }");
  Patched running(before, 2, after), ending(before, 4, after), ended(before, 9, after);
  EXPECT_EQ(running.loaded.why, "M: the state `b` is gone, so it starts again in `a`");
  EXPECT_EQ(running.monster.tick(), "0:1");
  EXPECT_EQ(ending.loaded.why, "M: the final state `end` is gone, so it is stopped");
  EXPECT_EQ(ended.loaded.result, SBL_LOAD_MIGRATED);
  for (Patched* patched : {&ending, &ended}) EXPECT_EQ(patched->monster.base().status, SBL_STOPPED);
}

TEST(Saves, AnInterruptAndTheStateThatItPausedBothGoOn) {
  const std::string source = monster_with(
      "when tick == 1 { interrupt hit }\nstart state s { wait 4; say(1); stop }\n"
      "state hit { say(0); wait 3; say(2) }");
  Patched kept(source, 2, replaced(source, "start state", "var wide: [int; 9]\nstate first { }\nstart state"));
  EXPECT_EQ(kept.monster.tick(8), "2:2 5:1");
  Patched dropped(source, 2, replaced(source, "interrupt hit", "goto hit"));
  EXPECT_THAT(dropped.loaded.why, HasSubstr("nothing interrupts with `hit` any more"));
  EXPECT_EQ(dropped.monster.tick(8), "3:1");
}

TEST(Saves, ATrappedMonsterStaysSoUntilItsCodeChanges) {
  const std::string source = body_of("say(1); wait; say(8 / n); stop", "const n = 0");
  Patched same(source, 2, "// A comment.\n" + source), mended(source, 2, replaced(source, "n = 0", "n = 2"));
  EXPECT_EQ(same.loaded.result, SBL_LOAD_EXACT);
  EXPECT_EQ(same.monster.copy(), same.old.copy());
  EXPECT_EQ(mended.loaded.why, "M: it had trapped, so `s` starts again");
  EXPECT_EQ(mended.monster.tick(2), "0:1 1:4");
}

TEST(Saves, OneThatIsDamagedCutOrForeignIsRefusedAndChangesNothing) {
  const Release code(body_of("n += 1; wait 5", "var n = 0") + "\nmonster Other { start state s { } }");
  LoneMonster saved(code.type()), monster(code.type(), 9);
  saved.tick(2);
  const std::string save = saved.save(), untouched(monster.copy());
  const auto refusal_of = [&](const std::string& bytes) {
    const Loaded loaded = monster.load(bytes);
    EXPECT_EQ(loaded.result, SBL_LOAD_REFUSED);
    EXPECT_EQ(monster.copy(), untouched);
    return loaded.why;
  };
  for (std::size_t i = 0; i < 8 * save.size(); ++i) {
    std::string flipped = save;
    flipped[i / 8] = static_cast<char>(flipped[i / 8] ^ 1 << i % 8);
    EXPECT_NE(refusal_of(flipped), "");
  }
  for (std::size_t size = 4; size < save.size(); ++size)
    EXPECT_THAT(refusal_of(save.substr(0, size)), HasSubstr("cut short"));
  EXPECT_THAT(refusal_of(save + '\n'), HasSubstr("other data follows"));
  EXPECT_THAT(refusal_of(std::string(save).replace(11, 1, "\2")), HasSubstr("version 2, which is newer"));
  EXPECT_EQ(refusal_of(""), "the save is empty");
  EXPECT_EQ(refusal_of(std::string(saved.copy())), "this is not a save of monsters");
  EXPECT_THAT(refusal_of(Game(code.program()).save()), HasSubstr("the save of a world"));
  EXPECT_EQ(refusal_of(LoneMonster(code.type("Other")).save()), "this monster is of the kind `Other`, and not `M`");
  EXPECT_EQ(sbl_load(&monster.type, monster.bytes.data(), nullptr, 0, nullptr, 0), SBL_LOAD_REFUSED);

  std::string small(save.size() - 1, '.');
  EXPECT_EQ(sbl_save(&saved.type, saved.bytes.data(), small.data(), small.size()), save.size());
  EXPECT_EQ(small, std::string(save.size() - 1, '.'));
}

TEST(LayoutHash, TuningANumberKeepsItAndTheStructsMeaning) {
  const auto tuned = [](int windup, int recover) {
    return body_of("wait windup; say(1); wait recover; say(reach); repeat 2 { wait 1 }; stop",
                   formatted("const windup = {}; const recover = {}; let reach = recover + 1", windup, recover));
  };
  Patched patched(tuned(0, 10), 8, tuned(10, 0));
  ASSERT_TRUE(patched.keeps_hash());
  EXPECT_EQ(patched.monster.load_struct(patched.old.copy(), patched.old.type.layout_hash).result, SBL_LOAD_MIGRATED);
  EXPECT_EQ(patched.monster.tick(20), "2:1");

  const std::string source = body_of("var x = tick + 1; if x < 3 { wait 3 }; for i in 0..4 { play(2) }; say(x * 2)");
  for (const auto& [from, to] : std::map<std::string, std::string>{{"+ 1", "+ 0"},
                                                                   {"< 3", "< -3"},
                                                                   {"wait 3", "wait 0"},
                                                                   {"0..4", "0..0"},
                                                                   {"(2)", "(0)"},
                                                                   {"\n", " // Tuned.\n\n"}})
    EXPECT_TRUE(Patched(source, 0, replaced(source, from, to)).keeps_hash()) << to;
}

TEST(LayoutHash, ItChangesWhenTheSameBytesWouldMeanSomethingElse) {
  const std::string members =
      "var f = true; var a = 1; var b = 2; var many: [int; 9]; var few: [int; 4]\n"
      "action slow() -> int { wait 3; return 1 }";
  for (const auto& [before, after] : std::map<std::string, std::string>{
           {"if f { wait 3; say(a) } else { wait 3; say(b) }", "if not f { wait 3; say(b) } else { wait 3; say(a) }"},
           {"many[a] = slow()", "few[a] = slow()"},
           {"say(a); wait 3; say(b); wait 3", "say(b); wait 3; say(a); wait 3"},
           {"utter(\"a\"); wait 3; utter(\"b\")", "utter(\"b\"); wait 3; utter(\"a\")"},
           {"say(a + slow())", "say(b + slow())"},
           {"wait 3", "wait 3; wait 1"},
           {"let x = tick; wait 3; print(x)", "let x = tick * 1.0; wait 3; print(x)"}}) {
    Patched patched(body_of(before, members), 1, body_of(after, members));
    EXPECT_FALSE(patched.keeps_hash()) << after;
    EXPECT_EQ(patched.monster.load_struct(patched.old.copy(), patched.old.type.layout_hash).result, SBL_LOAD_REFUSED);
  }
  const std::string source = body_of("wait 3", members);
  for (const auto& [from, to] : std::map<std::string, std::string>{{"var a = 1; var b = 2", "var b = 2; var a = 1"},
                                                                   {"start state", "state r { }\nstart state"}})
    EXPECT_FALSE(Patched(source, 0, replaced(source, from, to)).keeps_hash()) << to;
}

}  // namespace
}  // namespace gfc::test
