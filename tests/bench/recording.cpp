// What recording adds to the tick of a world.

#include <cstdio>

#include "measure.h"
#include "monsters.h"
#include "recorded_world.h"
#include "support/format.h"
#include "support/limits.h"

namespace gfc::bench {
namespace {

/// A world so small that what each tick costs once, such as the write to the file, shows.
constexpr std::uint32_t few_monsters = 300;

void bench_recording_of(std::string_view name, std::uint32_t monsters, std::uint32_t ticks) {
  using enum RecordedWorld::Build;
  // Each round then has its share of the snapshots.
  constexpr std::uint32_t rounds = 9, ticks_of_a_snapshot = 1024;
  constexpr std::size_t most_bytes = 256 * limits::mebibyte;
  const std::uint32_t round = std::max(ticks / rounds / ticks_of_a_snapshot, 1U) * ticks_of_a_snapshot;
  const test::Scratch folder;
  const Path file = folder.path() / "bench.nird";
  const auto race = [&](std::string_view work, engine::Engine engine,
                        const std::function<void(RecordedWorld&)>& start) {
    RecordedWorld ours(name, engine, recordable, monsters), peer(name, engine, plain, monsters);
    start(ours);
    compare(work, rounds, [&] { ours.run(round); }, [&] { peer.run(round); }, 1e9 / round / monsters, "ns");
    if (ours.checksum() != peer.checksum()) throw std::runtime_error("recording has changed what the monsters do");
  };
  std::puts(formatted("one tick of one {} in a world of {}, against the same built without --record", name, monsters)
                .c_str());
  race("built in, but not recording", engine::Engine::jit, [](RecordedWorld&) {});
  race("recording to memory", engine::Engine::jit, [&](RecordedWorld& world) { world.record(nullptr, most_bytes); });
  race("recording to a file", engine::Engine::jit, [&](RecordedWorld& world) { world.record(file.c_str(), 0); });
  race("virtual machine, to a file", engine::Engine::interpreter,
       [&](RecordedWorld& world) { world.record(file.c_str(), 0); });

  const RecordedWorld measured(name, engine::Engine::jit, recordable, monsters);
  measured.record(nullptr, 0);
  const std::size_t start = measured.recorded_bytes();
  measured.run(round);
  const double each_tick = static_cast<double>(measured.recorded_bytes() - start) / round;
  std::puts(formatted("  a tick takes {:.0f} B with its share of the snapshots, or {:.2f} B for each monster",
                      each_tick, each_tick / monsters)
                .c_str());
}

}  // namespace

void bench_recording(std::uint32_t monsters, std::uint32_t ticks) {
  for (const std::string_view name : {"sentry", "drifter"}) {
    bench_recording_of(name, monsters, ticks);
    if (monsters > few_monsters) bench_recording_of(name, few_monsters, ticks * (monsters / few_monsters));
  }
}

}  // namespace gfc::bench
