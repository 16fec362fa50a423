#pragma once

#include <cstdint>

namespace gfc::bench {

/// How long a designer waits for tests, and for a hot reload. The boss has that many states.
void bench_edit_loop(std::uint32_t states, std::uint32_t rounds);

}  // namespace gfc::bench
