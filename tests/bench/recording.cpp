// What recording adds to the tick of a world.

#include <cstdio>

#include <gfc/monsters.h>

#include "engine/hot_reload/live_program.h"
#include "measure.h"
#include "monsters.h"
#include "monsters/game.h"
#include "support/format.h"
#include "support/limits.h"

namespace gfc::bench {
namespace {

/// A world so small that what each tick costs once, such as the write to the file, shows.
constexpr std::uint32_t few_monsters = 300;

/// One of the benchmark's programs, with a world of its monsters.
class RecordedWorld {
 public:
  enum class Build { plain, recordable };

  RecordedWorld(std::string_view name, engine::Engine engine, Build build, std::uint32_t monsters)
      : live_(externs_of_game(), engine) {
    if (build == Build::recordable) live_.allow_recording();
    if (!live_.load(test::source_root() / formatted("tests/bench/monsters/{}.sbl", name), nullptr))
      throw std::runtime_error(live_.messages);
    world_.reset(sbl_world_create(&live_.running().program(), 0, &game_));
    for (; monsters > 0; --monsters)
      sbl_world_spawn(world_.get(), live_.running().program().types[0]->name, nullptr, 0);
  }

  void record(const char* path, std::size_t most_bytes) const {
    if (!sbl_world_record(world_.get(), path, most_bytes)) throw std::runtime_error("the world cannot be recorded");
  }
  std::size_t recorded_bytes() const { return sbl_world_recording(world_.get(), nullptr, 0); }
  void run(std::uint32_t ticks) const {
    for (; ticks > 0; --ticks) sbl_world_tick(world_.get());
  }
  std::uint32_t checksum() const { return game_.checksum; }

 private:
  engine::LiveProgram live_;
  Game game_{};
  std::unique_ptr<sbl_world, void (*)(sbl_world*)> world_{nullptr, sbl_world_destroy};
};

void bench_recording_of(std::string_view name, std::uint32_t monsters, std::uint32_t ticks) {
  using enum RecordedWorld::Build;
  // Each round then has the same number of snapshots.
  constexpr std::uint32_t rounds = 9, ticks_of_a_snapshot = 512;
  constexpr std::size_t most_bytes = 256 * limits::mebibyte;
  const std::uint32_t round = std::max(ticks / rounds / ticks_of_a_snapshot, 1U) * ticks_of_a_snapshot;
  const test::Scratch folder;
  const Path file = folder.path() / "bench.nird";
  const auto race = [&](std::string_view work, engine::Engine engine,
                        const std::function<void(RecordedWorld&)>& start) {
    RecordedWorld ours(name, engine, recordable, monsters), peer(name, engine, plain, monsters);
    start(ours);
    compare(
        work, rounds, [&] { ours.run(round); }, [&] { peer.run(round); }, 1e9 / round / monsters, "ns");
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
