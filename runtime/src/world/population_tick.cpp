// Runs each of a world's monsters once.

#include <algorithm>

#include <gfc/detail/population.h>
#include <gfc/detail/type_calls.h>

namespace gfc::runtime::sbl {

void Population::plan_runs() {
  const std::vector<Member>& members = contents_.members;
  for (std::uint32_t i = runs_.empty() ? 0 : runs_.back().first + runs_.back().count; i < members.size(); ++i) {
    const Member& member = members[i];
    const bool follows = i > 0 && members[i - 1].kind == member.kind &&
                         reinterpret_cast<std::byte*>(members[i - 1].monster) + member.kind->type.size ==
                             reinterpret_cast<std::byte*>(member.monster);
    if (!follows) runs_.push_back({i, 0});
    ++runs_.back().count;
  }
}

std::vector<std::uint32_t> Population::tick_in_order() {
  plan_runs();
  std::vector<std::uint32_t> trapped;
  for (const auto [first, count] : runs_) {
    const Kind& kind = *contents_.members[first].kind;
    if (is_watchful() && kind.in_agenda.calls_game) {
      for (std::uint32_t i = first; i < first + count; ++i)
        run(i, [&](const sbl_type& type, sbl_monster* monster) { call_tick(type, monster, host_); });
      continue;
    }
    call_tick_all(kind.type, contents_.members[first].monster, count, host_);
    for (std::uint32_t i = first; is_watchful() && i < first + count; ++i) {
      if (contents_.members[i].monster->status == SBL_TRAPPED) trapped.push_back(i);
    }
  }
  return trapped;
}

std::vector<std::uint32_t> Population::follow_agenda() {
  const auto after_turn = [&](const sbl_monster& monster) {
    const std::uint32_t index = contents_.index_of(monster);
    if (contents_.members[index].is_removed || monster.status == SBL_TRAPPED) look_after(index);
  };
  std::vector<std::uint32_t> trapped;
  for (const std::uint32_t id : contents_.agenda->run(host_, contents_.next_id, after_turn)) {
    const std::uint32_t index = contents_.index_of_id(id);
    if (index != absent && !contents_.members[index].is_removed && !contents_.members[index].has_reported_trap)
      trapped.push_back(index);
  }
  std::ranges::sort(trapped);
  return trapped;
}

void Population::tick() {
  const Entry entry(*this);
  if (witness != nullptr) witness->will_tick();
  // These are reported last and by id, so that the order does not depend on when they really ran.
  for (const std::uint32_t index : contents_.agenda ? follow_agenda() : tick_in_order()) look_after(index);
  deliver_queue();
  ++contents_.ticks;
  if (contents_.agenda) contents_.agenda->end_tick();
  sweep();
  if (witness != nullptr) witness->has_ticked();
}

}  // namespace gfc::runtime::sbl
