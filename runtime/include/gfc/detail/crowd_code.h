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

/// A *bundle* is this many monsters that lie side by side. While it is *in columns*, the same bytes hold the first word
/// of each monster, then the second word of each, and so on.
inline constexpr std::size_t monsters_in_a_bundle = 32;
/// In bytes. No larger monster has vector code.
inline constexpr std::size_t largest_in_columns = 512;

/// Some turns that follow each other, of monsters that can call the game.
struct Turns {
  /// Both are indexed by the bits of `due`. An extern may change these pointers.
  sbl_monster* const* monsters;
  std::uint8_t* alarms;
  void* host;
  /// The one that is taking its turn, or has just taken it.
  sbl_monster* current;
  bool is_interrupted;
};

struct CrowdCode {
  /// So that the monsters of one list stay in the first-level cache.
  static constexpr std::size_t longest_list = 320;

  struct Vectors {
    /// Ticks those monsters of a bundle in columns that have a bit in `due`. It gives the bits of those that it cannot,
    /// which it leaves as they were. They include all that would trap. It may be null.
    std::uint32_t (*tick)(std::byte* bundle, std::uint32_t due);
    /// Its estimated time for a hundred monsters, as a number of steps by `step_listed`.
    std::uint32_t cost;
  };

  /// Steps the monsters that have a bit in `due`, from the lowest, and adds `1 + nap` to each one's alarm. It stops
  /// after a turn that is interrupted or leaves its monster trapped, and then gives that bit and those above it. Else
  /// it gives 0. This is only for a kind whose tick can call the game, and the rest is only for the others.
  std::uint64_t (*take_turns)(Turns* turns, std::uint64_t due);
  /// Steps the monsters that `list` names by their indices in `monsters`, in any order, and gives whether any is
  /// trapped. It sets each one's alarm, which has the same index, to the low byte of `now + 1 + nap`.
  bool (*step_listed)(std::byte* monsters, std::uint8_t* alarms, const std::uint16_t* list, std::size_t count,
                      std::uint32_t now);
  Vectors with_avx2, with_avx512;
};

/// Null if the type has none, or none yet: after a hot reload, another thread supplies it.
const CrowdCode* crowd_code_of(const sbl_type& type);
/// The widest that this processor can run, or null.
const CrowdCode::Vectors* vectors_of(const CrowdCode& code);

}  // namespace gfc::runtime::sbl
