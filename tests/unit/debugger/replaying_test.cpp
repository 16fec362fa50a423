// Debugging the recordings of games, and what must hold for any program.

#include <cstring>
#include <random>

#include "agree/generator.h"
#include "agree/replays.h"
#include "debugger/debugged.h"
#include "engine/replay/recordings.h"
#include "ir/lower/flatten.h"
#include "support/games.h"

namespace gfc::test {
namespace {

struct DebuggedRecording {
  explicit DebuggedRecording(const Path& file) : scenario(engine::replay_of({file, read_file(file)})) {}

  engine::Scenario scenario;
  debugger::Debugger debugger{scenario};
  DebuggerDriver run{debugger};
};

class DebuggerRecordings : public ::testing::Test, public Scratch {
 protected:
  DebuggerRecordings() {
    game.spawn("M", {sbl_setting_int("health", 9)});
    sbl_world_record(game.world(), file.c_str(), 0);
  }

  void set_health(void* monster, std::int32_t health) const {
    std::memcpy(static_cast<char*>(monster) + release.type().variables[0].offset, &health, sizeof health);
  }
  Path finish() const {
    sbl_world_stop_recording(game.world());
    return file;
  }

  const std::string source = R"(extern var health: int
monster M {
  start state live {
    defer { say(0) }
    let born = tick
    let needed = tick + 1
    wait 3
    meddle(1)
    wait 2000
    say(needed)
  }
})";
  const Path file = path() / "game.nird";
  const Release release{source};
  Game game{release.program()};
};

TEST_F(DebuggerRecordings, TellWhatTheGameChanged) {
  game.meddle = [&](sbl_monster& self, std::int32_t) { set_health(&self, 5); };
  game.run(600);
  set_health(sbl_world_edit(game.world(), 1), 4);
  game.run(600);
  set_health(sbl_world_edit(game.world(), 1), 3);
  DebuggedRecording opened(finish());
  DebuggerDriver& run = opened.run;
  run.break_at({run.on_change("health")});
  EXPECT_EQ(run.place_of(run->go_to_tick(UINT32_MAX)), "end 1200");
  EXPECT_EQ(run->resume(Direction::backwards).description, "the game changed health of M 0 from 4 to 3");
  EXPECT_EQ(run->resume(Direction::backwards).description, "the game changed health of M 0 from 5 to 4");
  EXPECT_EQ(run->tick(), 600U);
  EXPECT_EQ(run->resume(Direction::backwards).description,
            "the game changed health of M 0 from 9 to 5, in a call by M 0");
  EXPECT_THAT(run.stack(), ElementsAre("live:8"));
  EXPECT_THAT(refusal_to([&] { run->set_variable({{}, debugger::Scope::monster}, "health", "1"); }),
              HasSubstr("a recording"));
}

TEST_F(DebuggerRecordings, LackOnlyTheLocalsThatTheMonsterHadNoMoreUseFor) {
  game.run(1500);
  DebuggedRecording opened(finish());
  opened.run->go_to_tick(1400);
  EXPECT_EQ(opened.run.locals(), "born = (not recorded); needed = 1");
  EXPECT_THAT(refusal_to([&] { opened.run.value("born"); }), HasSubstr("no value"));
  opened.run->go_to_tick(20);
  EXPECT_EQ(opened.run.locals(), "born = 0; needed = 1");
}

TEST_F(DebuggerRecordings, StopWhereTheyPartFromTheGameInEitherDirection) {
  game.run(100);
  // A game must not write through this pointer, so the recording misses the change.
  set_health(const_cast<void*>(sbl_world_get(game.world(), 1)), 4);
  game.run(1400);
  DebuggedRecording opened(finish());
  DebuggerDriver& run = opened.run;
  run.break_at({run.on_change("health")});
  EXPECT_THAT(run->resume().description, HasSubstr("diverges from the recording in tick 100"));
  EXPECT_EQ(run.place_of(run->go_to_tick(1400)), "tick 1400");
  EXPECT_THAT(run->resume(Direction::backwards).description, HasSubstr("diverges from the recording in tick 100"));
  EXPECT_EQ(run.resume(Direction::backwards), "start 0");
}

TEST_F(DebuggerRecordings, TellAMonsterThatItsExternRemovesFromOneThatTraps) {
  game.run(1);
  game.spawn();
  game.meddle = [&](sbl_monster& self, std::int32_t /*n*/) {
    if (self.id == 0) return sbl_world_remove(game.world(), self.entity);
    SBL_CHARGE(&self, SBL_WORK_LIMIT);
  };
  game.run(6);
  DebuggedRecording opened(finish());
  DebuggerDriver& run = opened.run;
  run.break_at({{1, debugger::OnTrap()}});
  EXPECT_THAT(run->resume().description, HasSubstr("M 1 trapped"));
  EXPECT_EQ(run->tick(), 4U);
  EXPECT_EQ(run.resume(Direction::backwards), "start 0");
}

TEST_F(DebuggerRecordings, FollowRemovalsAndReloads) {
  const Release patched(replaced(source, "monster M {", "monster M {\n  var added = 7"));
  game.spawn();
  game.run(2);
  sbl_world_remove(game.world(), 1);
  game.run(1);
  ASSERT_NE(game.reload(patched.program()).result, SBL_LOAD_REFUSED);
  game.run(2);
  DebuggedRecording opened(finish());
  DebuggerDriver& run = opened.run;
  const Path source_file = run->sources().front()->path();
  run.break_at({{1, debugger::AtLine{source_file, 4, 13}, "tick > 0"}, {2, debugger::AtLine{source_file, 9}}});
  EXPECT_EQ(run.resume(), "2:4");
  EXPECT_THAT(names_in(run->threads()), ElementsAre("M 0", "M 1"));
  EXPECT_EQ(run.resume(), "3:9");
  EXPECT_THAT(names_in(run->threads()), ElementsAre("M 1"));
  EXPECT_EQ(run.value("added", {1}), "7");
  EXPECT_EQ(run.resume(2, Direction::backwards), "2:4 start 0");
  EXPECT_THAT(refusal_to([&] { run.value("added"); }), HasSubstr("`added`"));
}

/// All that a user can see at a stop. With `has_locals`, that includes the locals of every frame.
std::string all_shown_at(const debugger::Stop& stop, const DebuggerDriver& run, bool has_locals) {
  std::string text = formatted("{} {}", run.place_of(stop), stop.description);
  for (const debugger::Thread& thread : run->threads()) {
    const std::vector<std::string> stack = run.stack(thread.id);
    text += formatted("\n{}: {}; {}", thread.name, joined(stack, " < "), run.members(thread.id));
    for (std::uint32_t frame = 0; has_locals && thread.id == stop.thread && frame < stack.size(); ++frame)
      text += "\n  " + run.locals({thread.id, frame});
  }
  return text;
}

/// Moves forwards, and then expects to come back through the same stops. Gives their number.
std::size_t expect_same_way_back(const DebuggerDriver& run, bool has_locals,
                                 const std::function<debugger::Stop(Direction)>& move) {
  constexpr std::size_t most_stops = 40;
  std::vector<std::string> stops;
  debugger::Stop stop = move(Direction::forwards);
  // Only a step forwards stops at a thread's end, and only that step says anything.
  const auto goes_on = [&] { return stop.thread && (stop.reason != StopReason::step || stop.description.empty()); };
  for (; goes_on() && stops.size() < most_stops; stop = move(Direction::forwards))
    stops.push_back(all_shown_at(stop, run, has_locals));
  if (stop.description == "the monster is gone") return 0;
  for (std::size_t i = stops.size(); i-- > 0 && !::testing::Test::HasFailure();)
    EXPECT_EQ(all_shown_at(move(Direction::backwards), run, has_locals), stops[i]);
  return stops.size();
}

/// Gives the number of stops.
std::size_t expect_reversible(const DebuggerDriver& run, std::uint32_t seed, bool has_locals) {
  std::mt19937 random(seed);
  // A test that traps may end sooner.
  if (run->go_to_tick(run->first_tick() + 1 + seed % 20).reason == StopReason::end) run->go_to_tick(run->tick());
  std::vector<debugger::Thread> threads = run->threads();
  std::erase_if(threads, [](const debugger::Thread& each) { return each.is_test; });
  if (threads.empty()) return 0;
  const debugger::Thread thread = threads[random() % threads.size()];
  std::size_t stops = 0;
  if (thread.state != "stopped" && thread.state != "trapped") {
    const std::uint32_t start = run->tick();
    stops += expect_same_way_back(run, has_locals, [&](Direction way) { return run->step(thread.id, Step::in, way); });
    run->go_to_tick(start);
  }

  std::vector<debugger::Breakpoint> breakpoints{{1, debugger::OnTrap()},
                                                {2, debugger::OnState{"s1"}},
                                                run.on_change("health", thread.id),
                                                run.on_change("bag", thread.id)};
  const Path file = run->sources().front()->path();
  for (const Span place : run->breakpoint_places(file)) {
    if (random() % 8 != 0) continue;
    breakpoints.push_back({3, debugger::AtLine{file, place.start().line, place.start().column},
                           random() % 3 == 0 ? "tick % 2 == 0" : "", random() % 3 == 0 ? "% 2" : ""});
  }
  run->set_breakpoints(breakpoints);
  return stops + expect_same_way_back(run, has_locals, [&](Direction way) { return run->resume(way); });
}

std::uint32_t debugger_rounds(std::uint32_t usual) {
  const char* asked = std::getenv("GFC_ROUNDS");
  return asked != nullptr ? static_cast<std::uint32_t>(std::stoul(asked)) : usual;
}

Sources generated_test(std::uint32_t seed) {
  const std::string test =
      formatted("\ntest \"lives\" {{ repeat 3 {{ spawn M{}(health = 50); wait 2 }}; wait 40 }}\n", seed);
  return {{"gfc.toml", std::string(generated_settings)}, {"m.sbl", generate_program(seed) + test}};
}

TEST(DebuggerProperties, BackwardsVisitsTheSameStopsInReverseInATest) {
  std::size_t stops = 0;
  for (std::uint32_t seed = 0; seed < debugger_rounds(6) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const Analysed analysed("m.sbl", generated_test(seed));
    const sbl::Compiled& compiled = sbl::compiled_of(analysed.behaviour());
    debugger::Debugger debugger(engine::Scenario::of_test(compiled, compiled.tests.front(), seed));
    stops += expect_reversible(DebuggerDriver(debugger), seed, true);
  }
  EXPECT_GT(stops, 100U);
}

TEST(DebuggerProperties, BackwardsVisitsTheSameStopsInReverseInARecording) {
  std::size_t stops = 0;
  for (std::uint32_t seed = 0; seed < debugger_rounds(4) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const Scratch folder;
    DebuggedRecording opened(record_generated_game(seed, folder));
    stops += expect_reversible(opened.run, seed, true);
    const debugger::Stop end = opened.run->go_to_tick(UINT32_MAX);
    EXPECT_EQ(opened.run->tick(), opened.scenario.end_tick) << end.description;
  }
  EXPECT_GT(stops, 100U);
}

/// Of a flat module: each monster's layout and schema, each trap, and each instruction that charges for work.
std::vector<std::string> what_probes_must_keep(const ir::Module& flat) {
  std::vector<std::string> facts;
  facts.reserve(flat.monsters.size() + flat.traps.size());
  for (const ir::Monster& monster : flat.monsters)
    facts.push_back(formatted("{} {} {}", monster.size, monster.layout_hash, monster.schema));
  for (const ir::TrapSite& trap : flat.traps)
    facts.push_back(formatted("{} {}", describe(trap.reason), trap.span.begin));
  for (const ir::Function& function : flat.functions) {
    ir::for_each_instruction(function, [&](const ir::Instruction& each) {
      if (each.op == ir::Op::subtract && function.locals[each.result.bits].name == "work" &&
          each.operands[1].is_constant())
        facts.push_back(formatted("{} {} pays {}", function.name, each.span.begin, each.operands[1].bits));
    });
  }
  return facts;
}

/// What a test prints, and the bytes of its world after each tick.
std::vector<std::string> life_of(const engine::Scenario& scenario, ir::Probing probing) {
  std::vector<std::string> life;
  const auto instrument = [&](ir::Module module) {
    module.probing = probing;
    return module;
  };
  const auto session = scenario.start({.engine = engine::Engine::interpreter,
                                       .instrument = instrument,
                                       .listen = [&](const engine::TraceEntry& entry) { life.push_back(entry.text); }});
  while (session->step()) life.push_back(session->snapshot().world);
  std::ranges::copy(what_probes_must_keep(session->code().flat), std::back_inserter(life));
  return life;
}

TEST(DebuggerProperties, ProbesChangeNoLayoutResultOrChargeForWork) {
  for (std::uint32_t seed = 0; seed < debugger_rounds(8); ++seed) {
    const Analysed analysed("m.sbl", generated_test(seed));
    const sbl::Compiled& compiled = sbl::compiled_of(analysed.behaviour());
    const engine::Scenario scenario = engine::Scenario::of_test(compiled, compiled.tests.front(), seed);
    const std::vector<std::string> plain = life_of(scenario, ir::Probing::none);
    ASSERT_THAT(plain, ::testing::Contains(HasSubstr(" pays ")));
    for (const ir::Probing probing : {ir::Probing::marks, ir::Probing::everything, ir::Probing::editable})
      EXPECT_TRUE(life_of(scenario, probing) == plain) << "seed " << seed << ", level " << static_cast<int>(probing);
  }
}

TEST(DebuggerProperties, ProbesThatCostNoWorkDoNotUseUpTheVirtualMachinesFuel) {
  std::string constants;
  for (int i = 0; i < 120; ++i) constants += formatted("let _c{} = 0; ", i);
  const DebuggedRun run(
      formatted("monster M {{ var n = 0; start state spin {{ while n >= 0 {{ {}n += 1 }} }} }}", constants), 1, 1);
  EXPECT_TRUE(life_of(run.scenario, ir::Probing::marks) == life_of(run.scenario, ir::Probing::none));
}

}  // namespace
}  // namespace gfc::test
