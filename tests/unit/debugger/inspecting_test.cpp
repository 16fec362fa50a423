// Threads, stacks and variables, and setting those.

#include "debugger/debugged.h"

namespace gfc::test {
namespace {

using debugger::Scope;

constexpr const char* smith = R"(monster Smith {
  when tick == 4 { interrupt sneeze(3) }
  action hammer(blows: int) {
    let heat = blows * 100
    for blow in 0..blows {
      wait 10
    }
  }
  start state forge {
    race {
      hammer(2)
    } or {
      together { wait 1 } and { hammer(1) } and {
        wait until tick > 99
      }
    } or {
      wait 3
      wait 12
    }
  }
  state sneeze(length: int) { wait length }
})";

TEST(DebuggerStacks, ShowEachBranchOfAWaitingMonster) {
  Debugged run(smith);
  EXPECT_THAT(run.stack(), ElementsAre("forge:9"));
  run->go_to_tick(2);
  EXPECT_THAT(run.stack(),
              ElementsAre("hammer (branch 1 of the race, 8 ticks left):6", "forge (branch 1 of the race):11",
                          "hammer (branch 2 of the together, 8 ticks left):6", "forge (branch 2 of the together):13",
                          "forge (branch 3 of the together):14", "forge (branch 2 of the race):13",
                          "forge (branch 3 of the race, 1 tick left):17", "forge:10"));
  EXPECT_EQ(run.locals({0, 0}), "blows = 2; heat = 200; blow = 0");
  EXPECT_EQ(run.locals({0, 2}), "blows = 1; heat = 100; blow = 0");
  EXPECT_EQ(run.value("heat + blows", {0, 2}), "101");
  EXPECT_THAT(refusal_to([&] { run.locals({0, 8}); }), HasSubstr("no such frame"));
}

TEST(DebuggerStacks, PutTheRunningBranchFirst) {
  Debugged run(smith);
  run.break_at({run.at_line(18)});
  EXPECT_EQ(run.resume(), "3:18");
  const std::vector<std::string> stack = run.stack();
  EXPECT_EQ(stack[0], "forge (branch 3 of the race):18");
  EXPECT_EQ(stack[1], "hammer (branch 1 of the race, 7 ticks left):6");
  EXPECT_EQ(stack.back(), "forge:10");
}

TEST(DebuggerStacks, ShowWhatAnInterruptHasSetAside) {
  Debugged run(smith);
  run->go_to_tick(6);
  EXPECT_EQ(run->threads().front().state, "sneeze");
  const std::vector<std::string> stack = run.stack();
  EXPECT_EQ(stack[0], "sneeze (1 tick left):21");
  EXPECT_EQ(stack[1], "hammer (set aside, branch 1 of the race, 6 ticks left):6");
  EXPECT_EQ(stack.back(), "forge (set aside):10");
  EXPECT_EQ(run.locals({0, 0}), "length = 3");
  EXPECT_EQ(run.locals({0, 1}), "blows = 2; heat = 200; blow = 0");
  run->go_to_tick(8);
  EXPECT_EQ(run.stack().front(), "hammer (branch 1 of the race, 5 ticks left):6");
}

TEST(DebuggerStacks, CountTicksFromTheOneThatIsUnderWay) {
  Debugged run(R"(monster M {
    when tick == 2 and id == 1 {
      print("now")
    }
    start state nap { wait 5 }
  })",
               9, 3);
  run.break_at({run.at_line(3)});
  run.resume();
  EXPECT_THAT(run.stack(1), ElementsAre("when tick == 2 and id == 1:3", "nap (3 ticks left):5"));
  for (const debugger::ThreadId thread : {0, 2}) EXPECT_EQ(run->stack(thread).front().ticks_left, 3U);
}

