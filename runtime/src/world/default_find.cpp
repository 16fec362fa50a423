// It is alone in its file, so that a game can define its own and still link the rest.

#include <cstdio>

#include <gfc/detail/default_externs.h>
#include <gfc/detail/population.h>

void* sbl_find_monster(void* /*host*/, sbl_monster* self, sbl_entity who, uint32_t kind, uint32_t variable) {
  if (const auto* world = gfc::runtime::sbl::Population::around(self)) return world->find_member(who, kind, variable);
  std::fprintf(stderr, "gfc: a monster in no world looks for another, so the game must define sbl_find_monster\n");
  return nullptr;
}
