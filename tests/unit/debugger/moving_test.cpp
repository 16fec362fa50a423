// Steps, breakpoints and going to ticks. A source's first line is the one on which its literal starts.

#include "debugger/checkpoints.h"
#include "debugger/debugged.h"
#include "languages/sba/language.h"

namespace gfc::test {
namespace {

constexpr Direction back = Direction::backwards;

constexpr const char* walker = R"(monster Walker {
  var paces = 0
  when tick == 1 {
    print("guard")
  }
  start state walk {
    pace(2)
    wait 3
    print(twice(paces))
    goto rest
  }
  final state rest { print("rests") }
  action pace(count: int) {
    paces += count
    wait 2
    paces += 1
  }
  fn twice(n: int) -> int {
    return n * 2
  }
})";

TEST(DebuggerSteps, InVisitsEveryStatementAndThenTheSameInReverse) {
  Debugged run(walker);
  EXPECT_EQ(run.place_of(run->step_to_entry()), "0:7");
  EXPECT_EQ(run.step(9, Step::in), "0:14 0:15 1:4 2:16 2:8 5:9 5:19 5:10 5:12");
  EXPECT_EQ(run.step(10, Step::in, back), "5:10 5:19 5:9 2:8 2:16 1:4 0:15 0:14 0:7 start 0");
}

TEST(DebuggerSteps, OverRunsTheWorldUntilTheMonsterGoesOn) {
  Debugged run(walker, 100, 2);
  EXPECT_EQ(run.step(5, Step::over, Direction::forwards, 1), "0:7 2:8 5:9 5:10 5:12");
  EXPECT_THAT(run.said, ElementsAre("1 Walker 0:4 guard", "1 Walker 1:4 guard", "5 Walker 0:9 6", "5 Walker 0:12 rests",
                                    "5 Walker 1:9 6"));
  EXPECT_EQ(run.step(4, Step::over, back, 1), "5:10 5:9 2:8 0:7");
  EXPECT_EQ(run.said.size(), 5U);
}

TEST(DebuggerSteps, OutLeavesTheCallInEitherDirection) {
  Debugged run(walker);
  EXPECT_EQ(run.step(3, Step::in), "0:7 0:14 0:15");
  EXPECT_EQ(run.step(1, Step::out, back), "0:7");
  EXPECT_EQ(run.step(1, Step::in), "0:14");
  EXPECT_EQ(run.step(2, Step::out), "2:8 5:12");
}

TEST(DebuggerSteps, StartsFromWhereAMonsterWaits) {
  Debugged run(walker);
  run->go_to_tick(1);
  EXPECT_EQ(run.step(1, Step::over), "2:16");
  run->go_to_tick(4);
  EXPECT_EQ(run.step(1, Step::over, back), "2:8");
}

TEST(DebuggerSteps, EndWithTheirThreadOrAtABreakpoint) {
  Debugged run(walker, 7);
  run.break_at({run.at_line(16), run.at_line(12)});
  EXPECT_EQ(run.step(1, Step::over), "0:7");
  EXPECT_EQ(run->step(0, Step::over).reason, StopReason::line_breakpoint);
  EXPECT_EQ(run.resume(), "5:12");
  EXPECT_EQ(run->step(0, Step::over).description, "Walker 0 has stopped");
  EXPECT_EQ(run.step(2, Step::over), "end 7 end 7");
  EXPECT_EQ(run.step(1, Step::over, back), "5:12");
  EXPECT_THAT(refusal_to([&] { run->step(9, Step::in); }), HasSubstr("no monster with the id 9"));
}

TEST(DebuggerSteps, BackwardsEndBeforeTheMonsterWasSpawned) {
  Debugged run(R"(monster Chick { start state peep { wait 9 } }
    monster Hen { start final state lay { wait 4; spawn Chick } })");
  run->go_to_tick(8);
  EXPECT_EQ(run.step(2, Step::over, back, 1), "5:1 tick 3");
  EXPECT_EQ(run->threads().size(), 1U);
}

