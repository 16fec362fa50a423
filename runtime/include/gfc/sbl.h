/* What compiled behaviour shares with its host. C99, and C++ too. Every header that gfc generates starts with a copy.
 */
#ifndef GFC_SBL_H
#define GFC_SBL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The version of sbl_type. Later versions only add members at its end. */
#define SBL_TYPE_VERSION 7

typedef uint32_t sbl_entity; /* 0 is none */
typedef int32_t sbl_text;    /* an index into the names of the text type; 0 is "" */

typedef struct sbl_vec {
  float x, y;
} sbl_vec;

/* The header of a file that uses vec3 also has it as `sbl_vec3`. */
struct sbl_vec3 {
  float x, y, z;
};

/* An extern action answers with one of the first three. A monster is running, stopped or trapped. */
typedef enum sbl_status { SBL_RUNNING, SBL_DONE, SBL_FAILED, SBL_STOPPED, SBL_TRAPPED } sbl_status;

/* The start of every monster. The host may set `entity`, and only reads the rest. */
typedef struct sbl_monster {
  uint32_t id;
  sbl_entity entity;
  int32_t state;  /* an index into sbl_type.states */
  int32_t status; /* an sbl_status */
  int32_t trap;   /* once trapped, an index into sbl_type.traps; until then, for SBL_CHARGE */
} sbl_monster;

/* One call of an extern action. */
typedef struct sbl_call {
  uint32_t elapsed; /* the polls before this one */
  uint32_t user;    /* the host's own; starts at 0 */
} sbl_call;

typedef enum sbl_kind {
  SBL_BOOL = 1,
  SBL_INT,
  SBL_FLOAT,
  SBL_VEC,
  SBL_ENTITY,
  SBL_TEXT,
  SBL_ENUM,
  SBL_ARRAY,
  SBL_VEC3,
  SBL_STRUCT,
  SBL_LIST /* an int32_t with its length, and then room for `count` elements */
} sbl_kind;

typedef struct sbl_value_type {
  uint32_t kind; /* an sbl_kind */
  uint32_t size;
  uint32_t count;                       /* of an array's elements, a struct's fields, or the names */
  const struct sbl_value_type* element; /* of an array or a list */
  const char* const* names;             /* of an enum's members, or every text, in UTF-8 */
  /* Only a struct's type is sure to have these. */
  const char* name;
  const struct sbl_variable* fields;
  const void* defaults; /* a whole struct, with zero for each field that has no default */
} sbl_value_type;

/* An argument of print, or of a spawn. */
typedef struct sbl_value {
  const sbl_value_type* type;
  const void* data;
} sbl_value;

typedef struct sbl_variable {
  const char* name;
  const sbl_value_type* type;
  uint32_t offset; /* from the start of the monster, or of the struct */
} sbl_variable;

/* A `param` of a monster, as a level editor would show it. */
struct sbl_parameter {
  const char* name;
  const sbl_value_type* type;
  const void* default_value; /* NULL if it must be given */
  const char* comment;       /* the lines of its /// comment, or "" */
  uint32_t offset;           /* from the start of the monster */
  uint32_t given_offset;     /* of a bool, which is true unless it has taken its default */
};

typedef struct sbl_trap {
  const char* reason;
  const char* file; /* its name, without a folder; "" where the place is not known */
  uint32_t line, column;
} sbl_trap;

/* Every monster of a file has the same events. Their arguments travel as one block of bytes. */
struct sbl_event {
  const char* name;
  const sbl_variable* parameters; /* with their offsets in the block */
  uint32_t parameter_count;
  uint32_t size;  /* of the block */
  uint32_t index; /* in sbl_type.events */
};

/* The entry points, as sbl_type.run numbers them. The arguments of the first are two uint32_t: the id and the seed. An
 * event's number is SBL_ENTRY_EVENT plus its index. */
enum { SBL_ENTRY_START, SBL_ENTRY_TICK, SBL_ENTRY_STOP, SBL_ENTRY_EVENT };

