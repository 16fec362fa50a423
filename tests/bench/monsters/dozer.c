#include "game.h"

/* What happens when the timer runs out. */
enum Phase { BORN, DOZED, RECOVERED };

struct Dozer {
  uint32_t luck;
  int32_t health, x;
  int32_t phase, timer;
};

static void tick(struct Dozer* d) {
  if (d->health <= 0 && d->phase != RECOVERED) {
    d->phase = RECOVERED;
    d->timer = 100;
    return;
  }
  if (--d->timer > 0) return;
  if (d->phase == DOZED) {
    d->x += roll(&d->luck, 3) - 1;
    d->health -= roll(&d->luck, 4);
  } else {
    d->health = 40;
  }
  d->phase = DOZED;
  d->timer = 1 + roll(&d->luck, 199);
}

static void init(void* self, uint32_t id) {
  *(struct Dozer*)self = (struct Dozer){.luck = first_luck(id), .health = 40, .phase = BORN, .timer = 1};
}

static void tick_all(void* monsters, size_t count, struct Game* game) {
  (void)game;
  for (size_t i = 0; i < count; ++i) tick((struct Dozer*)monsters + i);
}

const struct ByHand dozer_by_hand = {sizeof(struct Dozer), init, tick_all};
