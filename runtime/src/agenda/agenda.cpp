// Keeps an agenda's monsters, and has those that can call the game take their turns.

#include <bit>

#include <gfc/detail/agenda.h>
#include <gfc/detail/type_calls.h>
#include <gfc/schema.h>

namespace gfc::runtime::sbl {
namespace {

/// Takes back the ticks that were counted in advance, and have not come.
void cut_nap_short(sbl_monster& monster, std::uint8_t ticks_left) {
  auto& header = reinterpret_cast<Header&>(monster);
  if (monster.status == SBL_RUNNING) header.ticks -= ticks_left;
  header.sleep = header.sleep == no_sleep_to_count ? 0 : header.sleep + ticks_left;
}

}  // namespace

std::uint32_t Agenda::add(Troop& troop, sbl_monster& monster) {
  if (!std::exchange(troop.is_enlisted, true)) troops_.push_back(&troop);
  const std::size_t slot = troop.calls_game ? turns_.size() : troop.pool.place_of(&monster);
  if (troop.calls_game) turns_.push_back({&monster, &troop});
  Alarms& alarms = alarms_of(troop);
  if (slot >= alarms.size()) alarms.resize(slot + 1);
  alarms[slot] = static_cast<std::uint8_t>(now_ + (is_ticking_ ? 1 : 0));
  return static_cast<std::uint32_t>(slot);
}

void Agenda::drop(const Troop& troop, std::uint32_t slot) {
  // In the pool, it does no harm to go on running a monster that has stopped.
  if (troop.calls_game) turns_[slot].monster = nullptr;
}

void Agenda::close_gaps() {
  std::size_t kept = 0;
  for (std::size_t slot = 0; slot < turns_.size(); ++slot) {
    if (turns_[slot].monster == nullptr) continue;
    turn_alarms_[kept] = turn_alarms_[slot];
    turns_[kept++] = turns_[slot];
  }
  turns_.resize(kept);
  turn_alarms_.resize(kept);
}

bool Agenda::has_had_turn(const sbl_monster& monster) const {
  return is_ticking_ && (current_ == nullptr || monster.id <= current_->id || monster.id >= first_newcomer_);
}

void Agenda::rouse(Troop& troop, sbl_monster& monster, std::uint32_t slot) {
  if (is_taking_turn(monster)) return;
  std::uint8_t& alarm = alarms_of(troop)[slot];
  const bool is_past = has_had_turn(monster);
  if (is_past && alarm == now_) run_due(troop, troop.pool.block_of(slot), slot, slot + 1);
  const auto next = static_cast<std::uint8_t>(now_ + (is_past ? 1 : 0));
  if (!is_past && alarm != next) interrupt();
  cut_nap_short(monster, static_cast<std::uint8_t>(alarm - next));
  alarm = next;
}

void Agenda::take_turns(void* host, sbl_monster*& running, const AfterTurn& after_turn) {
  const std::size_t end = turns_.size();
  const std::uint8_t now = now_;
  for (std::size_t first = 0; first < end; first += Alarms::stride) {
    for (std::uint64_t due = turn_alarms_.ringing(first, end, now); due != 0;) {
      const int bit = std::countr_zero(due);
      due &= due - 1;
      const auto [monster, troop] = turns_[first + bit];
      if (monster == nullptr) continue;
      running = current_ = monster;
      std::uint32_t nap = 0;
      if (troop->step != nullptr) {
        nap = troop->step(monster, host);
      } else {
        call_tick(troop->type, monster, host);
      }
      turn_alarms_[first + bit] = static_cast<std::uint8_t>(now + 1 + nap);
      if (is_interrupted_ || monster->status == SBL_TRAPPED) [[unlikely]] {
        running = nullptr;
        is_after_turn_ = true;
        after_turn(*monster);
        is_after_turn_ = is_interrupted_ = false;
        due = turn_alarms_.ringing(first, end, now) & ~std::uint64_t{1} << bit;
      }
    }
  }
  running = current_ = nullptr;
}

std::vector<sbl_monster*> Agenda::run(void* host, sbl_monster*& running, std::uint32_t next_id,
                                      const AfterTurn& after_turn) {
  for (Troop* troop : troops_) {
    // A hot reload may have changed from bytecode to machine code.
    troop->code = crowd_code_of(troop->type);
    troop->step = troop->code != nullptr ? troop->code->step : nullptr;
    if (troop->ticks_without_vectors > 0) --troop->ticks_without_vectors;
  }
  is_ticking_ = true;
  is_interrupted_ = false;
  first_newcomer_ = next_id;
  take_turns(host, running, after_turn);
  for (Troop* troop : troops_) {
    if (troop->calls_game) continue;
    for (const Pool::Block& block : troop->pool.blocks())
      run_due(*troop, block, block.first, std::min(block.end, troop->alarms.size()));
  }
  return std::exchange(trapped_, {});
}

void Agenda::end_tick() {
  is_ticking_ = false;
  ++now_;
}

}  // namespace gfc::runtime::sbl
