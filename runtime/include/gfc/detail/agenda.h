#pragma once

#include <functional>
#include <utility>

#include <gfc/detail/troop.h>
#include <gfc/schema.h>

namespace gfc::runtime::sbl {

/// Runs the monsters of an sbl_world so that the game cannot tell it from ticking each in id order.
///
/// A monster that naps (gfc/detail/crowd_code.h) is skipped. Those that can call the game take their turns in order.
/// All the others run afterwards, each kind as a Troop. So a monster's bytes may be behind or ahead
/// of the world's time, or in columns, and nothing may read or write them without first rousing it.
class Agenda {
 public:
  /// What it keeps for one kind of monster.
  struct Kind {
    const sbl_type& type;
    const Pool& pool;
    bool calls_game;

    bool is_listed = false;
    /// If it calls the game: that of its CrowdCode as the tick began, or null.
    decltype(CrowdCode::take_turns) take_turns = nullptr;
    /// If it does not.
    Troop troop{type, pool};
  };

  /// Is told of a monster that is trapped after its turn, or in whose turn `interrupt` was called.
  using AfterTurn = std::function<void(sbl_monster&)>;

  /// Lets a place that the pool has just given out be written as a struct.
  static void open(Kind& kind, const void* place);
  /// Adds a monster with a higher id than any before, and gives its *slot*. It first runs in the next tick to begin.
  std::uint32_t add(Kind& kind, sbl_monster& monster);
  /// Not during a tick. The monster must have stopped or trapped.
  void drop(const Kind& kind, std::uint32_t slot);
  /// Renumbers the slots of those that call the game, from 0, in their order.
  void close_gaps();

  /// Brings the monster to where ticking all of them in order would have it, and has it take its next turn.
  void rouse(Kind& kind, sbl_monster& monster, std::uint32_t slot);

  /// Runs each monster once. `next_id` is the one that a spawn would get. Gives the ids of the monsters that it has
  /// found trapped among those that do not call the game, in no order. They may include some that have been dropped.
  std::vector<std::uint32_t> run(void* host, std::uint32_t next_id, const AfterTurn& after_turn);
  void end_tick();

  /// The monster that is taking its turn, or null.
  sbl_monster* running() const { return is_after_turn_ ? nullptr : turns_.current; }
  void interrupt() { turns_.is_interrupted = true; }

 private:
  bool has_had_turn(const sbl_monster& monster) const;
  void add_turn(const Kind& kind, sbl_monster* monster, std::uint8_t alarm);
  /// Points `turns_` at the stride of turns that starts at `first_turn_`.
  void aim();
  void prefetch_next_stride() const;
  void take_stride_of_turns(const AfterTurn& after_turn);
  /// CrowdCode::take_turns, for a kind that has none.
  std::uint64_t tick_in_turn(const sbl_type& type, std::uint64_t due);

  std::vector<Kind*> kinds_;
  /// By slot, for those that call the game. One that has been dropped has `nobody_` for its monster.
  std::vector<sbl_monster*> turn_takers_;
  std::vector<const Kind*> turn_kinds_;
  Alarms turn_alarms_;
  /// For each stride of those slots, a bit for each whose kind is not that of the one before.
  std::vector<std::uint64_t> changes_of_kind_;
  Header nobody_{{.status = SBL_STOPPED}};
  Turns turns_{};
  std::size_t first_turn_ = 0;
  /// The low byte of the tick that is under way, or else of the next.
  std::uint8_t now_ = 0;
  bool is_ticking_ = false, is_after_turn_ = false;
  /// The lowest id of those that were added during this tick.
  std::uint32_t first_newcomer_ = 0;
  /// Ids, for the result of this tick and of the next.
  std::vector<std::uint32_t> trapped_, born_trapped_;
};

}  // namespace gfc::runtime::sbl
