#pragma once

#include <cstdint>

namespace gfc::bench {

/// From a save to the file that `gfc build --watch` writes, in the example game and among that many other sources.
void bench_watching(std::uint32_t units, std::uint32_t rounds);

}  // namespace gfc::bench
