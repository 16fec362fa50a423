#include "game.h"

enum State { BORN, BRACE, SLAM, SPIN, VENT };

enum { sides = 4 };

struct Golem {
  uint32_t luck;
  int32_t heat, heat_limit, shields, blows;
  float turn;
  int32_t plates[sides];
  /* `count` is the ticks left to brace or to spin, the blow that is coming, or the puffs left. */
  int32_t state, timer, count, side;
};

static void slam(struct Golem* g) {
  g->side = 0;
  for (int32_t side = 1; side < sides; ++side) {
    if (g->plates[side] < g->plates[g->side]) g->side = side;
  }
  --g->shields;
  g->state = SLAM;
  g->count = 1;
  g->timer = 2;
}

static void wear(struct Golem* g) {
  g->plates[roll(&g->luck, sides)] -= 2;
  g->heat += 3;
  g->timer = 3 + roll(&g->luck, 4);
}

static void brace(struct Golem* g) {
  ++g->shields;
  g->state = BRACE;
  g->count = 30;
  wear(g);
  if (g->heat > 70) slam(g);
}

static void spin(struct Golem* g) {
  g->turn = g->turn >= 337.5F ? 0 : g->turn + 22.5F;
  ++g->heat;
}

static void puff(struct Golem* g) {
  --g->count;
  g->heat /= 2;
  g->timer = 7;
}

static void strike(struct Golem* g) {
  g->blows += g->count;
  g->heat += 2 + roll(&g->luck, 9);
  if (++g->count < 4) {
    g->timer = g->count * 2;
    return;
  }
  g->plates[g->side] += 12;
  if (roll(&g->luck, 3) == 0) {
    brace(g);
    return;
  }
  g->state = SPIN;
  g->count = 6 + roll(&g->luck, 10);
  spin(g);
}

static void tick(struct Golem* g) {
  if (g->heat > g->heat_limit && g->state != VENT) {
    g->shields -= g->state == BRACE;
    g->state = VENT;
    g->count = g->heat / 32;
    puff(g);
    return;
  }
  switch (g->state) {
    case BRACE:
      if (--g->timer == 0) wear(g);
      if (g->heat > 70 || --g->count == 0) slam(g);
      break;
    case SLAM:
      if (--g->timer == 0) strike(g);
      break;
    case SPIN: --g->count > 0 ? spin(g) : brace(g); break;
    case VENT:
      if (--g->timer == 0) g->count > 0 ? puff(g) : brace(g);
      break;
    default: brace(g); break;
  }
}

static void init(void* self, uint32_t id) {
  *(struct Golem*)self =
      (struct Golem){.luck = first_luck(id), .heat_limit = 100, .plates = {30, 30, 30, 30}, .state = BORN};
}

static void tick_all(void* monsters, size_t count, struct Game* game) {
  (void)game;
  for (size_t i = 0; i < count; ++i) tick((struct Golem*)monsters + i);
}

const struct ByHand golem_by_hand = {sizeof(struct Golem), init, tick_all};
