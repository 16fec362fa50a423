#include <bit>

#include <gfc/detail/agenda.h>
#include <gfc/detail/type_calls.h>

#include "prefetch.h"

namespace gfc::runtime::sbl {

void Agenda::open(Kind& kind, const void* place) {
  if (!kind.calls_game) kind.troop.open(kind.pool.place_of(place));
}

void Agenda::add_turn(const Kind& kind, sbl_monster* monster, std::uint8_t alarm) {
  const std::size_t slot = turn_takers_.size(), bit = slot % Alarms::stride;
  if (bit == 0) changes_of_kind_.push_back(0);
  if (bit != 0 && turn_kinds_.back() != &kind) changes_of_kind_.back() |= std::uint64_t{1} << bit;
  turn_takers_.push_back(monster);
  turn_kinds_.push_back(&kind);
  turn_alarms_.resize(slot + 1);
  turn_alarms_[slot] = alarm;
  aim();
}

void Agenda::aim() {
  turns_.monsters = &turn_takers_[first_turn_];
  turns_.alarms = &turn_alarms_[first_turn_];
}

std::uint32_t Agenda::add(Kind& kind, sbl_monster& monster) {
  if (!std::exchange(kind.is_listed, true)) kinds_.push_back(&kind);
  const auto alarm = static_cast<std::uint8_t>(now_ + (is_ticking_ ? 1 : 0));
  const std::size_t slot = kind.calls_game ? turn_takers_.size() : kind.pool.place_of(&monster);
  if (kind.calls_game) {
    add_turn(kind, &monster, alarm);
  } else {
    kind.troop.add(slot, alarm);
    if (monster.status == SBL_TRAPPED) born_trapped_.push_back(monster.id);
  }
  return static_cast<std::uint32_t>(slot);
}

void Agenda::drop(const Kind& kind, std::uint32_t slot) {
  if (kind.calls_game) turn_takers_[slot] = &nobody_.base;
}

void Agenda::close_gaps() {
  const std::vector<sbl_monster*> takers = std::exchange(turn_takers_, {});
  const std::vector<const Kind*> kinds = std::exchange(turn_kinds_, {});
  Alarms alarms = std::exchange(turn_alarms_, {});
  changes_of_kind_.clear();
  for (std::size_t slot = 0; slot < takers.size(); ++slot) {
    if (takers[slot] != &nobody_.base) add_turn(*kinds[slot], takers[slot], alarms[slot]);
  }
}

bool Agenda::has_had_turn(const sbl_monster& monster) const {
  return is_ticking_ &&
         (turns_.current == nullptr || monster.id <= turns_.current->id || monster.id >= first_newcomer_);
}

void Agenda::rouse(Kind& kind, sbl_monster& monster, std::uint32_t slot) {
  if (running() == &monster) return;
  if (!kind.calls_game) kind.troop.open(slot);
  std::uint8_t& alarm = kind.calls_game ? turn_alarms_[slot] : kind.troop.alarm_of(slot);
  const bool is_past = has_had_turn(monster);
  if (is_past && alarm == now_) {
    cut_nap_short(monster, 0);
    kind.troop.run_one(slot, now_, trapped_);
  }
  const auto next = static_cast<std::uint8_t>(now_ + (is_past ? 1 : 0));
  if (kind.calls_game && !is_past && alarm != next) interrupt();
  cut_nap_short(monster, static_cast<std::uint8_t>(alarm - next));
  alarm = next;
}

std::uint64_t Agenda::tick_in_turn(const sbl_type& type, std::uint64_t due) {
  for (; due != 0; due &= due - 1) {
    const int bit = std::countr_zero(due);
    turns_.current = turns_.monsters[bit];
    // Bytecode may have come from anywhere, so it is given only monsters of its own kind.
    if (turns_.current != &nobody_.base) call_tick(type, turns_.current, turns_.host);
    ++turns_.alarms[bit];
    if (turns_.is_interrupted || turns_.current->status == SBL_TRAPPED) break;
  }
  return due;
}

void Agenda::prefetch_next_stride() const {
  constexpr std::size_t most_turns_in_cache = 4'096;
  const std::size_t first = first_turn_ + Alarms::stride, end = turn_takers_.size();
  if (end <= most_turns_in_cache || first >= end) return;
  std::uint64_t due = turn_alarms_.ringing(first, end, now_);
  // Where most are due and all are of one kind, the processor sees the pattern by itself.
  if (changes_of_kind_[first / Alarms::stride] == 0 && std::popcount(due) > 40) return;
  for (; due != 0; due &= due - 1) prefetch(turn_takers_[first + std::countr_zero(due)], 2 * sizeof(Header) + 8);
}

void Agenda::take_stride_of_turns(const AfterTurn& after_turn) {
  const auto ringing = [&] { return turn_alarms_.ringing(first_turn_, turn_takers_.size(), now_); };
  std::uint64_t due = ringing();
  prefetch_next_stride();
  if (due == 0) return;
  aim();
  const std::uint64_t changes = changes_of_kind_[first_turn_ / Alarms::stride];
  while (due != 0) {
    const Kind& kind = *turn_kinds_[first_turn_ + std::countr_zero(due)];
    const std::uint64_t later_changes = changes & ~(due ^ (due - 1));
    const std::uint64_t of_kind = due & (later_changes - 1) & ~later_changes;
    const std::uint64_t rest =
        kind.take_turns != nullptr ? kind.take_turns(&turns_, of_kind) : tick_in_turn(kind.type, of_kind);
    due ^= of_kind;
    if (rest == 0) continue;
    is_after_turn_ = true;
    if (turns_.current != &nobody_.base) after_turn(*turns_.current);
    is_after_turn_ = turns_.is_interrupted = false;
    due = ringing() & ~(rest ^ (rest - 1));
  }
}

std::vector<std::uint32_t> Agenda::run(void* host, std::uint32_t next_id, const AfterTurn& after_turn) {
  for (Kind* kind : kinds_) {
    const CrowdCode* code = crowd_code_of(kind->type);
    kind->take_turns = code != nullptr ? code->take_turns : nullptr;
  }
  trapped_ = std::exchange(born_trapped_, {});
  is_ticking_ = true;
  turns_ = {.host = host};
  first_newcomer_ = next_id;
  for (; first_turn_ < turn_takers_.size(); first_turn_ += Alarms::stride) take_stride_of_turns(after_turn);
  first_turn_ = 0;
  turns_.current = nullptr;
  for (Kind* kind : kinds_) {
    if (!kind->calls_game) kind->troop.run(now_, trapped_);
  }
  return std::exchange(trapped_, {});
}

void Agenda::end_tick() {
  is_ticking_ = false;
  ++now_;
}

}  // namespace gfc::runtime::sbl
