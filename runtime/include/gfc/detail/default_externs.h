#pragma once

#include <gfc/sbl.h>

/// The functions that a program's header declares, and that the runtime defines unless the game does.
extern "C" {
void sbl_print(void* host, sbl_monster* self, const sbl_value* values, uint32_t count);
void sbl_send(void* host, sbl_monster* self, sbl_entity target, const sbl_event* event, const void* arguments);
sbl_entity sbl_spawn_monster(void* host, sbl_monster* self, const sbl_type* type, const sbl_value* parameters);
void* sbl_find_monster(void* host, sbl_monster* self, sbl_entity who, uint32_t kind, uint32_t variable);
}