/* A kind of monster, the same from an object file, from C, from the JIT and from bytecode. */
typedef struct sbl_type {
  uint32_t version;
  uint32_t size; /* a multiple of the alignment, which is that of sbl_monster */
  const char* name;
  void (*init)(void* self, uint32_t id, uint32_t seed);
  void (*tick)(void* self, void* host);
  void (*tick_all)(void* monsters, size_t count, void* host);
  const sbl_value_type* states;
  const sbl_value_type* texts;
  const sbl_variable* variables; /* the extern vars, then the monster's own */
  const sbl_trap* traps;
  uint32_t variable_count;
  uint32_t trap_count;

  /* Since version 2. */
  uint64_t layout_hash; /* a copy of the struct means the same wherever this is the same */
  void (*deliver)(void* self, void* host, uint32_t event, const void* arguments);
  void (*stop)(void* self, void* host); /* as `stop` does, so that the host hears of the calls that it drops */
  const struct sbl_event* events;
  uint32_t event_count;

  /* Since version 4. */
  uint32_t schema_size;
  const void* schema; /* what saves and reloads know of it: see gfc/schema.h. NULL for a Visual Sentence script */
  /* Since version 5. */
  void (*start)(void* self, uint32_t id, uint32_t seed); /* for SBL_INIT_WITH */
  const struct sbl_parameter* parameters;
  const uint32_t* keys; /* for SBL_MEMBER_OF: those of this kind and its ancestors, and then those of `variables` */
  uint32_t parameter_count;
  uint32_t kind_count;
  /* Since version 6, and NULL but for bytecode. `run` takes `code`, and calls an entry point on `count` monsters. */
  void (*run)(const void* code, uint32_t entry, void* monsters, size_t count, void* host, const void* arguments);
  const void* code;
  /* Since version 7. The code with which a world skips sleepers: see gfc/detail/crowd_code.h. It may be NULL. */
  const void* crowd_code;
} sbl_type;

#ifdef __GNUC__
#define SBL_INLINE __attribute__((unused)) static inline
#else
#define SBL_INLINE static inline
#endif

/* NOLINTBEGIN(readability-identifier-naming,modernize-*): these are C, and are named as macros because an extern of
 * the game may have any name in lower case. */

/* Does what `init` does, for a monster with parameters. `values` has one for each of type->parameters, whose `data` is
 * NULL to take the default. The monster traps if it lacks a value. It needs an sbl_type of version 5 or later. */
SBL_INLINE void SBL_INIT_WITH(const sbl_type* type, void* monster, uint32_t id, uint32_t seed,
                              const sbl_value* values) {
  unsigned char* const bytes = (unsigned char*)monster;
  for (uint32_t i = 0; i < type->size; ++i) bytes[i] = 0;
  for (uint32_t i = 0; i < type->parameter_count; ++i) {
    const struct sbl_parameter* const parameter = &type->parameters[i];
    const unsigned char* const value = (const unsigned char*)values[i].data;
    if (!value) continue;
    for (uint32_t at = 0; at < parameter->type->size; ++at) bytes[parameter->offset + at] = value[at];
    bytes[parameter->given_offset] = 1;
  }
  if (type->version >= 6 && type->run) {
    const uint32_t arguments[] = {id, seed};
    type->run(type->code, SBL_ENTRY_START, monster, 1, NULL, arguments);
  } else {
    type->start(monster, id, seed);
  }
}

/* Gives the answer of sbl_find_monster, once the game has found the monster and its type. The keys stand for a kind and
 * one of its variables, with 0 for any kind and for the monster itself. Gives NULL if the monster is of another kind.
 */
SBL_INLINE void* SBL_MEMBER_OF(const sbl_type* type, void* monster, uint32_t kind, uint32_t variable) {
  const int has_keys = type->version >= 5;
  uint32_t left = has_keys ? type->kind_count : 0;
  while (left > 0 && type->keys[left - 1] != kind) --left;
  if (left > 0 || kind == 0) {
    if (variable == 0) return monster;
    for (left = has_keys ? type->variable_count : 0; left > 0; --left) {
      if (type->keys[type->kind_count + left - 1] == variable) return (char*)monster + type->variables[left - 1].offset;
    }
  }
  return NULL;
}

/* NOLINTEND(readability-identifier-naming,modernize-*) */

/* The steps of work that a monster may do in one tick, or in one run of a handler. A step is about a nanosecond. */
#define SBL_WORK_LIMIT 20000000

/* Lets an extern, sbl_print or sbl_send count its own work against the monster that called it:
 *
 *   SBL_CHARGE(self, 4 * cells_searched);
 *
 * The monster pays as soon as the call returns, and traps there if that leaves it under 10,000 steps. Charges add up.
 * One from a cancel function is paid after the monster's next call. Charge for things that you count, and not for
 * measured time, so that a replay traps where the game did. It needs an sbl_type of version 3 or later.
 */
#define SBL_CHARGE(self, steps)                                                                   \
  do {                                                                                            \
    sbl_monster* const sbl_payer_ = (self);                                                       \
    const uint64_t sbl_steps_ = (uint64_t)(steps);                                                \
    if (sbl_payer_->status == SBL_RUNNING && sbl_payer_->trap <= SBL_WORK_LIMIT)                  \
      sbl_payer_->trap += sbl_steps_ > SBL_WORK_LIMIT ? SBL_WORK_LIMIT + 1 : (int32_t)sbl_steps_; \
  } while (0)

#endif
