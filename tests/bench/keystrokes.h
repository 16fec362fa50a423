#pragma once

#include <cstddef>
#include <cstdint>

namespace gfc::bench {

/// From an edit to its diagnostics, in a game's scenes and in a dictionary of that many bytes.
void bench_keystrokes(std::size_t bytes, std::uint32_t rounds);

}  // namespace gfc::bench