TEST(DebuggerBreakpoints, MoveToTheNextStatementOfTheirFunction) {
  Debugged run(R"(monster M {
    var n = 0
    when n == 2 { n = 5 }
    start state count {
      // A comment.
      n += 1; wait 1
    }
  })");
  const auto placed = [&](std::uint32_t line, std::uint32_t column = 0) {
    const debugger::Placement placement = run->set_breakpoints({run.at_line(line, column)}).front();
    return placement.problem.empty() ? formatted("{}:{}", placement.place.start().line, placement.place.start().column)
                                     : "nowhere";
  };
  EXPECT_EQ(placed(2), "nowhere");
  EXPECT_EQ(placed(3), "3:19");
  EXPECT_EQ(placed(3, 5), "3:5");
  EXPECT_EQ(placed(4), "6:7");
  EXPECT_EQ(placed(5), "6:7");
  EXPECT_EQ(placed(6, 16), "6:15");
  EXPECT_EQ(placed(7), "nowhere");
  EXPECT_EQ(placed(4000), "nowhere");
  EXPECT_EQ(run->breakpoint_places(run->sources().front()->path()).size(), 4U);
}

constexpr const char* counter = R"(monster Counter {
  var n = 0
  start state count {
    let next = n + 1
    n = next
  }
})";

TEST(DebuggerBreakpoints, HaveConditionsAndLogMessages) {
  Debugged run(counter, 9, 2);
  debugger::Breakpoint conditional = run.at_line(5), log = run.at_line(4);
  conditional.condition = "next % 4 == 0 and id == 1";
  log.condition = "n == 2";
  log.log_message = "n is {n} in {state}";
  run.break_at({conditional, log});
  EXPECT_EQ(run.resume(3), "3:5 7:5 end 9");
  EXPECT_EQ(run.resume(3, back), "7:5 3:5 start 0");
  EXPECT_THAT(run.said, ElementsAre("2 Counter 0:4 n is 2 in count", "2 Counter 1:4 n is 2 in count"));

  conditional.condition = "10 / (n - 1) > 99";
  run.break_at({conditional});
  EXPECT_THAT(run->resume().description, HasSubstr("condition has no value"));
  EXPECT_EQ(run->tick(), 1U);
}

TEST(DebuggerBreakpoints, SayWhyTheyCanNeverBeHit) {
  Debugged run(counter);
  const auto problem = [&](const debugger::Breakpoint& each) { return run->set_breakpoints({each}).front().problem; };
  const auto line = run.at_line(4).trigger;
  EXPECT_THAT(problem({1, line, "next > 1"}), HasSubstr("`next`"));
  EXPECT_THAT(problem({1, line, "chance(0.5)"}), HasSubstr("no effects"));
  for (const char* count : {"often", "% 0", "0", "-1", ">"})
    EXPECT_THAT(problem({1, line, "", count}), HasSubstr("hit count"));
  EXPECT_EQ(problem({1, debugger::OnState{"Other.count"}}), "there is no state `Other.count`");
  for (const char* variable : {"", "n", "0:1:Counter:", "0:99999999999:Counter:n"})
    EXPECT_THAT(problem({1, debugger::OnChange{variable}}), HasSubstr("no variable"));
  EXPECT_EQ(run.resume(), "end 100");
}

TEST(DebuggerBreakpoints, CountHitsAwayFromWhereTheyWereSet) {
  Debugged run(counter, 20);
  run->go_to_tick(10);
  debugger::Breakpoint third = run.at_line(5);
  third.hit_count = "3";
  run.break_at({third});
  EXPECT_EQ(run.resume(2), "12:5 end 20");
  EXPECT_EQ(run.resume(3, back), "12:5 7:5 start 0");
  third.id = 77;
  run.break_at({third});
  run->go_to_tick(11);
  EXPECT_THAT(run->resume().breakpoints, ElementsAre(77));
  EXPECT_EQ(run->tick(), 12U);

  third.hit_count = "% 3";
  run.break_at({third});
  EXPECT_EQ(run.resume(3), "15:5 18:5 end 20");
  EXPECT_EQ(run.resume(4, back), "18:5 15:5 9:5 6:5");
}

