/* Pests climb the lighthouse's stairs to drink the lamp's oil, and the keeper sweeps them back. It is played by typing
 * `crab`, `wisp`, `sweep`, `run SECONDS`, `save` and `load`.
 *
 * It is linked with tower.o. It can instead run the file that its argument names, and take up any change to that while
 * it runs: bytecode if it is built with -DBYTECODE, or the source with -DHOT_RELOAD and -lgfc. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <gfc/monsters.h>

#include "tower.h"

enum { stair_count = 31, most_pests = 256, full_health = 10, broom_damage = 4 };

static const char* const save_file = "tower.sav";

typedef struct Game {
  sbl_world* world;
  uint32_t tick_rate;
  /* Time that has passed and that no tick has used yet, in thousandths of a tick. */
  uint32_t unused_time;
  uint32_t frames;
  uint32_t oil_drunk;
} Game;

/* Every monster has the extern vars at the same offsets, so any of their structs serves to reach those. */
static const Pest* pest_of(const Game* game, sbl_entity entity) { return sbl_world_get(game->world, entity); }

static size_t list_pests(const Game* game, sbl_entity* pests) {
  const size_t count = sbl_world_list(game->world, pests, most_pests);
  return count < most_pests ? count : most_pests;
}

static void add_pest(Game* game, const char* kind, float place) {
  const sbl_setting settings[] = {sbl_setting_int("health", full_health), sbl_setting_float("place", place)};
  if (sbl_world_list(game->world, NULL, 0) < most_pests) sbl_world_spawn(game->world, kind, settings, 2);
}

/* The externs. */

sbl_entity sbl_leader(void* host, sbl_monster* self) { return pest_of(host, self->entity - 1) ? self->entity - 1 : 0; }

sbl_status sbl_go_to(void* host, sbl_monster* self, sbl_call* call, float goal, float speed) {
  float* place = &((Pest*)self)->place;
  const float way = goal - *place;
  (void)host, (void)call;
  *place = way > speed ? *place + speed : way < -speed ? *place - speed : goal;
  return *place == goal ? SBL_DONE : SBL_RUNNING;
}

void sbl_drink(void* host, sbl_monster* self, int32_t amount) {
  (void)self;
  ((Game*)host)->oil_drunk += (uint32_t)amount;
}

void sbl_hatch(void* host, sbl_monster* self) { add_pest(host, "Wisp", ((Pest*)self)->place - 10); }
void sbl_vanish(void* host, sbl_monster* self) { sbl_world_remove(((Game*)host)->world, self->entity); }

/* Where the program comes from. Each `new_program` gives NULL unless there is new code. */

#if defined BYTECODE
static const char* const usual_file = "tower.sbc";

static const sbl_program* new_program(const char* path) {
  static char known[1 << 20], bytes[sizeof known];
  static size_t known_size = SIZE_MAX;
  static sbl_program* program;
  char why[1000] = "it cannot be opened";
  FILE* file = fopen(path, "rb");
  const size_t size = file != NULL ? fread(bytes, 1, sizeof bytes, file) : 0;
  if (file != NULL) fclose(file);
  if (size == known_size && memcmp(bytes, known, size) == 0) return NULL;
  memcpy(known, bytes, known_size = size);
  /* The world holds on to the old program for as long as it runs that. */
  sbl_program_free(program);
  program = file != NULL ? sbl_program_load(bytes, size, &tower_externs, why, sizeof why) : NULL;
  if (program == NULL) printf("%s: %s\n", path, why);
  return program;
}
#elif defined HOT_RELOAD
#include <gfc/jit.h>

static const char* const usual_file = "tower.sbl";

static const sbl_program* new_program(const char* source) {
  static gfc_jit* jit;
  if (jit != NULL && !gfc_jit_has_changed(jit)) return NULL;
  if (jit == NULL) jit = gfc_jit_create_from(&tower_externs, GFC_JIT);
  const bool has_loaded = gfc_jit_load(jit, source, NULL);
  fputs(gfc_jit_messages(jit), stdout);
  return has_loaded ? gfc_jit_program(jit) : NULL;
}
#else
static const char* const usual_file = NULL;

static const sbl_program* new_program(const char* source) {
  static bool is_running;
  const sbl_program* program = is_running ? NULL : &tower_program;
  (void)source;
  is_running = true;
  return program;
}
#endif

static void show_outcome(const char* what, sbl_loaded loaded, const char* why) {
  static const char* const words[] = {"refused", "exact", "migrated", "restarted"};
  printf("%s: %s\n%s%s", what, words[loaded], why, why[0] != '\0' ? "\n" : "");
}

static void take_up_new_code(Game* game, const char* source) {
  const sbl_program* program = new_program(source);
  char why[1000];
  if (program == NULL) return;
  if (game->world == NULL) {
    game->world = sbl_world_create(program, 1, game);
  } else {
    const sbl_loaded loaded = sbl_world_reload(game->world, program, why, sizeof why);
    show_outcome("reload", loaded, why);
    if (loaded == SBL_LOAD_REFUSED) return;
  }
  game->tick_rate = program->tick_rate;
}

