#pragma once

#include <cstdint>

#include "ir/abi/executable.h"

namespace gfc::bench {

/// What the programs in monsters/ call. Their host is a Game.
ir::Externs externs_of_game();

void bench_monsters(std::uint32_t monsters, std::uint32_t ticks);
void bench_growth(std::uint32_t fewest);
void bench_saves(std::uint32_t monsters, std::uint32_t rounds);
void bench_recording(std::uint32_t monsters, std::uint32_t ticks);
void bench_debugging(std::uint32_t ticks, std::uint32_t moves);
void bench_reloads(std::uint32_t reloads);

}  // namespace gfc::bench