TEST(DebuggerBreakpoints, StopOnEnteringAStateOfAKindOrItsHeirs) {
  Debugged run(R"(monster Base {
    start state idle { wait 2; goto busy(tick) }
    state busy(since: int) { wait 1; goto idle }
  }
  monster Heir extends Base {})",
               7);
  run.break_at({{1, debugger::OnState{"Base.busy"}, "since > 2"}, {2, debugger::OnState{"idle"}}});
  EXPECT_EQ(run.resume(2), "0:2 3:2");
  EXPECT_EQ(run->resume().description, "Heir 0 enters busy");
  EXPECT_EQ(run.locals(), "since = 5");
  EXPECT_EQ(run.resume(2), "6:2 end 7");
  EXPECT_EQ(run.resume(5, back), "6:2 5:3 3:2 0:2 start 0");
}

TEST(DebuggerBreakpoints, SeeTheStateThatATestSpawnsAMonsterIn) {
  Debugged run(R"(event poke()
    monster M { on poke { goto busy }; start state idle { wait 1 }; state busy { wait 1 } }
    test "both" { spawn M(state = busy); let poked = spawn M; send poked.poke(); wait 2 })");
  run.break_at({{1, debugger::OnState{"busy"}}});
  EXPECT_EQ(run->resume().thread, 1U);
  EXPECT_EQ(run->resume().thread, 0U);
  EXPECT_EQ(run.resume(), "end 2");
}

constexpr const char* squad = R"(monster Grunt {
  param captain: Captain
  start final state fight {
    wait id
    captain.slots -= 1
    captain.slots = captain.slots
    captain.posts[id].y = 2
    wait 5
    if id == 1 { captain.slots += 1 }
  }
}
monster Captain {
  var slots = 2
  var posts: [vec; 3]
  start state lead { repeat 2 { spawn Grunt(captain = self) }; wait 100 }
})";

TEST(DebuggerBreakpoints, FindWhoLastChangedAVariable) {
  Debugged run(squad, 20);
  run.break_at({run.on_change("slots")});
  EXPECT_EQ(run.place_of(run->go_to_tick(1000)), "end 20");
  EXPECT_EQ(run->resume(back).description, "Grunt 1 changed slots of Captain 0 from 0 to 1");
  const debugger::Stop taken = run->resume(back);
  EXPECT_EQ(taken.reason, StopReason::data_breakpoint);
  EXPECT_EQ(taken.description, "Grunt 2 changed slots of Captain 0 from 1 to 0");
  EXPECT_EQ(run.place_of(taken), "3:5");
  EXPECT_EQ(run.value("captain.slots", {2}), "0");
  EXPECT_EQ(run.step(1, Step::over, back, 2), "3:5");
  EXPECT_EQ(run.value("captain.slots", {2}), "1");
  EXPECT_EQ(run.resume(2, back), "2:5 start 0");
}

TEST(DebuggerBreakpoints, WatchAPartThroughAHandleAndWithACondition) {
  Debugged run(squad, 20);
  run->go_to_tick(1);
  EXPECT_EQ(run->watchable(debugger::FrameId{2}, "captain.posts[id]").description, "posts[2] of Captain 0");
  debugger::Breakpoint empty = run.on_change("captain.slots", 1);
  empty.condition = "slots == 0";
  run.break_at({run.on_change("captain.posts[id]", 2), empty});
  EXPECT_EQ(run.resume(), "3:5");
  EXPECT_EQ(run->resume().description, "Grunt 2 changed posts[2] of Captain 0 from vec(0.0, 0.0) to vec(0.0, 2.0)");
  EXPECT_EQ(run.resume(), "end 20");
  EXPECT_THAT(refusal_to([&] { run.on_change("slots + 1"); }), HasSubstr("not a monster's variable"));
}

TEST(DebuggerBreakpoints, OnAChangeMeanTheSameInAnotherRunOfTheSameKind) {
  const debugger::Breakpoint kept = Debugged(counter).on_change("n");
  Debugged again(counter, 3), other(replaced(counter, "Counter", "Stranger"), 3);
  again.break_at({kept});
  other.break_at({kept});
  EXPECT_EQ(again.resume(), "0:5");
  EXPECT_EQ(other.resume(), "end 3");
}

