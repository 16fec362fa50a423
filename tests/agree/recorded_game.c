#include "recorded_game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"

enum { most_monsters = 12, deepest_meddling = 4 };

static struct {
  sbl_world* world;
  char kind[16];
  uint32_t health_offset, random, depth, printed;
  sbl_entity next_own_entity;
} game;

static uint32_t below(uint32_t bound) {
  game.random = game.random * 1664525U + 1013904223U;
  return (game.random >> 8) % bound;
}

static sbl_entity any_monster(void) {
  sbl_entity all[most_monsters];
  const size_t count = sbl_world_list(game.world, all, most_monsters);
  return count == 0 ? 0 : all[below(count < most_monsters ? (uint32_t)count : most_monsters)];
}

/* The first two extern vars are an int and a bool. They lie at the same offsets in every monster of both programs. */
static void change_variable(sbl_monster* monster) {
  char* const health = (char*)monster + game.health_offset;
  const int32_t number = (int32_t)below(400) - 100;
  if (below(2) == 0) {
    memcpy(health, &number, sizeof number);
  } else {
    health[sizeof number] ^= 1;
  }
}

static void spawn(void) {
  const sbl_setting settings[] = {sbl_setting_int("pace", (int32_t)below(5)), sbl_setting_int("tally", 300),
                                  sbl_setting_int("health", 90)};
  if (sbl_world_list(game.world, NULL, 0) >= most_monsters / 2) return;
  sbl_world_spawn_as(game.world, below(3) == 0 ? game.next_own_entity += 1000 : 0, game.kind, settings, below(4));
}

/* `self` is null outside an extern. */
static void meddle(sbl_monster* self) {
  if (game.depth == deepest_meddling) return;
  const sbl_setting hurt[] = {sbl_setting_int("amount", (int32_t)below(300)), sbl_setting_bool("hard", below(2) == 0)};
  const sbl_entity other = any_monster();
  ++game.depth;
  switch (below(self != NULL ? 40 : 9)) {
    case 0:
    case 1:
      if (other != 0) change_variable(sbl_world_edit(game.world, other));
      break;
    case 2: sbl_world_post(game.world, other, "hurt", hurt, 2); break;
    case 3: sbl_world_post(game.world, below(2) == 0 ? other : 77, "ping", NULL, 0); break;
    case 4: spawn(); break;
    case 5:
      if (below(4) == 0) sbl_world_remove(game.world, self != NULL && below(2) == 0 ? self->entity : other);
      break;
    case 9:
    case 10: change_variable(self); break;
    case 11: SBL_CHARGE(self, below(8) == 0 ? SBL_WORK_LIMIT : below(100000)); break;
    default: break;
  }
  --game.depth;
}

static void hear(void* host, const sbl_world_report* report) {
  (void)host;
  if (report->news == SBL_WORLD_PRINT) game.printed += (uint32_t)strlen(report->text);
  const bool is_one_too_many = report->news == SBL_WORLD_SPAWN && sbl_world_list(game.world, NULL, 0) > most_monsters;
  if (is_one_too_many || (report->news == SBL_WORLD_TRAP && below(2) == 0))
    sbl_world_remove(game.world, report->monster);
  if (report->news != SBL_WORLD_MISTAKE && below(4) == 0) meddle(NULL);
}

static uint32_t hash_of_monsters(void) {
  const size_t count = sbl_world_list(game.world, NULL, 0);
  sbl_entity* all = calloc(count + 1, sizeof *all);
  uint32_t sum = 0;
  sbl_world_list(game.world, all, count);
  for (size_t i = 0; i < count; ++i)
    sum += harness_hash_of(sbl_world_type(game.world, all[i]), sbl_world_get(game.world, all[i]));
  free(all);
  return sum;
}

void recorded_game_run(const sbl_program* program, const sbl_program* patched, uint32_t seed, const char* path,
                       RecordedGameLog* log) {
  game.world = sbl_world_create(program, seed, harness_new_host(seed));
  game.health_offset = program->types[0]->variables[0].offset;
  game.random = seed;
  game.depth = game.printed = game.next_own_entity = 0;
  snprintf(game.kind, sizeof game.kind, "M%lu", (unsigned long)seed);
  sbl_world_listen(game.world, hear);
  harness_in_extern = meddle;
  const uint32_t first_recorded = below(2) * below(6);
  void* save = NULL;
  size_t save_size = 0;
  for (uint32_t tick = 0; tick < recorded_game_ticks; ++tick) {
    if (tick == first_recorded && !sbl_world_record(game.world, path, 0)) abort();
    if (tick == 10) {
      save_size = sbl_world_save(game.world, NULL, 0);
      save = malloc(save_size);
      sbl_world_save(game.world, save, save_size);
    }
    if (tick > 10 && below(40) == 0) sbl_world_load(game.world, save, save_size, NULL, 0);
    if (tick > 10 && below(25) == 0) sbl_world_reload(game.world, below(2) == 0 ? program : patched, NULL, 0);
    for (uint32_t count = tick == 0 ? 3 : 0; count > 0; --count) spawn();
    for (uint32_t count = below(4); count > 0; --count) meddle(NULL);
    sbl_world_tick(game.world);
    log->monsters[tick] = hash_of_monsters();
    log->printed[tick] = game.printed;
    game.printed = 0;
  }
  harness_in_extern = NULL;
  sbl_world_destroy(game.world);
  free(save);
}
