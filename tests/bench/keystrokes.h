#pragma once

#include <cstdint>

namespace gfc::bench {

/// Types into the scenes of a generated game, in a real `gfc lsp`.
void bench_keystrokes(std::uint32_t locations, std::uint32_t rounds);

}  // namespace gfc::bench
