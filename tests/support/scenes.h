#pragma once

#include "support/analysed.h"

namespace gfc::test {

/// A game of the shipped one's shape, with its gfc.toml and empty files for its assets. At 79 locations it has 574
/// scenes. Its one mistake is a position that the first location lacks in some timeblocks.
Sources generated_game(std::uint32_t locations);

}  // namespace gfc::test
