#pragma once

#include "agree/agreement.h"

namespace gfc::test {

/// Builds programs of small_monsters.h as objects. It plays one random game with each in an sbl_world, and again on
/// plain structs that it ticks in id order, and compares every byte that the game reads. The world plays with each
/// vector unit that the processor has, and with none.
void compare_worlds(std::uint32_t first_seed, std::uint32_t count, Agreement& agreement);

}  // namespace gfc::test
