#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/scratch.h"

/// Records generated programs in a game (recorded_game.h), and holds their replays to what the game saw.
namespace gfc::test {

struct ReplayAgreement {
  /// A line for each program that differs.
  std::vector<std::string> differences;
  /// Totals, which show that the games did something.
  std::uint64_t bytes_printed = 0, traps = 0, loads = 0, edits = 0, removals = 0;
};

/// `jit`, `interpreter`, `object` and `c`: what the game runs on. The interpreter is the bytecode's virtual machine.
std::vector<std::string> recording_engines();

/// Gives the path of a new recording in the folder.
Path record_generated_game(std::uint32_t seed, const Scratch& folder);

/// Each recording is replayed plainly, with a trace, and with a jump back in the middle.
ReplayAgreement compare_replays(const std::string& engine, std::uint32_t first_seed, std::uint32_t count);

}  // namespace gfc::test
