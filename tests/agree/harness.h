/* One scripted life for three monsters of a generated program, and those that they spawn. Freestanding C, so that it
 * runs on every target. */
#ifndef GFC_AGREE_HARNESS_H
#define GFC_AGREE_HARNESS_H

#include <gfc/sbl.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { harness_ticks = 48 };

/* Only words, so that it can be printed and read back as an array of them. */
typedef struct HarnessLog {
  /* After each tick, a hash of every call of the host so far, and of the monsters' states and variables. */
  uint32_t meaning[harness_ticks];
  /* A hash of all the monsters' bytes, which only targets of one byte order share. */
  uint32_t bytes[harness_ticks];
  /* Calls of cancellable actions that did not end, or were not cancelled, exactly once, and `defer`s that did not run
   * exactly once. */
  uint32_t faults;
  uint32_t cancellations, traps, changes_of_state, defers, suspensions, spawns;
  /* The events for which the queue had no room. */
  uint32_t lost_events;
} HarnessLog;

/* At a tick that the seed picks, the three are copied elsewhere, and go on from there as `later`, if it is given. */
void harness_run(const sbl_type* type, const sbl_type* later, uint32_t seed, HarnessLog* log);

/* If it is set, it is given each of the three after each tick. */
extern void (*harness_after_tick)(const sbl_type* type, void* monster);

/* For a game that keeps the monsters in a world of the runtime's: a fresh host for the externs, which is good until the
 * next is asked for, and a hash of one monster's state, status and variables. */
void* harness_new_host(uint32_t seed);
uint32_t harness_hash_of(const sbl_type* type, const void* monster);
/* If it is set, several externs call it: a function, a value, an action and a cancel function. */
extern void (*harness_in_extern)(sbl_monster* self);

typedef struct HarnessExtern {
  const char* name;
  void (*function)(void);
} HarnessExtern;
/* Ends with a null name. */
extern const HarnessExtern harness_externs[];

#ifdef __cplusplus
}
#endif

#endif
