/* What `gfc build --program` writes. C99, and C++ too. The header of each program has a copy. */
#ifndef GFC_PROGRAM_H
#define GFC_PROGRAM_H

#ifndef GFC_SBL_H
#include <gfc/sbl.h>
#endif

/* The version of sbl_program and of sbl_externs. Later versions only add members at their ends. */
#define SBL_PROGRAM_VERSION 2

/* A file with all its modules. Its kinds of monster share one table of events and one of texts. */
typedef struct sbl_program {
  uint32_t version;
  uint32_t tick_rate; /* the ticks in a second */
  const sbl_type* const* types;
  const struct sbl_event* events;
  uint32_t type_count;
  uint32_t event_count;
  /* NULL for code that is linked into the game. Otherwise a world passes true when it starts to run the program, and
   * false when it has finished, and the program stays in memory meanwhile. */
  void (*retain)(const struct sbl_program* program, bool is_retained);

  /* Since version 2, and NULL unless a world can record the program. The first world that does so puts a function in
   * `*log`, which the code then calls after each call of an extern, sbl_print, sbl_send or sbl_spawn_monster. It says
   * whether the call has changed the monster's entity or its extern vars. `word` has the bits of the C result, or 0,
   * and `type` and `value` have a result that was written through a pointer, or NULL. */
  void (**log)(sbl_monster* self, bool has_changed, uint32_t word, const sbl_value_type* type, const void* value);
  const void* sources; /* as gfc/recording.h stores them */
  uint32_t sources_size;
} sbl_program;

/* An argument or the result of an extern that bytecode calls. */
typedef union sbl_argument {
  int32_t integer; /* also an enum, an sbl_status, or a text that is a result */
  float real;
  bool boolean;
  sbl_entity entity;
  const char* text;
  void* pointer;
} sbl_argument;

/* One thing that the game's own code was compiled against. */
typedef struct sbl_extern {
  const char* name;       /* "sbl_move_to", "event hurt", "var health" or "enum Mood" */
  const char* signature;  /* its types, or an enum's members; NULL for the functions that the runtime defines */
  void (*function)(void); /* NULL for what is not a function */
  /* Bytecode calls this in place of `function`, with `context` and the arguments that follow `self` in the function's
   * prototype. It stores what the function returns in `result`, which starts as zeros. */
  void (*call)(void* context, void* host, sbl_monster* self, const sbl_argument* arguments, sbl_argument* result);
  void* context;
} sbl_extern;

/* The game's side of a program, for code that is loaded while the game runs. The header of game.sbl has it as
 * `game_externs`. */
typedef struct sbl_externs {
  uint32_t version;
  uint32_t count;
  const sbl_extern* entries;
} sbl_externs;

#endif
