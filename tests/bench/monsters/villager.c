#include "game.h"

enum Trade { WOOD, FISH, GRAIN, TRADES };

/* What happens when the timer runs out. Those before TO_HOME are the group `working`. */
enum Phase {
  IDLE,
  PLANNED,
  TO_WOOD,
  CHOPPED,
  TO_RIVER,
  TO_FIELD,
  FARMED,
  TO_MARKET,
  SOLD,
  ATE,
  BEGGED,
  TO_HOME,
  SLEPT,
  CAME_ROUND
};

enum { day = 600, basket_size = 4, wood_x = 6, river_x = -5, field_x = 2, market_x = 0, home_x = -4 };

struct Villager {
  int32_t hunger, energy, coins, x, chill, sneezes, dusk;
  int32_t skill[TRADES];
  int32_t basket_count, basket[basket_size];
  uint32_t generator;
  int32_t phase, timer, turn, sneeze_timer;
};

static void sleep_then(struct Villager* v, int32_t ticks, enum Phase phase) {
  v->timer = ticks;
  v->phase = phase;
}

static bool has_reached(struct Villager* v, int32_t goal, enum Phase phase) {
  if (v->x == goal) return true;
  v->x += goal > v->x ? 1 : -1;
  sleep_then(v, 2, phase);
  return false;
}

static void plan(struct Villager* v) { sleep_then(v, random_between(&v->generator, 2, 8), PLANNED); }

static void gather(struct Villager* v, enum Trade trade) {
  if (v->skill[trade] < 12) ++v->skill[trade];
  if (v->basket_count < basket_size) v->basket[v->basket_count++] = 1 + v->skill[trade] / 4;
  v->hunger += 6;
  plan(v);
}

static void swing(struct Villager* v, int32_t turn) {
  v->turn = turn;
  v->energy -= 5;
  sleep_then(v, 6, CHOPPED);
}

static void chop(struct Villager* v) {
  if (has_reached(v, wood_x, TO_WOOD)) swing(v, 1);
}

static void angle(struct Villager* v) {
  if (!has_reached(v, river_x, TO_RIVER)) return;
  if (has_chance(&v->generator, 0.25F)) {
    gather(v, FISH);
  } else {
    v->chill += 3;
    sleep_then(v, 8, TO_RIVER);
  }
}

static void farm(struct Villager* v) {
  if (has_reached(v, field_x, TO_FIELD)) sleep_then(v, random_between(&v->generator, 15, 40), FARMED);
}

static void sell(struct Villager* v, int32_t turn) {
  if (turn < v->basket_count) {
    v->coins += v->basket[turn];
    v->turn = turn + 1;
    sleep_then(v, 3, SOLD);
    return;
  }
  v->basket_count = 0;
  has_chance(&v->generator, 0.5F) ? sleep_then(v, random_between(&v->generator, 5, 30), IDLE) : plan(v);
}

static void market(struct Villager* v) {
  if (has_reached(v, market_x, TO_MARKET)) sell(v, 0);
}

static void eat(struct Villager* v) {
  if (v->coins < 9) {
    sleep_then(v, 20, BEGGED);
  } else {
    v->coins -= 9;
    sleep_then(v, 12, ATE);
  }
}

static void go_home(struct Villager* v) {
  if (has_reached(v, home_x, TO_HOME)) sleep_then(v, random_between(&v->generator, 100, 160), SLEPT);
}

static void choose_work(struct Villager* v) {
  if (v->hunger > 30) {
    eat(v);
  } else if (v->basket_count == basket_size) {
    market(v);
  } else {
    const int32_t trade = random_between(&v->generator, 0, TRADES);
    trade == WOOD ? chop(v) : trade == FISH ? angle(v) : farm(v);
  }
}

static void go_on(struct Villager* v, int32_t now) {
  switch (v->phase) {
    case PLANNED: choose_work(v); break;
    case TO_WOOD: chop(v); break;
    case CHOPPED: v->turn < 3 ? swing(v, v->turn + 1) : gather(v, WOOD); break;
    case TO_RIVER: angle(v); break;
    case TO_FIELD: farm(v); break;
    case FARMED:
      v->energy -= 12;
      gather(v, GRAIN);
      break;
    case TO_MARKET: market(v); break;
    case SOLD: sell(v, v->turn); break;
    case ATE:
      v->hunger = 0;
      v->energy += 10;
      plan(v);
      break;
    case BEGGED:
      v->coins += random_between(&v->generator, 0, 6);
      eat(v);
      break;
    case TO_HOME: go_home(v); break;
    case SLEPT:
      v->energy = 100;
      v->hunger += 10;
      v->dusk = now + day - 150;
      plan(v);
      break;
    case CAME_ROUND:
      v->basket_count = 0;
      go_home(v);
      break;
    default: plan(v); break;
  }
}

static void tick(struct Villager* v, int32_t now) {
  if (v->chill > 20) {
    v->chill = 0;
    ++v->sneezes;
    v->sneeze_timer = 5;
    return;
  }
  if (v->sneeze_timer > 0) {
    if (--v->sneeze_timer > 0) return;
  } else if (v->phase < TO_HOME && (v->energy <= 0 || now >= v->dusk)) {
    v->energy <= 0 ? sleep_then(v, 60, CAME_ROUND) : go_home(v);
    return;
  }
  if (--v->timer == 0) go_on(v, now);
}

static void init(void* self, uint32_t id) {
  struct Villager* v = self;
  *v = (struct Villager){.energy = 100, .coins = 5, .generator = first_generator(id), .phase = IDLE, .timer = 1};
  v->dusk = random_between(&v->generator, 200, day);
}

static void tick_all(void* monsters, size_t count, struct Game* game) {
  const int32_t now = (int32_t)game->ticks;
  for (size_t i = 0; i < count; ++i) tick((struct Villager*)monsters + i, now);
}

const struct ByHand villager_by_hand = {sizeof(struct Villager), init, tick_all};
