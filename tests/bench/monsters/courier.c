#include "game.h"

enum Phase { RESTING, TRAVELLING, AT_THE_DOOR };

struct Courier {
  uint32_t luck;
  int32_t delivered, lost, late;
  int32_t phase, timer, parcels_left, house;
  uint32_t elapsed, id;
};

static void travel(struct Courier* c, struct Game* game) {
  const sbl_status status = game_travel(game, c->id, c->house, c->elapsed++);
  if (status == SBL_RUNNING) {
    if (c->timer-- > 0) return;
    ++c->late;
    game_cancel_travel(game, c->id);
  } else {
    ++*(status == SBL_DONE ? &c->delivered : &c->lost);
  }
  c->phase = AT_THE_DOOR;
  c->timer = 3 + roll(&c->luck, 6);
}

static void tick(struct Courier* c, struct Game* game) {
  if (c->phase != TRAVELLING) {
    if (--c->timer > 0) return;
    if (c->phase == RESTING) c->parcels_left = 2 + roll(&c->luck, 3);
    if (c->parcels_left-- == 0) {
      game_fire(game, c->id, c->delivered);
      c->phase = RESTING;
      c->timer = 15 + roll(&c->luck, 30);
      return;
    }
    c->phase = TRAVELLING;
    c->house = roll(&c->luck, 32);
    c->timer = 20 + roll(&c->luck, 10);
    c->elapsed = 0;
  }
  travel(c, game);
}

static void init(void* self, uint32_t id) {
  *(struct Courier*)self = (struct Courier){.luck = first_luck(id), .phase = RESTING, .timer = 1, .id = id};
}

static void tick_all(void* monsters, size_t count, struct Game* game) {
  for (size_t i = 0; i < count; ++i) tick((struct Courier*)monsters + i, game);
}

const struct ByHand courier_by_hand = {sizeof(struct Courier), init, tick_all};