TEST(DebuggerStacks, ShowADeferThatAGotoRuns) {
  Debugged run(R"(monster M {
    when tick == 2 { goto gone }
    action hold(what: text) {
      defer {
        print("drops", what)
      }
      wait 9
    }
    start state carry { hold("cup") }
    final state gone {}
  })");
  run.break_at({run.at_line(5)});
  EXPECT_EQ(run.resume(), "2:5");
  EXPECT_THAT(run.stack(), ElementsAre("hold:5", "carry:9"));
  EXPECT_EQ(run.locals(), "what = \"cup\"");
}

constexpr const char* chest = R"(enum Mood { calm, cross }
struct Loot { name: text, place: vec }
monster Chest {
  let limit = 2
  var mood = Mood.cross
  var loot: [Loot; ..4] = [Loot("a \"gem\"", vec(1, 2.5))]
  var owner: entity = self
  var many: [int; 500]
  start final state open {
    var coins = limit * 5
    var kept = [coins, 1]
    let fixed = 7
    print(coins)
    wait 2
    print(kept, mood, loot[0].place.y, fixed)
  }
})";

TEST(DebuggerValues, AreWrittenAsSblWritesThem) {
  Debugged run(chest);
  run->go_to_tick(1);
  EXPECT_THAT(run.members(), ::testing::StartsWith(R"(limit = 2; mood = Mood.cross; loot = [Loot(name = "a \"gem\"", )"
                                                   "place = vec(1.0, 2.5))]; owner = Chest 0; many = [0, 0, "));
  EXPECT_THAT(run.members(), ::testing::EndsWith("0, ...]; state = open; tick = 1"));
  EXPECT_EQ(run.locals(), "coins = 10; kept = [10, 1]; fixed = 7");

  const debugger::Variable loot = run->evaluate(std::nullopt, "loot");
  EXPECT_EQ(loot.part_count, 1U);
  const debugger::Variable place = run->variables(run->variables(loot.id).front().id).back();
  EXPECT_EQ(place.expression, "loot[0].place");
  EXPECT_EQ(place.type, "vec");
  EXPECT_EQ(run.list(place.id), "x = 1.0; y = 2.5");
  EXPECT_EQ(run.list(run->evaluate(std::nullopt, "loot[0].place * 2").id), "x = 2.0; y = 5.0");
  EXPECT_THAT(run.list(run->evaluate(std::nullopt, "owner").id), HasSubstr("limit = 2; mood"));
  const std::vector<debugger::Variable> page = run->variables(run->evaluate(std::nullopt, "many").id, 498, 9);
  EXPECT_THAT(names_in(page), ElementsAre("[498]", "[499]"));
  EXPECT_THAT(refusal_to([&] { run.value("loot[1]"); }), HasSubstr("index"));
  EXPECT_THAT(refusal_to([&] { run.value("nothing"); }), HasSubstr("`nothing`"));
  EXPECT_THAT(refusal_to([&] { run.list({{}, Scope::locals, "", {0, 0}}); }), HasSubstr("no such variable"));
}

TEST(DebuggerValues, AnInnerLocalHidesAnOuterOne) {
  Debugged run(R"(monster M {
    fn twice(n: int) -> int {
      let big = n * 2
      if big > 0 {
        let big = n * 20
        print(big)
      }
      return big
    }
    start final state go { print(twice(id + 1)) }
  })");
  run.break_at({run.at_line(3), run.at_line(6), run.at_line(8)});
  for (const char* locals : {"n = 1", "n = 1; big = 20", "n = 1; big = 2"}) {
    run.resume();
    EXPECT_EQ(run.locals(), locals);
  }
}

