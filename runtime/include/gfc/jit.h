/* Runs SBL from its source inside a game, and reloads it while the game runs. Link with -lgfc. C99, and C++ too.
 *
 * A gfc_jit is for one thread at a time, though its monsters can be ticked from several. None of these functions may be
 * called from inside an extern. One that fails gives NULL or false, and gfc_jit_messages says why. */
#ifndef GFC_JIT_H
#define GFC_JIT_H

#include <gfc/sbl.h>

#ifdef __GNUC__
#define GFC_API __attribute__((visibility("default")))
#else
#define GFC_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The interpreter is the runtime's virtual machine, which makes no machine code. With the JIT, the first load waits for
 * machine code. Later ones start on the virtual machine, and change over when another thread has compiled them. */
typedef enum gfc_engine { GFC_JIT, GFC_INTERPRETER } gfc_engine;

/* One of the functions that a generated header says the game defines: GFC_EXTERN(sbl_move_to). */
typedef struct gfc_extern {
  const char* name;
  void (*function)(void);
} gfc_extern;
/* clang-format off */
#define GFC_EXTERN(function) {#function, (void (*)(void))(function)}
/* clang-format on */

/* Monsters of one kind, side by side. A reload changes `type` and `monsters`, so keep the crowd and not those. */
typedef struct gfc_crowd {
  const sbl_type* type;
  void* monsters;
  size_t count;
} gfc_crowd;

typedef struct gfc_jit gfc_jit;
struct sba_dictionary;
struct sbl_externs;
struct sbl_program;

/* Unless sbl_print is among the externs, `print` writes to standard error. */
GFC_API gfc_jit* gfc_jit_create(const gfc_extern* externs, size_t count, gfc_engine engine);
/* The same, from the table in a program's header: `&game_externs`. It also knows the types that the game was compiled
 * with, so that even the first load is refused if the source disagrees. */
GFC_API gfc_jit* gfc_jit_create_from(const struct sbl_externs* externs, gfc_engine engine);
GFC_API void gfc_jit_destroy(gfc_jit* jit);
/* Has each later load make code that a world can record, as `gfc build --record` does. The interpreter always can. */
GFC_API void gfc_jit_allow_recording(gfc_jit* jit);

/* Compiles a file with its modules. If one is loaded already, moves every crowd to the new code.
 * `host` is for the externs that hear of cancelled calls. After a failure, all is as it was. */
GFC_API bool gfc_jit_load(gfc_jit* jit, const char* path, void* host);
/* Whether the file that was last tried, one of its modules or its gfc.toml has been edited, has appeared or has gone
 * since then, whether that load succeeded or not. False while the file itself is missing. */
GFC_API bool gfc_jit_has_changed(const gfc_jit* jit);
/* Whether the monsters or the dictionary that were last loaded are still waiting for their machine code. */
GFC_API bool gfc_jit_is_compiling(const gfc_jit* jit);
/* Returns once they are not. Gives false if that code could not be made; they then stay on the virtual machine. */
GFC_API bool gfc_jit_wait(gfc_jit* jit);
/* The diagnostics of the last load, warnings and restarted states too, or why something has failed since. Never NULL.
 */
GFC_API const char* gfc_jit_messages(const gfc_jit* jit);

/* For sbl_world_create and sbl_world_reload. It is good for as long as a type is, and for as long as a world runs it.
 */
GFC_API const struct sbl_program* gfc_jit_program(gfc_jit* jit);
/* Once a load has replaced it, it is good until the next call of gfc_jit_load. Meanwhile the game can move monsters of
 * its own to the new type, with sbl_migrate. */
GFC_API const sbl_type* gfc_jit_type(gfc_jit* jit, const char* monster);
/* Their ids count up from `first_id`. */
GFC_API const gfc_crowd* gfc_jit_spawn(gfc_jit* jit, const char* monster, size_t count, uint32_t first_id,
                                       uint32_t seed);
GFC_API void gfc_jit_remove(gfc_jit* jit, const gfc_crowd* crowd);

/* Compiles the Visual Sentence dictionary in a folder, for the stage of gfc/stage.h, whose stage_externs() must be
 * among the externs. It is good until the next dictionary that loads, and has no bearing on the monsters. */
GFC_API const struct sba_dictionary* gfc_jit_load_dictionary(gfc_jit* jit, const char* folder);
/* Whether a file of the dictionary that was last tried, or its gfc.toml, has been edited, added or removed since. */
GFC_API bool gfc_jit_dictionary_has_changed(const gfc_jit* jit);

/* A reload can move a monster's own variables and renumber the events, so these find them by name. They give NULL where
 * there is none. */
GFC_API void* gfc_find_variable(const sbl_type* type, void* monster, const char* name, sbl_kind kind);
GFC_API const struct sbl_event* gfc_find_event(const sbl_type* type, const char* name);

#ifdef __cplusplus
}
#endif

#endif
