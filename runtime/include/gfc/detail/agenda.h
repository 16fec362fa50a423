#pragma once

#include <functional>
#include <utility>

#include <gfc/detail/alarms.h>
#include <gfc/detail/crowd_code.h>
#include <gfc/detail/pool.h>

namespace gfc::runtime::sbl {

/// Runs the monsters of an sbl_world so that the game cannot tell it from ticking each in id order.
///
/// A monster that naps (gfc/detail/crowd_code.h) is skipped. Those that can call the game take their turns in order.
/// All the others run afterwards, a kind at a time, as they lie in memory. So a monster's bytes may be behind or ahead
/// of the world's time, and nothing may read or write them without first rousing it.
class Agenda {
 public:
  /// The monsters of one kind.
  struct Troop {
    const sbl_type& type;
    const Pool& pool;
    bool calls_game;

    bool is_enlisted = false;
    /// As the type had them when the tick began.
    const CrowdCode* code = nullptr;
    std::uint32_t (*step)(void* self, void* host) = nullptr;
    /// By place in the pool, unless it calls the game.
    Alarms alarms;
    /// For how many more ticks it does without vector code, which has been leaving too many to be worth trying.
    std::uint32_t ticks_without_vectors = 0;
  };

  /// Is told of a monster that is trapped after its turn, or in whose turn `interrupt` was called.
  using AfterTurn = std::function<void(sbl_monster&)>;

  /// Adds a monster with a higher id than any before, and gives its *slot*. It first runs in the next tick to begin.
  std::uint32_t add(Troop& troop, sbl_monster& monster);
  /// Not during a tick. The monster must have stopped or trapped.
  void drop(const Troop& troop, std::uint32_t slot);
  /// Renumbers the slots of those that call the game, from 0, in their order.
  void close_gaps();

  /// Brings the monster to where ticking all of them in order would have it, and has it take its next turn.
  void rouse(Troop& troop, sbl_monster& monster, std::uint32_t slot);

  /// `running` is kept pointing to the monster that is taking its turn, and `next_id` is the one that a spawn would
  /// get. Gives the monsters that it has found trapped among those that do not call the game, in no order. They include
  /// some that have been dropped.
  std::vector<sbl_monster*> run(void* host, sbl_monster*& running, std::uint32_t next_id, const AfterTurn& after_turn);
  void end_tick();

  bool is_taking_turn(const sbl_monster& monster) const { return current_ == &monster && !is_after_turn_; }
  void interrupt() { is_interrupted_ = true; }

 private:
  /// Its monster is null if that has been dropped.
  struct Turn {
    sbl_monster* monster;
    const Troop* troop;
  };

  Alarms& alarms_of(Troop& troop) { return troop.calls_game ? turn_alarms_ : troop.alarms; }
  bool has_had_turn(const sbl_monster& monster) const;
  void take_turns(void* host, sbl_monster*& running, const AfterTurn& after_turn);
  /// These take the places in one block of the pool from `first` up to `end`, and run the monsters that are due.
  void step_due(Troop& troop, const Pool::Block& block, std::size_t first, std::size_t end);
  void tick_due(Troop& troop, const Pool::Block& block, std::size_t first, std::size_t end);
  void run_due(Troop& troop, const Pool::Block& block, std::size_t first, std::size_t end);
  void step_listed(Troop& troop, const Pool::Block& block, std::uint16_t* list, std::size_t count);
  void note_if_trapped(std::byte* monster);

  std::vector<Troop*> troops_;
  std::vector<Turn> turns_;
  Alarms turn_alarms_;
  /// The low byte of the tick that is under way, or else of the next.
  std::uint8_t now_ = 0;
  bool is_ticking_ = false, is_after_turn_ = false, is_interrupted_ = false;
  /// Null unless the turns are being taken.
  sbl_monster* current_ = nullptr;
  /// The lowest id of those that were added during this tick.
  std::uint32_t first_newcomer_ = 0;
  std::vector<sbl_monster*> trapped_;
};

}  // namespace gfc::runtime::sbl
