/* A game that records a generated program, and meanwhile does all that a game may do to its world: between ticks, in
 * its externs and in its listener. */
#ifndef GFC_AGREE_RECORDED_GAME_H
#define GFC_AGREE_RECORDED_GAME_H

#include <gfc/monsters.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { recorded_game_ticks = 60 };

typedef struct RecordedGameLog {
  /* For each tick: the sum of harness_hash_of for the monsters after it, and how many bytes they have printed in it and
   * since the one before. */
  uint32_t monsters[recorded_game_ticks], printed[recorded_game_ticks];
} RecordedGameLog;

/* It starts to record after a few ticks, and reloads from one program to the other now and then. Its monsters are of
 * the kind `M<seed>`. */
void recorded_game_run(const sbl_program* program, const sbl_program* patched, uint32_t seed, const char* path,
                       RecordedGameLog* log);

#ifdef __cplusplus
}
#endif

#endif