TEST(DebuggerValues, SettingOneChangesTheFutureEachTimeItIsPassed) {
  Debugged run(chest, 5);
  run.break_at({run.at_line(13)});
  run.resume();
  EXPECT_EQ(run->set_variable({{}, Scope::locals}, "coins", "coins + limit").value, "12");
  run.break_at({});
  run->go_to_tick(1);
  run->set_variable(run->evaluate(std::nullopt, "kept").id, "[1]", "9");
  run->set_variable({{}, Scope::monster}, "mood", "Mood.calm");
  EXPECT_EQ(run->set_variable(run->evaluate(std::nullopt, "loot[0].place").id, "y", "4").value, "4.0");
  run.resume();
  EXPECT_THAT(run.said, ElementsAre("2 Chest 0:15 [10, 9] calm 4.0 7"));

  run.resume(Direction::backwards);
  EXPECT_EQ(run.value("mood"), "Mood.cross");
  run.said.clear();
  run.resume();
  EXPECT_THAT(run.said, ElementsAre("0 Chest 0:13 12", "2 Chest 0:15 [10, 9] calm 4.0 7"));

  // An earlier change makes another future, without the later ones.
  run->go_to_tick(0);
  run->set_variable({{}, Scope::monster}, "owner", "none");
  run.said.clear();
  run.resume();
  EXPECT_THAT(run.said, ElementsAre("0 Chest 0:13 10", "2 Chest 0:15 [10, 1] cross 2.5 7"));
}

TEST(DebuggerValues, SettingALocalThatIsNoLongerKeptHarmsNoOther) {
  Debugged run(R"(monster M {
    start final state go {
      var first = id + 1
      wait 1
      print(first)
      var second = id + 2
      wait 2
      print(second)
    }
  })");
  run->go_to_tick(2);
  run->set_variable({{}, Scope::locals}, "first", "50");
  EXPECT_EQ(run.locals(), "first = 50; second = 2");
  run.resume();
  EXPECT_THAT(run.said, ElementsAre("3 M 0:8 2"));
}

TEST(DebuggerValues, ADeferSeesALocalWhoseBytesHaveGoneToAnother) {
  Debugged run(R"(monster M {
    when tick == 2 { stop }
    start state go {
      var first = id + 1
      var shown = id + 7
      defer {
        print(shown)
      }
      wait 1
      print(first)
      var second = id + 2
      wait 2
      print(second)
    }
  })");
  run.break_at({run.at_line(7)});
  EXPECT_EQ(run.resume(), "2:7");
  EXPECT_EQ(run.locals(), "first = 1; shown = 7");
  run->set_variable({{}, Scope::locals}, "shown", "8");
  run.resume();
  EXPECT_EQ(run.said.back(), "2 M 0:7 8");
}

TEST(DebuggerValues, OnlyAVarCanBeSetAndOnlyToItsType) {
  Debugged run(chest);
  run->go_to_tick(1);
  const auto refusal = [&](Scope scope, const char* name, const char* value) {
    return refusal_to([&] { run->set_variable({{}, scope}, name, value); });
  };
  for (const char* name : {"limit", "state", "tick"})
    EXPECT_THAT(refusal(Scope::monster, name, "1"), HasSubstr("only a `var`"));
  EXPECT_THAT(refusal(Scope::locals, "fixed", "1"), HasSubstr("only a `var`"));
  EXPECT_THAT(refusal(Scope::locals, "coins", "true"), HasSubstr("bool"));
  EXPECT_EQ(refusal(Scope::locals, "mood", "1"), "there is no `mood` here");
  EXPECT_EQ(run.locals(), "coins = 10; kept = [10, 1]; fixed = 7");
}

TEST(DebuggerValues, AWorldWithoutMonstersStillEvaluates) {
  Debugged run("const answer = 42\nmonster M { start state idle { wait 1 } }", 2, 0);
  EXPECT_THAT(run->threads(), IsEmpty());
  EXPECT_EQ(run->evaluate(std::nullopt, "answer / 2").value, "21");
  EXPECT_THAT(refusal_to([&] { run->stack(0); }), HasSubstr("no monster"));
  EXPECT_EQ(run.place_of(run->step_to_entry()), "end 2");
}

}  // namespace
}  // namespace gfc::test