TEST(DebuggerBreakpoints, NameTheCallInWhichTheArenaChangesAVariable) {
  Debugged run(R"(use arena
    monster Duellist {
      fn foe() -> entity { return nearest_ally() }
      start final state duel {
        wait 2
        if id == 1 { shoot at foe() with 7 }
        wait 1
      }
    })",
               5, 2);
  run.break_at({run.on_change("health")});
  const debugger::Stop stop = run->resume();
  EXPECT_EQ(stop.description, "the arena changed health of Duellist 0 from 100 to 93, in a call by Duellist 1");
  EXPECT_THAT(run.stack(1), ElementsAre("duel:6"));
  EXPECT_THAT(run.list({{1}, debugger::Scope::world}), HasSubstr("here = vec("));
}

TEST(DebuggerBreakpoints, StopAtATrapWithItsStack) {
  Debugged run(R"(monster M {
    fn share(among: int) -> int {
      return 6 / among
    }
    start state deal {
      defer { print("tidies") }
      print(share(2 - tick))
    }
  })",
               5);
  run.break_at({{1, debugger::OnTrap()}});
  const debugger::Stop stop = run->resume();
  EXPECT_EQ(stop.reason, StopReason::trap);
  EXPECT_THAT(stop.description, HasSubstr("M 0 trapped: "));
  EXPECT_THAT(run.stack(), ElementsAre("share:3", "deal:7"));
  EXPECT_EQ(run.locals(), "among = 0");
  EXPECT_THAT(run.said.back(), HasSubstr("2 M 0:3 trapped: "));
  EXPECT_THAT(run->failures(), IsEmpty());
  EXPECT_EQ(run.resume(), "end 5");
  EXPECT_EQ(run.said.back(), "2 M 0:6 tidies");
  EXPECT_THAT(run.stack(), ElementsAre("deal (trapped):3"));
  EXPECT_EQ(run->failures().size(), 1U);
  EXPECT_EQ(run.resume(2, back), "2:3 start 0");

  // Nobody knows beforehand where a trap's condition will stand.
  run.break_at({{1, debugger::OnTrap(), "among > 0"}});
  EXPECT_EQ(run.resume(), "end 5");
  run.break_at({{1, debugger::OnTrap(), "amogn > 0"}});
  EXPECT_THAT(run->resume(back).description, HasSubstr("`amogn`"));
}

TEST(DebuggerBreakpoints, StopAtATrapInAnInitialValue) {
  Debugged run("monster M {\n  var share = 6 / id\n  start state idle { wait 1 }\n}", 3, 2);
  run.break_at({{1, debugger::OnTrap()}});
  EXPECT_EQ(run.resume(2), "0:2 end 3");
  EXPECT_EQ(run.resume(2, back), "0:2 start 0");
}

TEST(DebuggerBreakpoints, StopAtAFailedExpect) {
  Debugged run(R"(event poke(force: int)
    monster M {
      var pokes = 0
      on poke(force: int) {
        pokes += force
      }
      start state idle { wait 1 }
    }
    test "it counts" {
      let goal = 3
      let m = spawn M
      wait 2
      send m.poke(2)
      expect m.pokes == goal
    })");
  run.break_at({run.at_line(5), {2, debugger::OnFailedExpect()}});
  EXPECT_EQ(run->last_tick(), std::nullopt);
  EXPECT_EQ(run.resume(), "2:5");
  EXPECT_THAT(run.stack(), ElementsAre("on poke:5", "idle (0 ticks left):7"));
  EXPECT_THAT(run.stack(test_thread), ElementsAre("test \"it counts\":13"));
  const debugger::Stop stop = run->resume();
  EXPECT_EQ(stop.thread, test_thread);
  EXPECT_EQ(stop.description, "this is false: the left side is 2, and the right side is 3");
  EXPECT_EQ(run.locals({test_thread}), "goal = 3; m = M 0");
  EXPECT_TRUE(run->threads().front().is_test);
  EXPECT_EQ(run.resume(), "end 2");
  EXPECT_EQ(run->last_tick(), 2U);
  EXPECT_THAT(summaries(run->failures()), ElementsAre(HasSubstr("m.sbl:14: sbl/test-failed")));
  EXPECT_EQ(run->resume(back).reason, StopReason::failed_expect);
}

