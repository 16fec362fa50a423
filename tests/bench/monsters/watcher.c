#include "game.h"

enum State { WATCH, CHASE, REST, DOWN };

struct Watcher {
  uint32_t luck;
  int32_t health, alarm, stamina, alerts;
  int32_t state, timer;
};

static void watch(struct Watcher* w) {
  w->state = WATCH;
  w->alarm += roll(&w->luck, 16);
  w->stamina -= 1;
}

static void chase(struct Watcher* w) {
  w->state = CHASE;
  w->alarm -= roll(&w->luck, 8);
  w->stamina -= 2;
  w->health -= roll(&w->luck, 4);
}

static void rest(struct Watcher* w) {
  w->state = REST;
  w->stamina += 1 + roll(&w->luck, 12);
  w->timer = 2;
}

static void tick(struct Watcher* w) {
  if (w->health <= 0 && w->state != DOWN) {
    w->state = DOWN;
    w->timer = 30;
    return;
  }
  if (w->alarm > 200 && w->stamina > 20) {
    ++w->alerts;
    w->alarm = 100;
    if (w->state != CHASE) {
      chase(w);
      return;
    }
  }
  switch (w->state) {
    case WATCH: w->stamina < 10 ? rest(w) : watch(w); break;
    case CHASE: w->alarm < 20 || w->stamina <= 0 ? rest(w) : chase(w); break;
    case REST:
      if (w->stamina >= 90) {
        watch(w);
      } else if (--w->timer == 0) {
        rest(w);
      }
      break;
    default:
      if (--w->timer > 0) break;
      w->health = 100;
      watch(w);
      break;
  }
}

static void init(void* self, uint32_t id) {
  *(struct Watcher*)self = (struct Watcher){.luck = first_luck(id), .health = 100, .stamina = 60, .state = WATCH};
}

static void tick_all(void* monsters, size_t count, struct Game* game) {
  (void)game;
  for (size_t i = 0; i < count; ++i) tick((struct Watcher*)monsters + i);
}

const struct ByHand watcher_by_hand = {sizeof(struct Watcher), init, tick_all};
