/* What the monsters' externs reach, and what a monster that is written by hand gives the benchmark. */
#pragma once

#include <gfc/sbl.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { known_grubs = 1024, most_corpses = 4096 };

struct Corpse {
  sbl_entity entity;
  int32_t post;
};

struct Game {
  /* Of the calls so far, in their order. */
  uint32_t checksum;
  /* Those that have finished. */
  uint32_t ticks;
  /* These are for crypt.sbl. */
  uint32_t grubs_enlisted, grubs_given, corpse_count;
  sbl_entity grubs[known_grubs];
  struct Corpse corpses[most_corpses];
};

void game_fire(struct Game* game, uint32_t id, int32_t force);
sbl_vec game_waypoint(struct Game* game, uint32_t id, int32_t number);
sbl_vec game_wind(sbl_vec place);
int32_t game_player_x(struct Game* game, uint32_t id);
bool game_sees(struct Game* game, uint32_t id, int32_t x);
sbl_status game_travel(struct Game* game, uint32_t id, int32_t house, uint32_t elapsed);
void game_cancel_travel(struct Game* game, uint32_t id);
void game_enlist(struct Game* game, uint32_t id);
sbl_entity game_prey(struct Game* game, uint32_t id);
void game_crumble(struct Game* game, uint32_t id, int32_t post);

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

/* The rest are SBL's `random` and `chance`, in a game whose seed is 0. */

static const uint32_t golden_ratio = 0x9E3779B9;

static inline uint32_t scrambled(uint32_t bits) {
  bits = (bits ^ (bits >> 16)) * 0x85EBCA6B;
  bits = (bits ^ (bits >> 13)) * 0xC2B2AE35;
  return bits ^ (bits >> 16);
}

static inline uint32_t first_generator(uint32_t id) { return scrambled(scrambled(golden_ratio) + id); }

static inline int32_t random_between(uint32_t* generator, int32_t low, int32_t high) {
  return low + (int32_t)(((uint64_t)scrambled(*generator += golden_ratio) * (uint32_t)(high - low)) >> 32);
}

static inline bool has_chance(uint32_t* generator, float probability) {
  return (float)(scrambled(*generator += golden_ratio) >> 8) / (1 << 24) < probability;
}

#ifdef __cplusplus
}
#endif
