// The C functions behind arena.sbl. Their `host` is an Arena, as a World.

#include <gfc/arena.h>

#include "extern_calls.h"

using gfc::runtime::sbl::Arena;
using gfc::runtime::sbl::ask;

extern "C" {

sbl_entity sbl_player(void* host, sbl_monster* self) { return ask(host, self, &Arena::player); }

void sbl_here(void* host, sbl_monster* self, sbl_vec* result) {
  *result = ask(host, self, &Arena::position_of, self->entity);
}

void sbl_position_of(void* host, sbl_monster* self, sbl_entity who, sbl_vec* result) {
  *result = ask(host, self, &Arena::position_of, who);
}

std::int32_t sbl_health_of(void* host, sbl_monster* self, sbl_entity who) {
  return ask(host, self, &Arena::health_of, who);
}

float sbl_distance_to(void* host, sbl_monster* self, sbl_entity who) {
  return ask(host, self, &Arena::distance, self->entity, who);
}

sbl_entity sbl_nearest_ally(void* host, sbl_monster* self) {
  return ask(host, self, &Arena::nearest_ally, self->entity);
}

void sbl_random_spot(void* host, sbl_monster* self, sbl_vec* result) {
  *result = ask(host, self, &Arena::random_spot, self->entity);
}

bool sbl_look_for(void* host, sbl_monster* self, sbl_entity target, float range) {
  return ask(host, self, &Arena::look, self->entity, target, range);
}

sbl_status sbl_run_to(void* host, sbl_monster* self, sbl_call* call, const sbl_vec* goal, float step) {
  return ask(host, self, &Arena::walk, self->entity, *goal, step, call->user);
}

sbl_status sbl_move_to(void* host, sbl_monster* self, sbl_call* call, const sbl_vec* goal) {
  return sbl_run_to(host, self, call, goal, Arena::walking_step);
}

bool sbl_move_toward(void* host, sbl_monster* self, sbl_entity target, float step) {
  return ask(host, self, &Arena::approach, self->entity, target, step);
}

bool sbl_move_from(void* host, sbl_monster* self, sbl_entity target, float step) {
  return ask(host, self, &Arena::retreat, self->entity, target, step);
}

bool sbl_move_by(void* host, sbl_monster* self, const sbl_vec* offset) {
  return ask(host, self, &Arena::shift, self->entity, *offset);
}

bool sbl_teleport(void* host, sbl_monster* self, sbl_entity who, const sbl_vec* spot) {
  return ask(host, self, &Arena::teleport, who, *spot);
}

bool sbl_shoot_at(void* host, sbl_monster* self, sbl_entity target, std::int32_t damage) {
  return ask(host, self, &Arena::shoot, self->entity, target, damage);
}

bool sbl_strike_at(void* host, sbl_monster* self, sbl_entity target, std::int32_t damage) {
  return ask(host, self, &Arena::strike, self->entity, target, damage);
}

void sbl_shout_within(void* host, sbl_monster* self, float range) {
  ask(host, self, &Arena::shout, self->entity, range);
}

}  // extern "C"

const std::map<std::string_view, void*>& Arena::externs() {
  const auto address = [](auto* function) { return reinterpret_cast<void*>(function); };
  static const std::map<std::string_view, void*> table{{"player", address(sbl_player)},
                                                       {"here", address(sbl_here)},
                                                       {"position_of", address(sbl_position_of)},
                                                       {"health_of", address(sbl_health_of)},
                                                       {"distance_to", address(sbl_distance_to)},
                                                       {"nearest_ally", address(sbl_nearest_ally)},
                                                       {"nearby", address(gfc::runtime::sbl::give_nearby)},
                                                       {"corpses", address(gfc::runtime::sbl::give_corpses)},
                                                       {"random_spot", address(sbl_random_spot)},
                                                       {"look_for", address(sbl_look_for)},
                                                       {"run_to", address(sbl_run_to)},
                                                       {"move_to", address(sbl_move_to)},
                                                       {"move_toward", address(sbl_move_toward)},
                                                       {"move_from", address(sbl_move_from)},
                                                       {"move_by", address(sbl_move_by)},
                                                       {"teleport", address(sbl_teleport)},
                                                       {"shoot_at", address(sbl_shoot_at)},
                                                       {"strike_at", address(sbl_strike_at)},
                                                       {"shout_within", address(sbl_shout_within)}};
  return table;
}
