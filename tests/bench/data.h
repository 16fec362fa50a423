#pragma once

#include <cstdint>

namespace gfc::bench {

/// Against a movie of a thousand keys.
void bench_movies(std::uint32_t keys, std::uint32_t rounds);

}  // namespace gfc::bench
