#include <math.h>

#include "game.h"

enum Phase { BORN, WANDERING, HOVERING, RESTING, KINDLING };

struct Firefly {
  uint32_t luck;
  sbl_vec place, velocity;
  float glow;
  int32_t flowers;
  int32_t phase, timer;
  sbl_vec flower;
};

static const float speed = 0.6F;

static void hover(struct Firefly* f) {
  f->velocity.x *= 0.8F;
  f->velocity.y *= 0.8F;
  f->place.x += f->velocity.x;
  f->place.y += f->velocity.y;
}

static void fly(struct Firefly* f) {
  const sbl_vec way = {f->flower.x - f->place.x, f->flower.y - f->place.y};
  const float gap = sqrtf(way.x * way.x + way.y * way.y);
  if (gap > 1.5F) {
    f->velocity.x += (way.x / gap * speed - f->velocity.x) * 0.3F;
    f->velocity.y += (way.y / gap * speed - f->velocity.y) * 0.3F;
    f->place.x += f->velocity.x;
    f->place.y += f->velocity.y;
    f->glow -= 0.002F + (f->velocity.x * f->velocity.x + f->velocity.y * f->velocity.y) * 0.01F;
    return;
  }
  ++f->flowers;
  f->phase = HOVERING;
  f->timer = 5 + roll(&f->luck, 10);
  hover(f);
}

static void wander(struct Firefly* f) {
  f->flower.x = (float)(roll(&f->luck, 33) - 16);
  f->flower.y = (float)(roll(&f->luck, 33) - 16);
  f->phase = WANDERING;
  fly(f);
}

static void kindle(struct Firefly* f) {
  if (f->glow < 0.9F) {
    f->glow += (1 - f->glow) * 0.1F;
    f->phase = KINDLING;
  } else {
    wander(f);
  }
}

static void tick(struct Firefly* f) {
  if (f->phase < RESTING && f->glow < 0.2F) {
    f->velocity = (sbl_vec){0, 0};
    f->phase = RESTING;
    f->timer = 10 + roll(&f->luck, 20);
    return;
  }
  switch (f->phase) {
    case WANDERING: fly(f); break;
    case HOVERING: --f->timer > 0 ? hover(f) : wander(f); break;
    case RESTING:
      if (--f->timer == 0) kindle(f);
      break;
    case KINDLING: kindle(f); break;
    default: wander(f); break;
  }
}

static void init(void* self, uint32_t id) {
  *(struct Firefly*)self = (struct Firefly){.luck = first_luck(id), .glow = 1, .phase = BORN};
}

static void tick_all(void* monsters, size_t count, struct Game* game) {
  (void)game;
  for (size_t i = 0; i < count; ++i) tick((struct Firefly*)monsters + i);
}

const struct ByHand firefly_by_hand = {sizeof(struct Firefly), init, tick_all};
