#pragma once

#include <gfc/monsters.h>

#include "engine/hot_reload/live_program.h"
#include "monsters.h"
#include "monsters/game.h"
#include "support/format.h"
#include "support/process.h"

namespace gfc::bench {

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

}  // namespace gfc::bench
