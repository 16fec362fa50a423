#pragma once

#include <cstdint>

namespace gfc::bench {

void bench_monsters(std::uint32_t monsters, std::uint32_t ticks);
void bench_growth(std::uint32_t fewest);
void bench_saves(std::uint32_t monsters, std::uint32_t rounds);
void bench_reloads(std::uint32_t reloads);

}  // namespace gfc::bench
