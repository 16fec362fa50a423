#include "game.h"

/* What happens when the timer runs out. */
enum Phase { READY, PACED, WOUND_UP, SWUNG, GAVE_UP, RECOVERING };

struct Duellist {
  uint32_t luck;
  int32_t x, damage, wins, parries;
  int32_t timer, phase, turns_left, force;
  /* The ticks that the race will have left when the timer runs out; or while recovering, those that have passed. */
  int32_t clock;
  int32_t parry_at;
};

enum { second_pace_at = 2, paces_end_at = 4 };

static void wait_in_race(struct Duellist* d, int32_t ticks, enum Phase phase) {
  const bool is_in_time = ticks <= d->clock;
  d->timer = is_in_time ? ticks : d->clock;
  d->phase = is_in_time ? phase : GAVE_UP;
  d->clock -= d->timer;
}

static void pace(struct Duellist* d) {
  --d->turns_left;
  ++d->x;
  wait_in_race(d, 2, PACED);
}

static void wind_up(struct Duellist* d) {
  --d->turns_left;
  wait_in_race(d, 3, WOUND_UP);
}

static void fight(struct Duellist* d) {
  d->turns_left = 1 + roll(&d->luck, 4);
  d->clock = 8 + roll(&d->luck, 20);
  pace(d);
}

static void wait_in_recovery(struct Duellist* d) {
  const int32_t pace_at = d->clock < second_pace_at ? second_pace_at : d->clock < paces_end_at ? paces_end_at : 99;
  const int32_t next = d->parry_at > d->clock && d->parry_at < pace_at ? d->parry_at : pace_at;
  d->timer = next - d->clock;
  d->clock = next;
  d->phase = RECOVERING;
}

static void recover(struct Duellist* d) {
  ++d->x;
  d->parry_at = 1 + roll(&d->luck, 6);
  d->clock = 0;
  wait_in_recovery(d);
}

static void go_on_in_race(struct Duellist* d) {
  if (d->phase == WOUND_UP) {
    d->force = roll(&d->luck, 10);
    wait_in_race(d, 2, SWUNG);
  } else if (d->phase == SWUNG) {
    d->damage += d->force;
    if (d->turns_left == 0) {
      ++d->wins;
      recover(d);
      return;
    }
    wind_up(d);
  } else if (d->turns_left > 0) {
    pace(d);
  } else {
    d->turns_left = 1 + roll(&d->luck, 3);
    wind_up(d);
  }
  if (d->timer == 0) recover(d);
}

static void tick(struct Duellist* d) {
  if (--d->timer > 0) return;
  switch (d->phase) {
    case READY: fight(d); break;
    case GAVE_UP: recover(d); break;
    case RECOVERING:
      d->x += d->clock == second_pace_at;
      d->parries += d->clock == d->parry_at;
      d->clock >= paces_end_at && d->clock >= d->parry_at ? fight(d) : wait_in_recovery(d);
      break;
    default: go_on_in_race(d); break;
  }
}

static void init(void* self, uint32_t id) {
  *(struct Duellist*)self = (struct Duellist){.luck = first_luck(id), .timer = 1, .phase = READY};
}

static void tick_all(void* monsters, size_t count, struct Game* game) {
  (void)game;
  for (size_t i = 0; i < count; ++i) tick((struct Duellist*)monsters + i);
}

const struct ByHand duellist_by_hand = {sizeof(struct Duellist), init, tick_all};
