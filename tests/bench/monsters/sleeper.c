#include "game.h"

/* What happens when the timer runs out. */
enum Phase { BORN, SLEPT, WORKED, ATE };

struct Sleeper {
  uint32_t luck;
  int32_t fatigue, meals;
  int32_t timer, phase, shifts_left;
};

static void sleep(struct Sleeper* s) {
  s->timer = 40 + roll(&s->luck, 120);
  s->phase = SLEPT;
}

static void work(struct Sleeper* s, int32_t shifts) {
  s->shifts_left = shifts - 1;
  s->fatigue += 1 + roll(&s->luck, 5);
  s->timer = 10 + roll(&s->luck, 30);
  s->phase = WORKED;
}

static void tick(struct Sleeper* s) {
  if (--s->timer > 0) return;
  switch (s->phase) {
    case WORKED:
      if (s->shifts_left > 0) {
        work(s, s->shifts_left);
      } else if (s->fatigue > 12) {
        sleep(s);
      } else {
        ++s->meals;
        s->timer = 25;
        s->phase = ATE;
      }
      break;
    case SLEPT:
      s->fatigue = 0;
      work(s, 3);
      break;
    case ATE: work(s, 3); break;
    default: sleep(s); break;
  }
}

static void init(void* self, uint32_t id) {
  *(struct Sleeper*)self = (struct Sleeper){.luck = first_luck(id), .timer = 1, .phase = BORN};
}

static void tick_all(void* monsters, size_t count, struct Game* game) {
  (void)game;
  for (size_t i = 0; i < count; ++i) tick((struct Sleeper*)monsters + i);
}

const struct ByHand sleeper_by_hand = {sizeof(struct Sleeper), init, tick_all};
