/* A fight of ten seconds between the player and a squad, which is recorded to the file that the argument names.
 * Build squad.sbl with --record. */

#include <stdio.h>

#include <gfc/monsters.h>

#include "squad.h"

enum { grunt_count = 3, full_health = 10, reload_ticks = 25, fight_ticks = 250, most_recorded_bytes = 16 << 20 };

/* The ticks at which the player brings down each grunt. A real game would read its controls. */
static const uint32_t kills[grunt_count] = {100, 150, 180};

typedef struct Game {
  unsigned shots;
} Game;

void sbl_shoot(void* host, sbl_monster* self) {
  (void)self;
  ++((Game*)host)->shots;
}

sbl_status sbl_reload(void* host, sbl_monster* self, sbl_call* call) {
  (void)host, (void)self;
  return call->elapsed < reload_ticks ? SBL_RUNNING : SBL_DONE;
}

static void fight(sbl_world* world, const Game* game) {
  const sbl_setting health = sbl_setting_int("health", full_health);
  const sbl_entity captain = sbl_world_spawn(world, "Captain", &health, 1);
  const sbl_setting settings[] = {sbl_setting_entity("captain", captain), health};
  sbl_entity grunts[grunt_count];
  int alive = grunt_count;
  for (int i = 0; i < grunt_count; ++i) grunts[i] = sbl_world_spawn(world, "Grunt", settings, 2);

  for (uint32_t tick = 0; tick < fight_ticks; ++tick) {
    for (int i = 0; i < grunt_count; ++i) {
      if (tick != kills[i]) continue;
      ((Grunt*)sbl_world_edit(world, grunts[i]))->health = 0;
      --alive;
    }
    sbl_world_tick(world);
  }
  const Captain* survivor = sbl_world_get(world, captain);
  printf("shots %u, grunts %d, slots %d\n", game->shots, alive, (int)survivor->slots);
}

int main(int argc, char** argv) {
  Game game = {0};
  sbl_world* world = sbl_world_create(&squad_program, 1, &game);
  const bool is_ready = world != NULL && (argc < 2 || sbl_world_record(world, argv[1], most_recorded_bytes));
  if (is_ready) fight(world, &game);
  sbl_world_destroy(world);
  return is_ready ? 0 : 1;
}
