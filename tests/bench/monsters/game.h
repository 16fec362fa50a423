/* What the monsters' externs reach, and what a monster that is written by hand gives the benchmark. */
#pragma once

#include <gfc/sbl.h>

#ifdef __cplusplus
extern "C" {
#endif

struct Game {
  /* Of the shots and waypoints so far, in their order. */
  uint32_t checksum;
};

void game_fire(struct Game* game, uint32_t id, int32_t force);
sbl_vec game_waypoint(struct Game* game, uint32_t id, int32_t number);
sbl_vec game_wind(sbl_vec place);

void sbl_fire_with(void* host, sbl_monster* self, int32_t force);
void sbl_waypoint(void* host, sbl_monster* self, int32_t number, sbl_vec* result);
void sbl_wind_at(void* host, sbl_monster* self, const sbl_vec* place, sbl_vec* result);

/* Its struct starts with the SBL monster's variables, in their order. */
struct ByHand {
  size_t size;
  void (*init)(void* self, uint32_t id);
  void (*tick_all)(void* monsters, size_t count, struct Game* game);
};

static inline uint32_t first_luck(uint32_t id) { return id * 7919 + 1; }

static inline int32_t roll(uint32_t* luck, uint32_t sides) {
  *luck = *luck * 69069 + 1;
  return (int32_t)(((*luck >> 16) & 0x7FFF) % sides);
}

#ifdef __cplusplus
}
#endif
