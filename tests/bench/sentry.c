#include "sentry.h"

/* What happens when the timer runs out. RELOADED and FIRED are the state `attack`. */
enum Phase { PATROL, WALKING, RESTED, RELOADED, FIRED, RECOVERED };

static int32_t roll(struct HandSentry* s, int32_t sides) {
  s->luck = s->luck * 1664525U + 1013904223U;
  return (int32_t)((s->luck >> 16) & 0x7FFF) % sides;
}

static void sleep_then(struct HandSentry* s, int32_t ticks, enum Phase phase) {
  s->timer = ticks;
  s->phase = phase;
}

static void walk(struct HandSentry* s) {
  if (s->steps_left > 0) {
    --s->steps_left;
    s->x += 3;
    sleep_then(s, 2, WALKING);
  } else {
    sleep_then(s, 5 + roll(s, 16), RESTED);
  }
}

static void patrol(struct HandSentry* s) {
  s->steps_left = 1 + roll(s, 4);
  walk(s);
}

static void fire(struct HandSentry* s) {
  --s->ammo;
  ++s->shots;
  s->health -= roll(s, 12);
  sleep_then(s, 4, FIRED);
}

static void attack(struct HandSentry* s) {
  if (s->ammo == 0) {
    sleep_then(s, 25, RELOADED);
  } else {
    fire(s);
  }
}

static void tick(struct HandSentry* s) {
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
    case RESTED: roll(s, 4) == 0 ? attack(s) : patrol(s); break;
    case RELOADED:
      s->ammo = 6;
      fire(s);
      break;
    case FIRED: roll(s, 8) == 0 ? patrol(s) : attack(s); break;
    case RECOVERED:
      s->health = 100;
      patrol(s);
      break;
    default: patrol(s); break;
  }
}

void hand_sentry_init(struct HandSentry* sentry, uint32_t id) {
  *sentry = (struct HandSentry){.luck = id * 7919 + 1, .health = 100, .ammo = 6, .phase = PATROL, .timer = 1};
}

void hand_sentry_tick_all(struct HandSentry* sentries, size_t count) {
  for (size_t i = 0; i < count; ++i) tick(&sentries[i]);
}
