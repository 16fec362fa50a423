// The calls of gfc/monsters.h that take structs or functions, in forms that JavaScript can make.

#include <cstring>
#include <malloc.h>
#include <vector>

#include <gfc/monsters.h>

#include "linkage.h"

extern "C" {
/// `context` is the extern's index in the table.
void GFC_IMPORT(call_extern)(void* context, void* host, sbl_monster* self, const sbl_argument* arguments,
                             sbl_argument* result);
void GFC_IMPORT(hear_report)(void* host, const sbl_world_report* report);
}

namespace gfc::web {

/// A value for a variable, or for an event's parameter.
struct Given {
  const sbl_variable* variable;
  const void* value;
};

namespace {

sbl_setting setting_for(const Given& given) {
  const char* name = given.variable->name;
  const sbl_value_type& type = *given.variable->type;
  switch (type.kind) {
    case SBL_ARRAY: return sbl_setting_array(name, given.value, type.size);
    case SBL_STRUCT:
    case SBL_LIST: return sbl_setting_struct(name, given.value, type.size);
    case SBL_TEXT: return sbl_setting_text(name, type.names[*static_cast<const sbl_text*>(given.value)]);
    default: break;
  }
  sbl_setting setting{name, static_cast<sbl_kind>(type.kind), {}};
  std::memcpy(&setting.value, given.value, type.size);
  return setting;
}

std::vector<sbl_setting> settings_for(const Given* given, std::size_t count) {
  std::vector<sbl_setting> settings(count);
  for (std::size_t i = 0; i < count; ++i) settings[i] = setting_for(given[i]);
  return settings;
}

}  // namespace

/// `texts` has a name and a signature for each of `count` entries, and the first `function_count` are functions.
sbl_program* GFC_EXPORT(load_program)(const void* bytes, std::size_t size, const char* const* texts,
                                      std::uint32_t count, std::uint32_t function_count, char* why,
                                      std::size_t why_size) {
  std::vector<sbl_extern> entries(count);
  for (std::uintptr_t i = 0; i < count; ++i) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never followed.
    void* const index = reinterpret_cast<void*>(i);
    entries[i] = {texts[2 * i], texts[2 * i + 1], nullptr, i < function_count ? call_extern : nullptr, index};
  }
  const sbl_externs table{SBL_PROGRAM_VERSION, count, entries.data()};
  return sbl_program_load(bytes, size, &table, why, why_size);
}

sbl_world* GFC_EXPORT(create_world)(const sbl_program* program, std::uint32_t seed) {
  sbl_world* world = sbl_world_create(program, seed, nullptr);
  if (world != nullptr) sbl_world_listen(world, hear_report);
  return world;
}

sbl_entity GFC_EXPORT(spawn)(sbl_world* world, sbl_entity entity, const sbl_type* kind, const Given* given,
                             std::size_t count) {
  return sbl_world_spawn_as(world, entity, kind->name, settings_for(given, count).data(), count);
}

void GFC_EXPORT(post)(sbl_world* world, sbl_entity target, const sbl_event* event, const Given* given,
                      std::size_t count) {
  sbl_world_post(world, target, event->name, settings_for(given, count).data(), count);
}

void GFC_EXPORT(charge)(sbl_monster* monster, std::uint32_t steps) { SBL_CHARGE(monster, steps); }

/// Makes the monster trap as soon as the extern that it is in returns.
void GFC_EXPORT(exhaust)(sbl_monster* monster) { charge(monster, SBL_WORK_LIMIT + 1); }

void GFC_EXPORT(set_user)(sbl_call* call, std::uint32_t user) { call->user = user; }

#ifdef __wasm__
static_assert(sizeof(sbl_argument) == sizeof(std::uint32_t), "src/externs.ts reads each argument as one word");

std::size_t GFC_EXPORT(allocated_bytes)() { return mallinfo().uordblks; }
#endif

}  // namespace gfc::web
