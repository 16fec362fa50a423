/* sentry.sbl, as a game programmer would write it by hand. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct HandSentry {
  uint32_t luck;
  int32_t health, ammo, x, shots;
  int32_t phase, timer, steps_left;
};

void hand_sentry_init(struct HandSentry* sentry, uint32_t id);
void hand_sentry_tick_all(struct HandSentry* sentries, size_t count);

#ifdef __cplusplus
}
#endif
