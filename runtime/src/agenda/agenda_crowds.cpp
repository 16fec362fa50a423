// Runs the monsters of an agenda that cannot call the game, and so can run in any order.

#include <algorithm>
#include <array>

#include <gfc/detail/agenda.h>
#include <gfc/detail/type_calls.h>

namespace gfc::runtime::sbl {
namespace {

/// Vector code takes as long for one monster as for a full set of lanes.
constexpr std::size_t fewest_for_vectors = 4;
constexpr std::uint32_t ticks_before_another_try = 64;
/// In monsters: how many alarms are searched before the list is checked for room.
constexpr std::size_t search_width = 512;

void prefetch([[maybe_unused]] const std::byte* bytes) {
#ifdef __GNUC__
  __builtin_prefetch(bytes, 1);
#endif
}

}  // namespace

void Agenda::note_if_trapped(std::byte* monster) {
  auto* base = reinterpret_cast<sbl_monster*>(monster);
  if (base->status == SBL_TRAPPED) trapped_.push_back(base);
}

void Agenda::run_due(Troop& troop, const Pool::Block& block, std::size_t first, std::size_t end) {
  const bool can_step = troop.code != nullptr && troop.code->in_groups != nullptr;
  can_step ? step_due(troop, block, first, end) : tick_due(troop, block, first, end);
}

void Agenda::tick_due(Troop& troop, const Pool::Block& block, std::size_t first, std::size_t end) {
  const std::size_t size = troop.type.size;
  while (first < end) {
    std::size_t count = 0;
    while (first + count < end && troop.alarms[first + count] == now_) ++count;
    std::byte* const monsters = block.monsters + (first - block.first) * size;
    if (count > 0) call_tick_all(troop.type, monsters, count, nullptr);
    std::fill_n(&troop.alarms[first], count, static_cast<std::uint8_t>(now_ + 1));
    for (std::size_t i = 0; i < count; ++i) note_if_trapped(monsters + i * size);
    first += count + 1;
  }
}

void Agenda::step_due(Troop& troop, const Pool::Block& block, std::size_t first, std::size_t end) {
  std::array<std::uint16_t, CrowdCode::longest_list + CrowdCode::most_lanes> list;
  const std::size_t size = troop.type.size;
  while (first < end) {
    std::size_t count = 0;
    for (; first < end && count + search_width <= CrowdCode::longest_list; first += search_width) {
      const std::size_t found =
          troop.alarms.list_ringing(first, std::min(end, first + search_width), now_, block.first, &list[count]);
      // The processor fetches ahead by itself only where the monsters lie close together.
      for (std::size_t i = count; found < search_width / 16 && i < count + found; ++i) {
        prefetch(block.monsters + list[i] * size);
        prefetch(block.monsters + list[i] * size + size - 1);
      }
      count += found;
    }
    step_listed(troop, block, list.data(), count);
  }
}

void Agenda::step_listed(Troop& troop, const Pool::Block& block, std::uint16_t* list, std::size_t count) {
  if (count == 0) return;
  std::uint8_t* const alarms = &troop.alarms[block.first];
  const bool wants_vectors = count >= fewest_for_vectors && troop.ticks_without_vectors == 0;
  if (const CrowdCode::Kernel in_lanes = wants_vectors ? vector_kernel_of(*troop.code) : nullptr) {
    std::fill_n(list + count, CrowdCode::most_lanes, list[count - 1]);
    if (!in_lanes(block.monsters, alarms, list, count, now_)) return;
    std::size_t left = 0;
    for (std::size_t i = 0; i < count; ++i) {
      list[left] = list[i];
      left += alarms[list[i]] == now_ ? 1 : 0;
    }
    if (left > count / 2) troop.ticks_without_vectors = ticks_before_another_try;
    count = left;
  }
  if (!troop.code->in_groups(block.monsters, alarms, list, count, now_)) return;
  for (std::size_t i = 0; i < count; ++i) note_if_trapped(block.monsters + list[i] * std::size_t{troop.type.size});
}

}  // namespace gfc::runtime::sbl
