// It is alone in its file, so that a game can define its own and still link the rest.

#include <cstdio>

#include <gfc/detail/default_externs.h>
#include <gfc/detail/population.h>
#include <gfc/sbl_values.h>

void sbl_print(void* /*host*/, sbl_monster* self, const sbl_value* values, std::uint32_t count) {
  using namespace gfc::runtime::sbl;
  const std::string text = to_text({values, count});
  const Population* world = Population::around(self);
  if (world == nullptr) {
    std::fprintf(stderr, "monster %s: %s\n", std::to_string(self->id).c_str(), text.c_str());
    return;
  }
  const sbl_entity entity = world->entity_of(*self);
  world->report({.news = SBL_WORLD_PRINT, .monster = entity, .text = text.c_str()},
                (entity != 0 ? world->name_of(entity) : "monster " + std::to_string(self->id)) + ": " + text);
}
