/* A file of its own, so that neither side can inline it. */
#include "game.h"

#include <stdlib.h>

#include "program/courier.h"
#include "program/crypt.h"
#include "program/drifter.h"
#include "program/stalker.h"

static void record(struct Game* game, uint32_t id, int32_t number) {
  game->checksum = game->checksum * 33 + id + (uint32_t)number;
}

void game_fire(struct Game* game, uint32_t id, int32_t force) { record(game, id, force); }

sbl_vec game_waypoint(struct Game* game, uint32_t id, int32_t number) {
  record(game, id, number);
  return (sbl_vec){(float)(number & 7) * 5, (float)(number >> 3) * 5};
}

sbl_vec game_wind(sbl_vec place) { return (sbl_vec){place.y / 1024, place.x / -2048}; }

/* The player paces from 256 to 0 and back. */
static int32_t player_x(const struct Game* game) { return abs((int32_t)(game->ticks / 4 % 512) - 256); }

int32_t game_player_x(struct Game* game, uint32_t id) {
  record(game, id, 1);
  return player_x(game);
}

bool game_sees(struct Game* game, uint32_t id, int32_t x) {
  record(game, id, x);
  const bool is_behind_a_pillar = (id + game->ticks / 16) % 8 == 0;
  return abs(player_x(game) - x) < 24 && !is_behind_a_pillar;
}

sbl_status game_travel(struct Game* game, uint32_t id, int32_t house, uint32_t elapsed) {
  record(game, id, house);
  if (elapsed >= (uint32_t)house) return SBL_DONE;
  return (id + game->ticks) % 128 == 0 ? SBL_FAILED : SBL_RUNNING;
}

void game_cancel_travel(struct Game* game, uint32_t id) { record(game, id, -1); }

void game_enlist(struct Game* game, uint32_t id) {
  record(game, id, 2);
  game->grubs[game->grubs_enlisted++ % known_grubs] = id + 1;
}

sbl_entity game_prey(struct Game* game, uint32_t id) {
  record(game, id, 3);
  return game->grubs[game->grubs_given++ % known_grubs];
}

void game_crumble(struct Game* game, uint32_t id, int32_t post) {
  record(game, id, post);
  if (game->corpse_count == most_corpses) abort();
  game->corpses[game->corpse_count++] = (struct Corpse){id + 1, post};
}

void sbl_fire_with(void* host, sbl_monster* self, int32_t force) { game_fire(host, self->id, force); }

void sbl_waypoint(void* host, sbl_monster* self, int32_t number, sbl_vec* result) {
  *result = game_waypoint(host, self->id, number);
}

void sbl_wind_at(void* host, sbl_monster* self, const sbl_vec* place, sbl_vec* result) {
  (void)host, (void)self;
  *result = game_wind(*place);
}

int32_t sbl_player_x(void* host, sbl_monster* self) { return game_player_x(host, self->id); }

bool sbl_sees_from(void* host, sbl_monster* self, int32_t x) { return game_sees(host, self->id, x); }

sbl_status sbl_travel_to(void* host, sbl_monster* self, sbl_call* call, int32_t house) {
  return game_travel(host, self->id, house, call->elapsed);
}

void sbl_travel_to_cancel(void* host, sbl_monster* self, sbl_call* call) {
  (void)call;
  game_cancel_travel(host, self->id);
}

void sbl_enlist(void* host, sbl_monster* self) { game_enlist(host, self->id); }

sbl_entity sbl_prey(void* host, sbl_monster* self) { return game_prey(host, self->id); }

void sbl_crumble_at(void* host, sbl_monster* self, int32_t post) { game_crumble(host, self->id, post); }
