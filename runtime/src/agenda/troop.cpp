#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include <gfc/detail/troop.h>
#include <gfc/detail/type_calls.h>
#include <gfc/schema.h>

#include "columns.h"
#include "prefetch.h"

namespace gfc::runtime::sbl {
namespace {

/// A block is stepped for this many ticks before it is judged, since each of its monsters is due in the first.
constexpr std::uint32_t trial_ticks = 3;
constexpr std::uint32_t ticks_between_trials = 250;
/// What `tick_all` takes for a hundred monsters, as CrowdCode::Vectors::cost counts.
constexpr std::uint32_t cost_of_tick_all = 40;

void note_if_trapped(const std::byte* bytes, std::vector<std::uint32_t>& trapped) {
  const auto& monster = *reinterpret_cast<const sbl_monster*>(bytes);
  if (monster.status == SBL_TRAPPED) trapped.push_back(monster.id);
}

}  // namespace

void cut_nap_short(sbl_monster& monster, std::uint8_t ticks_left) {
  if (monster.status != SBL_RUNNING) return;
  auto& header = reinterpret_cast<Header&>(monster);
  header.ticks -= ticks_left;
  header.sleep = header.sleep == no_sleep_to_count ? 0 : header.sleep + ticks_left;
}

void Troop::add(std::size_t place, std::uint8_t alarm) {
  if (place >= alarms_.size()) {
    alarms_.resize(place + 1);
    // `resize` would add 2 kB to a game.
    while (is_in_columns_.size() <= place / monsters_in_a_bundle) is_in_columns_.push_back(false);
  }
  alarms_[place] = alarm;
}

void Troop::turn(std::size_t bundle, bool to_columns) {
  const std::size_t place = bundle * monsters_in_a_bundle;
  (to_columns ? turn_to_columns : turn_to_structs)(monster_at(pool_.block_of(place), place), type_.size);
  is_in_columns_[bundle] = to_columns;
}

void Troop::open(const Pool::Block& block) {
  for (std::size_t place = block.first; place < block.end; place += monsters_in_a_bundle) open(place);
}

void Troop::run_one(std::size_t place, std::uint8_t now, std::vector<std::uint32_t>& trapped) {
  tick_due({{monster_at(pool_.block_of(place), place), place, place + 1}, now, trapped});
}

void Troop::run(std::uint8_t now, std::vector<std::uint32_t>& trapped) {
  const CrowdCode* code = crowd_code_of(type_);
  regimes_.resize(pool_.blocks().size());
  for (std::size_t i = 0; i < regimes_.size(); ++i) {
    Work work{pool_.blocks()[i], now, trapped};
    // A spawn that failed has taken a place, and has not added it.
    work.block.end = std::min(work.block.end, alarms_.size());
    if (work.block.first >= work.block.end) break;
    code != nullptr && code->step_listed != nullptr ? run_block(work, *code, regimes_[i]) : tick_due(work);
  }
}

void Troop::run_block(const Work& work, const CrowdCode& code, Regime& regime) {
  const Pool::Block& block = work.block;
  const std::size_t count = block.end - block.first;
  const CrowdCode::Vectors* vectors = vectors_of(code);
  if (regime.busy_ticks == 0) {
    const std::size_t due = step_due(work, code);
    if (++regime.stepped_ticks < trial_ticks || count < monsters_in_a_bundle) return;
    if (100 * due <= count * (vectors != nullptr ? vectors->cost : cost_of_tick_all)) return;
    const auto next = static_cast<std::uint8_t>(work.now + 1);
    for (std::size_t place = block.first; place < block.end; ++place) {
      cut_nap_short(*reinterpret_cast<sbl_monster*>(monster_at(block, place)),
                    static_cast<std::uint8_t>(std::exchange(alarms_[place], next) - next));
    }
    regime = {.busy_ticks = ticks_between_trials, .uses_vectors = vectors != nullptr};
    return;
  }
  const bool is_first = regime.busy_ticks-- == ticks_between_trials;
  if (!regime.uses_vectors) return tick_due(work);
  // Columns do not pay if most of them are turned back in each tick, as when the game reads every monster.
  const std::size_t turned = tick_in_columns(work, *vectors);
  regime.uses_vectors = regime.busy_ticks > 0 && (is_first || 2 * turned * monsters_in_a_bundle <= count);
  if (!regime.uses_vectors) open(block);
}

std::size_t Troop::step_due(const Work& work, const CrowdCode& code) {
  const Pool::Block& block = work.block;
  std::array<std::uint16_t, CrowdCode::longest_list> list;
  std::size_t due = 0;
  for (std::size_t first = block.first; first < block.end;) {
    const std::size_t count = alarms_.list_ringing(first, block.end, work.now, block.first, list);
    const bool is_sparse = count < (first - block.first) / 16;
    // The processor fetches ahead by itself only where the monsters lie close together.
    for (std::size_t i = 0; is_sparse && i < count; ++i) prefetch(monster_at(block, block.first + list[i]), type_.size);
    if (count > 0 && code.step_listed(block.monsters, &alarms_[block.first], list.data(), count, work.now)) {
      for (std::size_t i = 0; i < count; ++i) note_if_trapped(monster_at(block, block.first + list[i]), work.trapped);
    }
    due += count;
  }
  return due;
}

void Troop::tick_due(const Work& work) {
  const Pool::Block& block = work.block;
  for (std::size_t first = block.first; first < block.end; ++first) {
    std::size_t end = first;
    while (end < block.end) {
      const int more = std::countr_one(alarms_.ringing(end, block.end, work.now));
      end += more;
      if (more != Alarms::stride) break;
    }
    if (end == first) continue;
    call_tick_all(type_, monster_at(block, first), end - first, nullptr);
    std::fill(&alarms_[first], &alarms_[end], static_cast<std::uint8_t>(work.now + 1));
    for (; can_trap_ && first < end; ++first) note_if_trapped(monster_at(block, first), work.trapped);
    first = end;
  }
}

std::size_t Troop::tick_in_columns(const Work& work, const CrowdCode::Vectors& vectors) {
  const Pool::Block& block = work.block;
  std::size_t turned = 0;
  for (std::size_t first = block.first; first < block.end; first += monsters_in_a_bundle) {
    const std::size_t bundle = first / monsters_in_a_bundle;
    if (!is_in_columns_[bundle]) {
      turn(bundle, true);
      ++turned;
    }
    const auto due = static_cast<std::uint32_t>(alarms_.ringing(first, block.end, work.now));
    for (std::uint32_t left = vectors.tick(monster_at(block, first), due); left != 0; left &= left - 1) {
      const std::size_t place = first + std::countr_zero(left);
      open(place);
      run_one(place, work.now, work.trapped);
    }
  }
  std::fill(&alarms_[block.first], &alarms_[block.end], static_cast<std::uint8_t>(work.now + 1));
  return turned;
}

}  // namespace gfc::runtime::sbl
