/* A very small game, played by typing: `tick N`, `lamp X`, `gust X`, `save` and `load`.
 *
 * It is linked with moth.o. Built with -DHOT_RELOAD and -lgfc instead, it runs the file that its argument names, and
 * takes up any change to it before each command. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "moth.h"

enum { moth_count = 3, gallery_width = 40 };

static const char* const save_file = "moths.sav";

typedef struct Game {
  float lamp;
  /* With hot reload, a moth's size can change. So the game goes by `type`, and uses only the extern vars of `Moth`. */
  const sbl_type* type;
  void* moths;
} Game;

static Moth* moth_at(const Game* game, size_t index) { return (Moth*)((char*)game->moths + index * game->type->size); }

float sbl_lamp(void* host, sbl_monster* self) {
  (void)self;
  return ((Game*)host)->lamp;
}

sbl_status sbl_fly_to(void* host, sbl_monster* self, sbl_call* call, float goal, float speed) {
  float* place = &((Moth*)self)->place;
  const float way = goal - *place;
  (void)host, (void)call;
  *place = way > speed ? *place + speed : way < -speed ? *place - speed : goal;
  return *place == goal ? SBL_DONE : SBL_RUNNING;
}

#ifdef HOT_RELOAD
#include <gfc/jit.h>

/* Brings the moths to life, and from then on keeps them up to date. */
static bool refresh(Game* game, const char* source) {
  static const gfc_extern externs[] = {GFC_EXTERN(sbl_lamp), GFC_EXTERN(sbl_fly_to)};
  static gfc_jit* jit;
  static const gfc_crowd* crowd;
  if (jit != NULL && !gfc_jit_has_changed(jit)) return true;
  if (jit == NULL) jit = gfc_jit_create(externs, sizeof externs / sizeof *externs, GFC_JIT);
  if (gfc_jit_load(jit, source, game)) {
    if (crowd != NULL) puts("reloaded");
    if (crowd == NULL) crowd = gfc_jit_spawn(jit, "Moth", moth_count, 0, 0);
  }
  fputs(gfc_jit_messages(jit), stdout);
  if (crowd == NULL) return false;
  game->type = crowd->type;
  game->moths = crowd->monsters;
  return true;
}
#else
static bool refresh(Game* game, const char* source) {
  static Moth moths[moth_count];
  (void)source;
  for (uint32_t id = 0; game->type == NULL && id < moth_count; ++id) Moth_init(&moths[id], id, 0);
  game->type = &Moth_type;
  game->moths = moths;
  return true;
}
#endif

static void blow(Game* game, float strength) {
  for (uint32_t event = 0; event < game->type->event_count; ++event) {
    if (strcmp(game->type->events[event].name, "gust") != 0) continue;
    for (size_t i = 0; i < moth_count; ++i) game->type->deliver(moth_at(game, i), game, event, &strength);
  }
}

static bool save(const Game* game) {
  FILE* file = fopen(save_file, "wb");
  if (file == NULL) return false;
  const bool is_whole = fwrite(&game->type->layout_hash, sizeof(uint64_t), 1, file) == 1 &&
                        fwrite(&game->lamp, sizeof(float), 1, file) == 1 &&
                        fwrite(game->moths, game->type->size, moth_count, file) == moth_count;
  return fclose(file) == 0 && is_whole;
}

static bool load(Game* game) {
  FILE* file = fopen(save_file, "rb");
  void* moths = calloc(moth_count, game->type->size);
  uint64_t hash = 0;
  float lamp = 0;
  const bool fits = file != NULL && moths != NULL && fread(&hash, sizeof hash, 1, file) == 1 &&
                    hash == game->type->layout_hash && fread(&lamp, sizeof lamp, 1, file) == 1 &&
                    fread(moths, game->type->size, moth_count, file) == moth_count;
  if (fits) {
    game->lamp = lamp;
    memcpy(game->moths, moths, (size_t)moth_count * game->type->size);
  }
  free(moths);
  if (file != NULL) fclose(file);
  return fits;
}

static void mark(char* gallery, float place, char sign) {
  if (place >= 0 && place < (float)gallery_width) gallery[(int)place] = sign;
}

static void draw(const Game* game) {
  char gallery[gallery_width];
  memset(gallery, '.', sizeof gallery);
  mark(gallery, game->lamp, '*');
  for (size_t i = 0; i < moth_count; ++i) mark(gallery, moth_at(game, i)->place, 'm');
  printf("%.*s %s\n", (int)sizeof gallery, gallery, game->type->states->names[moth_at(game, 0)->base.state]);
}

static void obey(Game* game, const char* line) {
  const float number = strtof(line + strcspn(line, " "), NULL);
  if (strncmp(line, "tick", 4) == 0) {
    for (int tick = 0; (float)tick < number && tick < 1000000; ++tick)
      game->type->tick_all(game->moths, moth_count, game);
    draw(game);
  } else if (strncmp(line, "lamp", 4) == 0) {
    game->lamp = number;
  } else if (strncmp(line, "gust", 4) == 0) {
    blow(game, number);
  } else if (strncmp(line, "save", 4) == 0) {
    puts(save(game) ? "saved" : "cannot save");
  } else if (strncmp(line, "load", 4) == 0) {
    puts(load(game) ? "loaded" : "there is no save that fits these moths");
  } else {
    puts("say tick N, lamp X, gust X, save or load");
  }
  fflush(stdout);
}

int main(int argc, char** argv) {
  const char* source = argc > 1 ? argv[1] : "moth.sbl";
  Game game = {-1, NULL, NULL};
  char line[80];
  if (!refresh(&game, source)) return 1;
  while (fgets(line, sizeof line, stdin) != NULL && refresh(&game, source)) obey(&game, line);
  return 0;
}
