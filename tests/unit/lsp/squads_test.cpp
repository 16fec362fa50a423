// The editor on SBL's structs, lists, parameters, groups, state arguments and handles, and its ranking by type.

#include "asking.h"

namespace gfc::test {
namespace {

using ::testing::AllOf;

constexpr const char* squad_source = R"(enum Rank { low, high }
struct Threat {
  /// Who struck.
  who: entity
  amount: float = 0
}
event order(goal: vec3, haste: int)
extern action aim(at spot: vec3, with rank: Rank = Rank.low) suspendable
fn ring(count: int, spin: float = 0, loud: bool = false) -> int { return count }
monster Captain {
  var slots = 2
  start state lead { wait }
}
monster Grunt {
  /// Cells a second.
  param pace = 3.0
  param captain: Captain
  var threats: [Threat; ..8]
  var home = vec3(0, 0, 0)
  var rank = Rank.low
  var shots = 0
  var is_hurt = false
  group alive {
    when state in alive and shots > 9 { goto rest }
    start state patrol {
      threats.push(Threat(who = self, amount = pace))
      for threat in threats { goto fight(enemy = threat.who) }
    }
    state fight(enemy: entity) {
      wait for order(goal, haste)
      captain.slots -= ring(haste, spin = goal.z)
      CODE
    }
  }
  state rest { spawn Grunt(captain = captain, pace = 1) }
}
)";

std::string in_fight(const std::string& code) { return replaced(squad_source, "CODE", code); }
Strings offered_in_fight(const std::string& code) { return offered("s.sbl", in_fight(code)); }
Strings offered_in_test(const std::string& code) {
  return offered("s.sbl", in_fight("") + "test \"t\" {\n  " + code + "\n}");
}

/// With the cursor before the first `text`.
Sources squad_at(const std::string& text) {
  std::string source = in_fight("");
  return {{"s.sbl", source.insert(source.find(text), "‸")}};
}

/// In the order of their `sortText`.
Strings first_in_fight(const std::string& code, std::size_t count) {
  const Json list = Editing(Sources{{"s.sbl", in_fight(code)}}).ask("completion");
  std::map<std::string, std::string> sorted;
  for (const Json& item : list["items"]) sorted[item["sortText"]] = item["label"];
  Strings labels;
  for (const auto& [key, label] : sorted) {
    if (labels.size() < count) labels.push_back(label);
  }
  return labels;
}

TEST(SquadCompletion, OffersWhatFollowsADot) {
  EXPECT_THAT(offered_in_fight("threats[0].‸"), ElementsAre("who", "amount"));
  EXPECT_THAT(offered_in_fight("for t in threats { print(t.‸) }"), ElementsAre("who", "amount"));
  EXPECT_THAT(offered_in_fight("goal.‸"), ElementsAre("x", "y", "z"));
  EXPECT_THAT(offered_in_fight("threats.‸"), ElementsAre("push", "remove", "clear"));
  EXPECT_EQ(inserted("s.sbl", in_fight("threats.‸"), "push"), "push(${1:element})");
  for (const char* handle : {"captain.‸", "print((enemy as Captain).‸)"})
    EXPECT_THAT(offered_in_fight(handle), ElementsAre("slots", "id", "state", "tick", "stopped")) << handle;
  EXPECT_THAT(offered_in_fight("send threats[0].‸"), ElementsAre("who", "amount"));
  EXPECT_THAT(offered_in_fight("send threats[0].who.‸"), ElementsAre("order"));
}

TEST(SquadCompletion, OffersTheNamesOfArgumentsThatAreLeft) {
  EXPECT_THAT(offered_in_fight("ring(1, ‸"), AllOf(IsSupersetOf({"spin", "loud", "pace"}), Not(Contains("count"))));
  EXPECT_THAT(offered_in_fight("ring(1, loud = true, ‸"), ElementsAre("spin"));
  EXPECT_THAT(offered_in_fight("print(Threat(amount = 1, ‸))"), ElementsAre("who"));
  EXPECT_EQ(inserted("s.sbl", in_fight("ring(1, ‸)"), "spin"), "spin = $1");
  EXPECT_EQ(inserted("s.sbl", in_fight("print(‸)"), "Threat"), "Threat(who = ${1:who})");
  EXPECT_THAT(offered_in_fight("spawn Grunt(pace = 1, ‸"),
              ElementsAre("captain", "home", "is_hurt", "rank", "shots", "threats"));
  EXPECT_THAT(offered_in_test("spawn Captain(‸"), ElementsAre("slots", "state"));
}

TEST(SquadCompletion, KnowsWhatEachKeywordWants) {
  EXPECT_THAT(offered_in_fight("wait ‸"), IsSupersetOf({"for", "until"}));
  EXPECT_THAT(offered_in_fight("wait for ‸"), ElementsAre("order"));
  EXPECT_EQ(inserted("s.sbl", in_fight("wait for ‸"), "order"), "order(${1:goal}, ${2:haste})");
  EXPECT_THAT(offered_in_fight("wait for order(a, ‸"), ElementsAre("haste"));
  EXPECT_EQ(inserted("s.sbl", in_fight("goto ‸"), "fight"), "fight(${1:enemy})");
  EXPECT_THAT(offered_in_fight("if enemy ‸"), ElementsAre("and", "or", "in", "is", "as"));
  EXPECT_THAT(offered_in_fight("if enemy is ‸"), ElementsAre("Captain", "Grunt"));
  EXPECT_THAT(first_in_fight("if state in ‸", 1), ElementsAre("alive"));
  EXPECT_THAT(offered_in_fight("if state in Grunt.‸"), ElementsAre("alive"));
  EXPECT_THAT(offered_in_fight("spawn ‸"), ElementsAre("Captain", "Grunt"));
  EXPECT_THAT(offered_in_test("spawn ‸"), ElementsAre("Captain", "Grunt", "entity"));
  EXPECT_THAT(offered_in_test("spawn Grunt(state = ‸"), ElementsAre("patrol", "fight", "rest", "Grunt"));
  EXPECT_THAT(offered_in_fight("‸"),
              IsSupersetOf({"defer", "assert", "spawn", "goto", "enemy", "goal", "pow", "lerp"}));
  EXPECT_THAT(offered_in_fight("defer { ‸ }"),
              AllOf(Contains("captain"), Not(Contains("wait")), Not(Contains("goto"))));
  EXPECT_THAT(offered_in_fight("shots = if is_hurt { ‸"), AllOf(Contains("goal"), Not(Contains("while"))));
  EXPECT_THAT(offered_in_fight("shots = if is_hurt { 1 } ‸"), Contains("else"));
}

TEST(SquadCompletion, KnowsWhatEachDeclarationHolds) {
  EXPECT_THAT(offered("s.sbl", "monster A {\n  group g {\n    ‸"),
              ElementsAre("group", "state", "start", "final", "when", "on"));
  EXPECT_THAT(offered("s.sbl", "monster A {\n  ‸"), IsSupersetOf({"group", "param"}));
  EXPECT_THAT(offered("s.sbl", in_fight("") + "struct S { a: int = 1, b: [‸"),
              IsSupersetOf({"Threat", "Captain", "vec3"}));
  EXPECT_THAT(offered("s.sbl", "struct S { a: int = 1, ‸ }"), IsEmpty());
  EXPECT_THAT(offered("s.sbl", in_fight("") + "monster Elite extends Grunt {\n  group ‸\n}"), ElementsAre("alive"));
  EXPECT_THAT(offered("s.sbl", in_fight("") + "monster Elite extends Grunt {\n  param ‸\n}"),
              ElementsAre("captain", "pace"));
  EXPECT_THAT(offered("s.sbl", "extern action a() -> int ‸"), ElementsAre("cancellable", "suspendable"));
  EXPECT_THAT(offered("s.sbl", "extern action a() cancellable ‸"), ElementsAre("suspendable"));
}

TEST(SquadCompletion, FollowsTheFoldersOfModules) {
  const Sources files{
      {"gfc.toml", ""}, {"ai/common.sbl", ""}, {"ai/deep/sight.sbl", ""}, {"art/a.png", ""}, {"top.sbl", ""}};
  EXPECT_THAT(offered("game/a.sbl", "use ‸", files), ElementsAre("ai/", "arena", "game/", "top"));
  EXPECT_THAT(offered("game/a.sbl", "use ai/‸", files), ElementsAre("common", "deep/"));
  EXPECT_THAT(offered("game/a.sbl", "use ai/deep/s‸", files), ElementsAre("sight"));
  EXPECT_THAT(offered("game/a.sbl", "use absent/‸", files), IsEmpty());
}

TEST(SquadCompletion, PutsTheWantedTypeFirst) {
  for (const char* code : {"home = ‸", "aim at ‸", "send self.order(‸", "if goal == ‸", "let v: vec3 = ‸", "home += ‸",
                           "let v: [vec3; ..2] = [home, ‸", "home = if is_hurt { home } else { ‸",
                           "home = lerp(goal, ‸", "home = (goal - ‸"})
    EXPECT_THAT(first_in_fight(code, 2), ElementsAre("goal", "home")) << code;
  // An extern action gives whether it succeeded.
  for (const char* code : {"if ‸", "wait until ‸", "assert ‸", "ring(1, loud = ‸",
                           "ring(if is_hurt { 1 } else { 2 }, 0, ‸", "if shots > 1 and ‸"})
    EXPECT_THAT(first_in_fight(code, 5), ElementsAre("is_hurt", "aim", "true", "false", "not")) << code;
  for (const char* code : {"rank = ‸", "aim at home with ‸", "match rank { Rank.low, ‸ }", "spawn Grunt(rank = ‸"})
    EXPECT_THAT(first_in_fight(code, 3), ElementsAre("rank", "Rank.low", "Rank.high")) << code;
  // An int converts to a float, so it comes next.
  for (const char* code : {"print(Threat(amount = ‸", "home = goal * ‸", "print(sqrt(‸"})
    EXPECT_THAT(first_in_fight(code, 3), ElementsAre("pace", "haste", "shots")) << code;
  EXPECT_THAT(first_in_fight("goto fight(‸", 3), ElementsAre("enemy", "self", "none"));
  EXPECT_THAT(first_in_fight("threats.push(‸", 1), ElementsAre("Threat"));
  EXPECT_THAT(first_in_fight("for t in ‸", 1), ElementsAre("threats"));
  EXPECT_THAT(first_in_fight("spawn Grunt(captain = ‸", 2), ElementsAre("captain", "none"));
  EXPECT_THAT(first_in_fight("if pace < threats[0].‸", 2), ElementsAre("amount", "who"));
  EXPECT_EQ(offered("s.sbl", "fn f(a: bool, b: text, c: int) -> text {\n  return ‸\n}").front(), "b");
}

TEST(SquadSignatures, FollowNamesAndPositions) {
  const auto in = [](const std::string& code) { return signature("s.sbl", in_fight(code)); };
  EXPECT_EQ(in("ring(1, loud = ‸"), "ring(count: int, spin: float = 0, «loud: bool = false») -> int");
  EXPECT_EQ(in("print(Threat(self, ‸"), "Threat(who: entity, «amount: float = 0»)");
  EXPECT_EQ(in("goto fight(‸"), "fight(«enemy: entity»)");
  EXPECT_EQ(in("threats.push(‸"), "push(«element») -> bool");
  EXPECT_EQ(in("spawn Grunt(captain = ‸"), "Grunt(pace: float = 3.0, «captain: Captain»)");
  EXPECT_EQ(in("wait for order(a, ‸"), "order(goal: vec3, «haste: int»)");
  EXPECT_EQ(in("print(lerp(1, 2, ‸"), "lerp(a, b, «t»)");
}

TEST(SquadHover, SaysWhatEachNameIs) {
  EXPECT_THAT(hover(squad_at("Threat(who")), HasSubstr("struct Threat { who: entity, amount: float = 0 }"));
  EXPECT_THAT(hover(squad_at("who = self")), AllOf(HasSubstr("who: entity"), HasSubstr("Who struck.")));
  EXPECT_THAT(hover(squad_at("pace = 1")), AllOf(HasSubstr("param pace: float = 3.0"), HasSubstr("Cells a second.")));
  EXPECT_THAT(hover(squad_at("push")), HasSubstr("push(element) -> bool"));
  EXPECT_THAT(hover(squad_at("z)")), HasSubstr("z: float"));
  EXPECT_THAT(hover(squad_at("alive and")), HasSubstr("group alive"));
  EXPECT_THAT(hover(squad_at("fight(enemy =")), HasSubstr("state fight(enemy: entity)"));
  EXPECT_THAT(hover(squad_at("order(goal,")), AllOf(HasSubstr("event order(goal: vec3"), Not(HasSubstr("extern"))));
  EXPECT_THAT(hover(squad_at("for order")), HasSubstr("wait for event"));
  EXPECT_THAT(hover(squad_at("aim(")), HasSubstr(") suspendable"));
  EXPECT_THAT(hover(squad_at("threat.who")), HasSubstr("threat: Threat"));
  EXPECT_THAT(hover({{"a.sbl", "fn f(defer: int) { defer { print(‸defer) } }"}}), HasSubstr("defer: int"));
  EXPECT_THAT(hover({{"a.sbl", "fn f(defer: int) { ‸defer { print(defer) } }"}}), HasSubstr("block around it is left"));
  EXPECT_THAT(hover({{"a.sbl", "use ai/‸group"}, {"ai/group.sbl", ""}}), HasSubstr("ai/group.sbl"));
}

TEST(SquadNames, LeadToTheirDeclarations) {
  EXPECT_THAT(definition(squad_at("who) }")), ElementsAre("s.sbl:4:who"));
  EXPECT_THAT(definition(squad_at("slots -=")), ElementsAre("s.sbl:11:slots"));
  EXPECT_THAT(definition(squad_at("spin = goal")), ElementsAre("s.sbl:9:spin"));
  EXPECT_THAT(references(squad_at("pace = 3")), ElementsAre("s.sbl:16:pace", "s.sbl:26:pace", "s.sbl:35:pace"));
}

TEST(SquadNames, AreRenamedEverywhereEvenToTheWordsThatAreNotReserved) {
  const std::string heir =
      "monster Elite extends Grunt { group alive { } }\ntest \"t\" { spawn Grunt(captain = none, state = fight(enemy = "
      "none)) }";
  for (const auto& [name, new_name] : Sources{{"Threat", "Menace"},
                                              {"who", "struct"},
                                              {"alive", "group"},
                                              {"pace", "param"},
                                              {"spin", "defer"},
                                              {"enemy", "is"},
                                              {"slots", "as"},
                                              {"order", "assert"},
                                              {"fight", "suspendable"},
                                              {"Captain", "Chief"}}) {
    EXPECT_EQ(renamed({{"s.sbl", squad_at(name).at("s.sbl") + heir}}, new_name),
              (Sources{{"s.sbl", replaced(in_fight("") + heir, name, new_name)}}))
        << name;
  }
  EXPECT_THAT(refusal(squad_at("push"), "add"), HasSubstr("built in"));
}

TEST(SquadOutline, NestsFieldsInStructsAndStatesInGroups) {
  EXPECT_EQ(outline("a.sbl",
                    "struct S { a: int, b: int }\nevent e\nmonster M {\n  param p = 1\n  group g {\n    on e { }\n"
                    "    group h { start state s { } }\n  }\n  state t(x: int) { }\n}"),
            "S(a, b), e, M(p, g(e, h(s)), t)");
}

}  // namespace
}  // namespace gfc::test
