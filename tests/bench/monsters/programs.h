/* The benchmark's programs, as the build has made them. */
#pragma once

#include <gfc/program.h>

#include "game.h"

#ifdef __cplusplus
extern "C" {
#endif

struct BuiltProgram {
  /* Of its source, without `.sbl`. */
  const char* name;
  /* From `gfc build --program`, with the table of its header. */
  const sbl_program* program;
  const sbl_externs* (*externs)(void);
  /* From a plain `gfc build`. These two are NULL for a program of several kinds. */
  const sbl_type* plain_type;
  const struct ByHand* by_hand;
};

enum { crowd_program_count = 10 };

extern const struct BuiltProgram crowd_programs[crowd_program_count], large_world_program, mixed_world_program;

#ifdef __cplusplus
}
#endif