/* Time. */

/* A real game would read its clock. These are the times of a machine that sometimes stutters. */
static uint32_t milliseconds_of_frame(uint32_t frame) { return frame % 50 == 49 ? 120 : 16 + frame % 3; }

/* The monsters tick at their own rate, however long a frame takes: a frame may run no tick, or several. */
static void run_frame(Game* game, uint32_t milliseconds) {
  for (game->unused_time += milliseconds * game->tick_rate; game->unused_time >= 1000; game->unused_time -= 1000)
    sbl_world_tick(game->world);
}

static void run(Game* game, float seconds) {
  for (uint32_t left = seconds > 0 && seconds < 10000 ? (uint32_t)(seconds * 1000) : 0; left > 0;) {
    const uint32_t frame = milliseconds_of_frame(game->frames++), taken = frame < left ? frame : left;
    run_frame(game, taken);
    left -= taken;
  }
}

/* Saves. The file is a line for the game's own state, and then the world's save. */

#ifdef _WIN32
#include <windows.h>

/* There, `rename` fails if the new name is taken. */
static bool replace_file(const char* from, const char* to) { return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING); }
#else
static bool replace_file(const char* from, const char* to) { return rename(from, to) == 0; }
#endif

static bool save(const Game* game) {
  static const char* const draft_file = "tower.sav.new";
  const size_t size = sbl_world_save(game->world, NULL, 0);
  void* bytes = malloc(size);
  FILE* file = bytes != NULL ? fopen(draft_file, "wb") : NULL;
  bool is_whole = file != NULL && sbl_world_save(game->world, bytes, size) == size &&
                  fprintf(file, "%lu\n", (unsigned long)game->oil_drunk) > 0 && fwrite(bytes, size, 1, file) == 1;
  if (file != NULL && fclose(file) != 0) is_whole = false;
  free(bytes);
  /* The old save is replaced only by a whole new one. */
  return is_whole && replace_file(draft_file, save_file);
}

static void load(Game* game) {
  static char bytes[1 << 20];
  char line[20], why[1000] = "there is no save";
  sbl_loaded loaded = SBL_LOAD_REFUSED;
  FILE* file = fopen(save_file, "rb");
  if (file != NULL && fgets(line, sizeof line, file) != NULL)
    loaded = sbl_world_load(game->world, bytes, fread(bytes, 1, sizeof bytes, file), why, sizeof why);
  if (file != NULL) fclose(file);
  if (loaded != SBL_LOAD_REFUSED) game->oil_drunk = (uint32_t)strtoul(line, NULL, 10);
  show_outcome("load", loaded, why);
}

/* Playing. */

/* Hits the pest that has climbed highest. */
static void sweep(Game* game) {
  const sbl_setting damage = sbl_setting_int("damage", broom_damage);
  sbl_entity pests[most_pests], highest = 0;
  for (size_t i = 0, count = list_pests(game, pests); i < count; ++i) {
    if (highest == 0 || pest_of(game, pests[i])->place > pest_of(game, highest)->place) highest = pests[i];
  }
  if (highest != 0) sbl_world_post(game->world, highest, "swept", &damage, 1);
}

static void draw(const Game* game) {
  char stairs[stair_count];
  sbl_entity pests[most_pests];
  memset(stairs, '_', sizeof stairs);
  for (size_t i = 0, count = list_pests(game, pests); i < count; ++i) {
    const float place = pest_of(game, pests[i])->place;
    if (place >= 0 && place < (float)stair_count) stairs[(int)place] = sbl_world_type(game->world, pests[i])->name[0];
  }
  printf("%.*s* %lu drunk\n", (int)sizeof stairs, stairs, (unsigned long)game->oil_drunk);
}

static void obey(Game* game, const char* line) {
  if (strncmp(line, "crab", 4) == 0 || strncmp(line, "wisp", 4) == 0) {
    add_pest(game, line[0] == 'c' ? "Crab" : "Wisp", 0);
  } else if (strncmp(line, "sweep", 5) == 0) {
    sweep(game);
  } else if (strncmp(line, "run", 3) == 0) {
    run(game, strtof(line + 3, NULL));
    draw(game);
  } else if (strncmp(line, "save", 4) == 0) {
    puts(save(game) ? "saved" : "cannot save");
  } else if (strncmp(line, "load", 4) == 0) {
    load(game);
  } else {
    puts("say crab, wisp, sweep, run SECONDS, save or load");
  }
  fflush(stdout);
}

int main(int argc, char** argv) {
  const char* source = argc > 1 ? argv[1] : usual_file;
  Game game = {NULL, 0, 0, 0, 0};
  char line[80];
  take_up_new_code(&game, source);
  if (game.world == NULL) return 1;
  while (fgets(line, sizeof line, stdin) != NULL) {
    take_up_new_code(&game, source);
    obey(&game, line);
  }
  sbl_world_destroy(game.world);
  return 0;
}
