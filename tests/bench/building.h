#pragma once

#include <cstdint>

namespace gfc::bench {

struct BuildSize {
  std::uint32_t few_kinds, many_kinds, heirs, states, rounds;
};

/// `gfc build`: its cache, its threads, a cold build against gcc, heirs, and a monster of many states.
void bench_building(BuildSize size);

}  // namespace gfc::bench
