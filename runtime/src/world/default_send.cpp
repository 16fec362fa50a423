// It is alone in its file, so that a game can define its own and still link the rest.

#include <cstdio>

#include <gfc/detail/default_externs.h>
#include <gfc/detail/population.h>

void sbl_send(void* /*host*/, sbl_monster* self, sbl_entity target, const sbl_event* event, const void* arguments) {
  if (auto* world = gfc::runtime::sbl::Population::around(self)) {
    world->post(world->entity_of(*self), {&target, 1}, *event, arguments);
  } else {
    std::fprintf(stderr, "gfc: the event `%s` is lost: its sender is in no world, so the game must define sbl_send\n",
                 event->name);
  }
}
