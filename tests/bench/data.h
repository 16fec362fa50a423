#pragma once

#include <cstdint>

namespace gfc::bench {

void bench_scenes(std::uint32_t locations, std::uint32_t rounds);
/// Against a movie of a thousand keys.
void bench_movies(std::uint32_t keys, std::uint32_t rounds);

}  // namespace gfc::bench
