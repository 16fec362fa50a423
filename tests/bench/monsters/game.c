/* A file of its own, so that neither side can inline it. */
#include "game.h"

static void record(struct Game* game, uint32_t id, int32_t number) {
  game->checksum = game->checksum * 33 + id + (uint32_t)number;
}

void game_fire(struct Game* game, uint32_t id, int32_t force) { record(game, id, force); }

sbl_vec game_waypoint(struct Game* game, uint32_t id, int32_t number) {
  record(game, id, number);
  return (sbl_vec){(float)(number & 7) * 5, (float)(number >> 3) * 5};
}

sbl_vec game_wind(sbl_vec place) { return (sbl_vec){place.y / 1024, place.x / -2048}; }

void sbl_fire_with(void* host, sbl_monster* self, int32_t force) { game_fire(host, self->id, force); }

void sbl_waypoint(void* host, sbl_monster* self, int32_t number, sbl_vec* result) {
  *result = game_waypoint(host, self->id, number);
}

void sbl_wind_at(void* host, sbl_monster* self, const sbl_vec* place, sbl_vec* result) {
  (void)host, (void)self;
  *result = game_wind(*place);
}
