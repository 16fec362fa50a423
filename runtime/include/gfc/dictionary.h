/* A Visual Sentence dictionary, as the stage takes it. C99, and C++ too. A dictionary's header starts with a copy.
 *
 * Names are in lower case, with a space for each underscore. Paths start at the dictionary's folder, and are spelled as
 * on the disk. All text is UTF-8. */
#ifndef GFC_DICTIONARY_H
#define GFC_DICTIONARY_H

#include <stdint.h>

/* Later versions only add members at the end of sba_dictionary. */
#define SBA_DICTIONARY_VERSION 1
/* Traits and variants run from 0 to one less than this. */
#define SBA_LEVELS 10

enum { SBA_HUMAN, SBA_ANIMAL, SBA_VEGETABLE, SBA_MINERAL };
enum {
  SBA_WEIGHT,
  SBA_STRENGTH,
  SBA_HARD,
  SBA_SILLY,
  SBA_OUTGOING,
  SBA_HARDWORKING,
  SBA_HAPPY,
  SBA_SMART,
  SBA_AWAKE,
  SBA_TRAIT_COUNT
};
/* From back to front. */
enum { SBA_BODY, SBA_JAW, SBA_HEAD, SBA_PART_COUNT };

typedef struct sba_image {
  const char* path; /* NULL where there is no picture */
  uint32_t width, height;
} sba_image;

/* In pixels from the point that the character stands on, as it faces right, with y downward. */
typedef struct sba_part {
  sba_image image;
  float left, top;
  float pivot_x, pivot_y;
} sba_part;

typedef struct sba_character {
  const char* name;
  int32_t type; /* SBA_HUMAN, and so on */
  int32_t traits[SBA_TRAIT_COUNT];
  sba_part parts[SBA_PART_COUNT];
} sba_character;

typedef struct sba_script {
  const char* action;
  uint32_t role; /* 0 for the actor, 1 for the patient */
  uint32_t variant;
  const char* path;
  const struct sbl_type* type;
} sba_script;

typedef struct sba_background {
  const char* name;
  sba_image image;
  const char* sound; /* a path, or NULL */
} sba_background;

typedef struct sba_dictionary {
  uint32_t version;
  const sba_character* characters;
  uint32_t character_count;
  const sba_script* scripts;
  uint32_t script_count;
  const sba_background* backgrounds;
  uint32_t background_count;
  const sba_image* pictures; /* those that bursts and emotions can show */
  uint32_t picture_count;
  const char* const* sounds; /* paths */
  uint32_t sound_count;
  const struct sbl_type* idler; /* plays a patient that has no script */
} sba_dictionary;

#endif
