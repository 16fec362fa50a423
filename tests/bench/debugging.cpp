// How long the debugger takes to move about in a game's recording.

#include <cstdio>
#include <random>

#include "debugger/debugger.h"
#include "engine/replay/recordings.h"
#include "measure.h"
#include "monsters.h"
#include "recorded_world.h"

namespace gfc::bench {
namespace {

constexpr std::uint32_t debugged_monsters = 100;

void bench_debugging_of(std::string_view name, std::uint32_t ticks, std::uint32_t moves) {
  using debugger::Direction;
  const test::Scratch folder;
  const Path file = folder.path() / "bench.nird";
  {
    const RecordedWorld world(name, engine::Engine::jit, RecordedWorld::Build::recordable, debugged_monsters);
    world.record(file.c_str(), 0);
    world.run(ticks);
  }
  const engine::Scenario scenario = engine::replay_of({file, test::read_file(file)});
  const auto replay = [&] {
    for (const auto session = scenario.start({}); session->step();) continue;
  };
  const double peer = seconds_for(replay) * 1e3;

  // Each round has a debugger of its own, so that none gains from the checkpoints of the last.
  std::mt19937 random(0);
  std::vector<double> openings, jumps, steps;
  const std::vector<debugger::Breakpoint> usual{{1, debugger::OnTrap()}, {2, debugger::OnFailedExpect()}};
  for (std::optional<debugger::Debugger> debugger; jumps.size() < moves;) {
    openings.push_back(seconds_for([&] { debugger.emplace(scenario); }));
    debugger->set_breakpoints(usual);
    auto tick = static_cast<std::uint32_t>(1 + random() % ticks);
    // These are the slowest: the tick before a snapshot is the furthest from one, and from a snapshot it is next.
    if (jumps.size() % 4 < 2)
      tick = std::max(scenario.start({})->recorded_snapshot(tick)->tick, 2U) - (jumps.size() % 4 == 0 ? 1 : 0);
    jumps.push_back(seconds_for([&] { debugger->go_to_tick(tick); }));
    const auto thread = static_cast<debugger::ThreadId>(random() % debugged_monsters);
    steps.push_back(seconds_for([&] { debugger->step(thread, debugger::Step::over, Direction::backwards); }));
  }

  std::puts(formatted("debugging a recording of {} {}s over {} ticks, against replaying all of it", debugged_monsters,
                      name, ticks)
                .c_str());
  print_ratio("open it", percentile(openings, 50) * 1e3, peer, "ms");
  for (const auto& [work, times] : {std::pair("go to a tick", jumps), std::pair("step back", steps)}) {
    print_ratio(formatted("{}, median", work), percentile(times, 50) * 1e3, peer, "ms");
    print_ratio(formatted("{}, slowest", work), percentile(times, 100) * 1e3, peer, "ms");
  }
  debugger::Debugger debugger(scenario);
  debugger.set_breakpoints(usual);
  debugger.go_to_tick(ticks);
  print_ratio("search all of it backwards", seconds_for([&] { debugger.resume(Direction::backwards); }) * 1e3, peer,
              "ms");
}

}  // namespace

void bench_debugging(std::uint32_t ticks, std::uint32_t moves) {
  for (const std::string_view name : {"sentry", "drifter", "duellist", "watcher"})
    bench_debugging_of(name, ticks, moves);
}

}  // namespace gfc::bench
