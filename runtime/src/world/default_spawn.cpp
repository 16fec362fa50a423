// It is alone in its file, so that a game can define its own and still link the rest.

#include <cstdio>

#include <gfc/detail/default_externs.h>
#include <gfc/detail/population.h>

sbl_entity sbl_spawn_monster(void* /*host*/, sbl_monster* self, const sbl_type* type, const sbl_value* parameters) {
  if (auto* world = gfc::runtime::sbl::Population::around(self)) return world->spawn_for(*self, *type, parameters);
  std::fprintf(stderr,
               "gfc: `%s` is not spawned: its spawner is in no world, so the game must define sbl_spawn_monster\n",
               type->name);
  return 0;
}
