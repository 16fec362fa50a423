// Apart from world.cpp, so that a game with a host of its own can use these names.

#include <gfc/world.h>

using gfc::runtime::sbl::World;

extern "C" void sbl_print(void* host, sbl_monster* self, const sbl_value* values, std::uint32_t count) {
  World::print(host, self, values, count);
}

extern "C" void sbl_send(void* host, sbl_monster* self, sbl_entity target, const sbl_event* event,
                         const void* arguments) {
  World::send(host, self, target, event, arguments);
}
