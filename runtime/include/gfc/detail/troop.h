#pragma once

#include <vector>

#include <gfc/detail/alarms.h>
#include <gfc/detail/crowd_code.h>
#include <gfc/detail/pool.h>

namespace gfc::runtime::sbl {

/// Takes back the ticks that a step counted in advance, and that have not come. Even with none left, a monster that has
/// napped needs this before anything but a step may read it.
void cut_nap_short(sbl_monster& monster, std::uint8_t ticks_left);

/// Runs the monsters of one kind that cannot call the game, and so can run in any order. It knows them by their places
/// in their pool, and runs the places that are free too, so those must hold monsters that have stopped or trapped.
///
/// For each block of the pool, it chooses between two ways. Where most monsters are idle, it steps those that are due,
/// and they nap. Where most are busy, it ticks them all, in columns if there is vector code for that.
class Troop {
 public:
  Troop(const sbl_type& type, const Pool& pool) : type_(type), pool_(pool) {}

  void add(std::size_t place, std::uint8_t alarm);
  /// Makes the place a struct until the next `run`, in case it is in columns.
  void open(std::size_t place) {
    const std::size_t bundle = place / monsters_in_a_bundle;
    if (bundle < is_in_columns_.size() && is_in_columns_[bundle]) turn(bundle, false);
  }
  std::uint8_t& alarm_of(std::size_t place) { return alarms_[place]; }

  /// These run the monsters whose alarms are `now`, and add the ids of those that are trapped to `trapped`. For
  /// the second, the place must be open, and the nap cut short.
  void run(std::uint8_t now, std::vector<std::uint32_t>& trapped);
  void run_one(std::size_t place, std::uint8_t now, std::vector<std::uint32_t>& trapped);

 private:
  /// How a block is being run.
  struct Regime {
    /// For how many more ticks all its monsters are ticked, before it finds out again how many could nap.
    std::uint32_t busy_ticks = 0;
    /// For how many ticks they have been stepped.
    std::uint32_t stepped_ticks = 0;
    bool uses_vectors = false;
  };

  /// One tick of some places of one block.
  struct Work {
    Pool::Block block;
    std::uint8_t now;
    std::vector<std::uint32_t>& trapped;
  };

  std::byte* monster_at(const Pool::Block& block, std::size_t place) const {
    return block.monsters + (place - block.first) * type_.size;
  }
  void turn(std::size_t bundle, bool to_columns);
  void open(const Pool::Block& block);
  void run_block(const Work& work, const CrowdCode& code, Regime& regime);
  /// Gives how many were due.
  std::size_t step_due(const Work& work, const CrowdCode& code);
  void tick_due(const Work& work);
  /// Gives how many bundles it has had to turn to columns.
  std::size_t tick_in_columns(const Work& work, const CrowdCode::Vectors& vectors);

  const sbl_type& type_;
  const Pool& pool_;
  bool can_trap_ = type_.trap_count != 0;
  /// By place, by bundle and by block.
  Alarms alarms_;
  std::vector<bool> is_in_columns_;
  std::vector<Regime> regimes_;
};

}  // namespace gfc::runtime::sbl
