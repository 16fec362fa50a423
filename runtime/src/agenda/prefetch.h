#pragma once

#include <cstddef>

#include <gfc/sbl.h>

namespace gfc::runtime::sbl {

/// Asks the processor for the start of a monster, and for the end of its first `size` bytes.
inline void prefetch([[maybe_unused]] const void* monster, [[maybe_unused]] std::size_t size) {
#ifdef __GNUC__
  __builtin_prefetch(static_cast<const std::byte*>(monster) + offsetof(sbl_monster, state));
  __builtin_prefetch(static_cast<const std::byte*>(monster) + size - 1);
#endif
}

}  // namespace gfc::runtime::sbl
