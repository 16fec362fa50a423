#pragma once

#include <cstdint>
#include <string>

namespace gfc::test {

/// A program of monsters that are small enough for vector code, and use every operation that it has. `A<seed>` and
/// `B<seed>` never call the game, and `C<seed>` calls `meddle()`. All have the extern var `poke` and the event `nudge`.
std::string generate_small_monsters(std::uint32_t seed);

}  // namespace gfc::test
