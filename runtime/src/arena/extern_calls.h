#pragma once

#include <functional>

#include <gfc/arena.h>
#include <gfc/detail/population.h>

/// How the C functions behind arena.sbl call the arena.
namespace gfc::runtime::sbl {

/// Charges a monster for the work that the arena does while this exists.
class Meter {
 public:
  /// Work that was done before, for the player or the game, is nobody's.
  Meter(Arena& arena, sbl_monster& payer) : arena_(arena), payer_(payer) { arena.take_work(); }
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;
  ~Meter() { arena_.charge(payer_, arena_.take_work()); }

 private:
  Arena& arena_;
  sbl_monster& payer_;
};

/// Whether the monster is in an sbl_world, whose `host` is the game's pointer and not an Arena. If so, this reports the
/// mistake, and the monster traps when the extern returns.
inline bool is_in_a_c_world(sbl_monster& monster) {
  const auto* world = Population::around(&monster);
  if (world == nullptr || !world->is_watchful()) return false;
  world->report_mistake(world->name_of(monster.entity) + " uses the arena, which an sbl_world does not have",
                        monster.entity);
  SBL_CHARGE(&monster, SBL_WORK_LIMIT + 1);
  return true;
}

template <typename Method, typename... Arguments>
auto ask(void* host, sbl_monster* self, Method method, Arguments&&... arguments) {
  if (is_in_a_c_world(*self)) return std::invoke_result_t<Method, Arena&, Arguments&...>();
  auto& arena = static_cast<Arena&>(*static_cast<World*>(host));
  const Meter meter(arena, *self);
  return arena.shielded([&] { return std::invoke(method, arena, arguments...); });
}

inline void give_nearby(void* host, sbl_monster* self, float range, Arena::Neighbours* result) {
  *result = ask(host, self, &Arena::nearby, self->entity, range);
}

inline void give_corpses(void* host, sbl_monster* self, float range, Arena::Neighbours* result) {
  *result = ask(host, self, &Arena::corpses, self->entity, range);
}

}  // namespace gfc::runtime::sbl
