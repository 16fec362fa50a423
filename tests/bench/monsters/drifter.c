#include <math.h>

#include "game.h"

struct Drifter {
  uint32_t luck;
  sbl_vec place, velocity;
  sbl_vec goal;
  int32_t ticks_left;
  uint32_t id;
};

static const float top_speed = 0.75F;

static sbl_vec limited(sbl_vec wish) {
  const float speed = sqrtf(wish.x * wish.x + wish.y * wish.y);
  return speed > top_speed ? (sbl_vec){wish.x * (top_speed / speed), wish.y * (top_speed / speed)} : wish;
}

static void tick(struct Drifter* d, struct Game* game) {
  if (d->ticks_left == 0) {
    d->goal = game_waypoint(game, d->id, roll(&d->luck, 64));
    d->ticks_left = 20 + roll(&d->luck, 40);
  }
  --d->ticks_left;
  const sbl_vec wanted = limited((sbl_vec){(d->goal.x - d->place.x) * 0.125F, (d->goal.y - d->place.y) * 0.125F});
  const sbl_vec wind = game_wind(d->place);
  d->velocity.x += (wanted.x - d->velocity.x) * 0.25F + wind.x;
  d->velocity.y += (wanted.y - d->velocity.y) * 0.25F + wind.y;
  d->place.x += d->velocity.x;
  d->place.y += d->velocity.y;
}

static void init(void* self, uint32_t id) {
  *(struct Drifter*)self = (struct Drifter){.luck = first_luck(id), .id = id};
}

static void tick_all(void* monsters, size_t count, struct Game* game) {
  for (size_t i = 0; i < count; ++i) tick((struct Drifter*)monsters + i, game);
}

const struct ByHand drifter_by_hand = {sizeof(struct Drifter), init, tick_all};
