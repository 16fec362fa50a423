#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include <gfc/monsters.h>

#include "monsters/programs.h"

namespace gfc::bench {

struct CrowdSize {
  std::uint32_t monsters, ticks;

  double nanoseconds_each(double seconds) const { return 1e9 * seconds / monsters / ticks; }
};

/// The words of monsters' variables. A list has its length, and then zeros in place of the elements that it lacks.
struct Words {
  void add(sbl_value value);

  std::vector<std::uint32_t> bits;
  std::vector<bool> is_float;
};

/// Monsters with a game of their own, kept in one of the ways that the benchmark compares.
class Crowd {
 public:
  Crowd() = default;
  Crowd(const Crowd&) = delete;
  Crowd& operator=(const Crowd&) = delete;
  virtual ~Crowd() = default;

  void run(std::uint32_t ticks);
  virtual Words variables() const = 0;
  std::uint32_t checksum_of_calls() const { return game_.checksum; }

 protected:
  virtual void tick() = 0;

  Game game_{};
};

using OwnedWorld = std::unique_ptr<sbl_world, void (*)(sbl_world*)>;

/// It prints nothing of events whose targets have died, and ends the benchmark on a trap or a mistake.
OwnedWorld make_world(const sbl_program& program, Game& game);

std::unique_ptr<Crowd> crowd_by_hand(const BuiltProgram& built, std::uint32_t monsters);
std::unique_ptr<Crowd> crowd_in_array(const sbl_type& type, std::uint32_t monsters);
/// Of the program's first kind.
std::unique_ptr<Crowd> crowd_in_world(const sbl_program& program, std::uint32_t monsters);

/// Prints the ratio of their times. Throws unless they end with the same variables, after the same calls of the game.
void race(std::string_view work, Crowd& ours, Crowd& peer, CrowdSize size);

}  // namespace gfc::bench
