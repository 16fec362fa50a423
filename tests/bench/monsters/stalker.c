#include <stdlib.h>

#include "game.h"

/* Those before PURSUING are the group `searching`. */
enum Phase { BORN, LURKING, PROWLING, PURSUING, BITING, VANISHED };

struct Stalker {
  uint32_t luck;
  int32_t x, bites;
  int32_t phase, timer, way, steps_left;
  uint32_t id;
};

static void sleep_in(struct Stalker* s, int32_t ticks, enum Phase phase) {
  s->timer = ticks;
  s->phase = phase;
}

static void lurk(struct Stalker* s) { sleep_in(s, 10 + roll(&s->luck, 30), LURKING); }

static void prowl(struct Stalker* s) {
  --s->steps_left;
  s->x = (s->x + s->way) & 255;
  sleep_in(s, 2, PROWLING);
}

static bool has_guard_fired(struct Stalker* s, struct Game* game) {
  if (s->phase < PURSUING) {
    if (!game_sees(game, s->id, s->x)) return false;
    sleep_in(s, 2, PURSUING);
    return true;
  }
  if (s->phase != PURSUING) return false;
  if (!game_sees(game, s->id, s->x)) {
    lurk(s);
    return true;
  }
  if (abs(game_player_x(game, s->id) - s->x) > 1) return false;
  game_fire(game, s->id, 1 + roll(&s->luck, 6));
  ++s->bites;
  sleep_in(s, 8, BITING);
  return true;
}

static void tick(struct Stalker* s, struct Game* game) {
  if (has_guard_fired(s, game) || --s->timer > 0) return;
  switch (s->phase) {
    case LURKING:
      s->way = roll(&s->luck, 2) * 2 - 1;
      s->steps_left = 4 + roll(&s->luck, 8);
      prowl(s);
      break;
    case PROWLING: s->steps_left > 0 ? prowl(s) : lurk(s); break;
    case PURSUING: {
      const int32_t gap = game_player_x(game, s->id) - s->x;
      s->x += (gap > 0) - (gap < 0);
      s->timer = 2;
      break;
    }
    case BITING:
      s->x = roll(&s->luck, 256);
      sleep_in(s, 20, VANISHED);
      break;
    default: lurk(s); break;
  }
}

static void init(void* self, uint32_t id) {
  *(struct Stalker*)self =
      (struct Stalker){.luck = first_luck(id), .x = (int32_t)(id * 13 % 256), .phase = BORN, .timer = 1, .id = id};
}

static void tick_all(void* monsters, size_t count, struct Game* game) {
  for (size_t i = 0; i < count; ++i) tick((struct Stalker*)monsters + i, game);
}

const struct ByHand stalker_by_hand = {sizeof(struct Stalker), init, tick_all};
