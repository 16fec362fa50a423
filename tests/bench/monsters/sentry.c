#include "game.h"

/* What happens when the timer runs out. RELOADED and FIRED are the state `attack`. */
enum Phase { PATROL, WALKING, RESTED, RELOADED, FIRED, RECOVERED };

struct Sentry {
  uint32_t luck;
  int32_t health, ammo, x;
  int32_t phase, timer, steps_left;
  uint32_t id;
};

static void sleep_then(struct Sentry* s, int32_t ticks, enum Phase phase) {
  s->timer = ticks;
  s->phase = phase;
}

static void walk(struct Sentry* s) {
  if (s->steps_left > 0) {
    --s->steps_left;
    s->x += 3;
    sleep_then(s, 2, WALKING);
  } else {
    sleep_then(s, 5 + roll(&s->luck, 16), RESTED);
  }
}

static void patrol(struct Sentry* s) {
  s->steps_left = 1 + roll(&s->luck, 4);
  walk(s);
}

static void fire(struct Sentry* s, struct Game* game) {
  --s->ammo;
  game_fire(game, s->id, s->ammo);
  s->health -= roll(&s->luck, 12);
  sleep_then(s, 4, FIRED);
}

static void attack(struct Sentry* s, struct Game* game) {
  if (s->ammo == 0) {
    sleep_then(s, 25, RELOADED);
  } else {
    fire(s, game);
  }
}

static void tick(struct Sentry* s, struct Game* game) {
  if (s->health <= 0 && s->phase != RECOVERED) {
    sleep_then(s, 50, RECOVERED);
    return;
  }
  if (s->x > 200 && s->phase >= RELOADED && s->phase <= FIRED) {
    s->x = 0;
    patrol(s);
    return;
  }
  if (--s->timer > 0) return;
  switch (s->phase) {
    case WALKING: walk(s); break;
    case RESTED: roll(&s->luck, 4) == 0 ? attack(s, game) : patrol(s); break;
    case RELOADED:
      s->ammo = 6;
      fire(s, game);
      break;
    case FIRED: roll(&s->luck, 8) == 0 ? patrol(s) : attack(s, game); break;
    case RECOVERED:
      s->health = 100;
      patrol(s);
      break;
    default: patrol(s); break;
  }
}

static void init(void* self, uint32_t id) {
  *(struct Sentry*)self =
      (struct Sentry){.luck = first_luck(id), .health = 100, .ammo = 6, .phase = PATROL, .timer = 1, .id = id};
}

static void tick_all(void* monsters, size_t count, struct Game* game) {
  for (size_t i = 0; i < count; ++i) tick((struct Sentry*)monsters + i, game);
}

const struct ByHand sentry_by_hand = {sizeof(struct Sentry), init, tick_all};