TEST(DebuggerTime, AnEndlessRunCanBePausedAndGoneBackThrough) {
  Debugged run(counter, std::nullopt);
  debugger::Breakpoint rare = run.at_line(5);
  rare.condition = "next == 7";
  int asked = 0;
  run->should_pause = [&] { return ++asked == 3000; };
  EXPECT_EQ(run->resume().reason, StopReason::pause);
  EXPECT_EQ(run.members(), "n = 3000; state = count; tick = 3000");
  EXPECT_EQ(run->last_tick(), std::nullopt);

  run.break_at({rare});
  run->should_pause = [] { return true; };
  std::uint32_t pauses = 0;
  while (run->resume(back).reason == StopReason::pause) ++pauses;
  EXPECT_GT(pauses, 1U);
  EXPECT_EQ(run.locals(), "next = 7");
  EXPECT_EQ(run.place_of(run->go_to_tick(2)), "tick 2");
  EXPECT_EQ(run.resume(5), "tick 3 tick 4 tick 5 tick 6 6:5");
}

TEST(DebuggerTime, StoppingChangesNothingInTheArena) {
  const std::string brawlers = R"(use arena
    monster Brawler {
      var spot: vec
      on heard { interrupt flinch }
      start state roam {
        race { move to random_spot() } or { wait random(5, 40) }
        shoot at nearest_ally() with random(1, 4)
      }
      state flinch { wait 2; spot = here }
    })";
  Debugged straight(brawlers, 300, 4), halting(brawlers, 300, 4);
  straight.resume();
  halting.break_at({halting.at_line(7), halting.on_change("health", 2)});
  std::uint32_t stops = 0;
  while (halting->resume().reason != StopReason::end) ++stops;
  EXPECT_GT(stops, 10U);
  for (const debugger::Thread& thread : straight->threads()) {
    EXPECT_EQ(halting.members(thread.id), straight.members(thread.id));
    EXPECT_EQ(halting.value("here", {thread.id}), straight.value("here", {thread.id}));
  }
}

TEST(DebuggerTime, CheckpointsStayWithinTheirLimitsAndAreDenseNearTheNewest) {
  debugger::Checkpoints few({.count = 64}), small({.bytes = 10'000});
  for (std::uint32_t tick = 0; tick <= 10'000; ++tick) {
    for (debugger::Checkpoints* each : {&few, &small}) each->add({.tick = tick, .world = std::string(1000, ' ')}, {});
  }
  EXPECT_EQ(few.count(), 64U);
  EXPECT_EQ(small.bytes(), 10'000U);
  EXPECT_EQ(small.latest_by(0).snapshot.tick, 0U);
  for (const std::uint32_t ago : {1, 10, 100, 1000, 5000})
    EXPECT_GE(few.latest_by(10'000 - ago).snapshot.tick, 10'000 - ago - ago / 2);
}

TEST(DebuggerScripts, PlayALineAtATime) {
  const Scratch folder;
  const Path first = folder.write("a.sba", "Idle: 1\nIdleSync:\nReposition: 300, yGround, Linear, 100\n");
  const Path second = folder.write("p.sba", "Idle: 6\nIdleSync:\n");
  Project project;
  const AnalysedUnit actor = project.analyse(first), patient = project.analyse(second);
  debugger::Debugger scripts(*sba::script_in(*actor.analysis, project.files().source(first)),
                             sba::script_in(*patient.analysis, project.files().source(second)), 0);
  DebuggerDriver run(scripts);
  EXPECT_EQ(run->threads().back().name, "patient");
  // There are 60 ticks in a second, and the actor starts at 150.
  EXPECT_EQ(run.step(3, Step::in), "0:1 60:2 360:3");
  EXPECT_THAT(run.stack(), ElementsAre("script:3"));
  EXPECT_EQ(run.value("x + 1"), "151.0");
  run->set_variable({{0}, debugger::Scope::monster}, "x", "200");
  EXPECT_EQ(run.resume(), "end 420");
  EXPECT_THAT(run.members(), HasSubstr("; x = 300.0; "));

  run.break_at({{1, debugger::AtLine{second, 2}}});
  EXPECT_EQ(run->resume(back).thread, 1U);
  EXPECT_THAT(run.stack(), ElementsAre("script:2"));
  run.break_at({run.on_change("x")});
  // The first of its 60 frames shows it where it was.
  EXPECT_EQ(run.resume(), "361:3");
}

}  // namespace
}  // namespace gfc::test
