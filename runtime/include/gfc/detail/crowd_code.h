#pragma once

#include <cstddef>
#include <cstdint>

#include <gfc/sbl.h>

/// What `sbl_type.crowd_code` points to: the machine code with which an sbl_world skips its idle monsters.
///
/// A *step* is a tick that also finds out how many of the next ticks would do nothing but count themselves, provided
/// that nobody writes to the monster. That number is its *nap*. The step counts those ticks in advance, so the world
/// need not touch the monster until the nap is over, and must take them back if it is cut short.
namespace gfc::runtime::sbl {

/// So that the low byte of a tick's number is enough to say when a nap ends.
inline constexpr std::uint32_t longest_nap = 254;
/// Stands for 0 in Header::sleep during a nap that counts off no sleep, as in a `wait for`.
inline constexpr std::int32_t no_sleep_to_count = -1;

struct CrowdCode {
  static constexpr std::size_t longest_list = 1024, most_lanes = 16;

  /// Steps the monsters that `list` names by their indices in `monsters`, in any order. It sets each one's alarm, which
  /// has the same index, to the low byte of `now + 1 + nap`.
  using Kernel = bool (*)(std::byte* monsters, std::uint8_t* alarms, const std::uint16_t* list, std::size_t count,
                          std::uint32_t now);

  /// Gives the nap. It is only for a kind whose tick can call the game, and the kernels are only for the others.
  std::uint32_t (*step)(void* self, void* host);
  /// Gives whether any of the monsters is trapped.
  Kernel in_groups;
  /// These step 8 and 16 monsters at once, and either may be null. They need the last entry of `list` to be repeated
  /// `most_lanes` times beyond `count`. They give whether they have left any monster, and its alarm, as they found it,
  /// which they do to all that are trapped.
  Kernel with_avx2, with_avx512;
};

/// Null if the type has none.
inline const CrowdCode* crowd_code_of(const sbl_type& type) {
  constexpr std::uint32_t first_version_with_crowd_code = 7;
  return type.version >= first_version_with_crowd_code ? static_cast<const CrowdCode*>(type.crowd_code) : nullptr;
}

/// The widest of the last two kernels that this processor can run, or null.
CrowdCode::Kernel vector_kernel_of(const CrowdCode& code);

}  // namespace gfc::runtime::sbl
