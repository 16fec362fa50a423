#pragma once

#include <cstdint>

#include "support/limits.h"

namespace gfc::preview {

/// How much a page may hold of one run. Its window ends with the tick that uses up any of these.
struct ReplayRoom {
  /// Monsters times ticks.
  std::uint64_t samples;
  /// Of places, states and variables together. Each takes some 500 bytes until the page is written.
  std::uint64_t changes;
  std::size_t log_bytes;
};

constexpr ReplayRoom largest_room{1'000'000, 1'500'000, 24 * limits::mebibyte};
/// For a recording, which should open at once however long it is.
constexpr ReplayRoom quick_room{100'000, 200'000, 4 * limits::mebibyte};

}  // namespace gfc::preview
