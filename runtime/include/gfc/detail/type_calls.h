#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include <gfc/sbl.h>

/// Calls the entry points of any sbl_type: those of machine code directly, and those of bytecode through `run`.
namespace gfc::runtime::sbl {

inline bool is_bytecode(const sbl_type& type) {
  constexpr std::uint32_t first_version_with_run = 6;
  return type.version >= first_version_with_run && type.run != nullptr;
}

inline void call_init(const sbl_type& type, void* monster, std::uint32_t id, std::uint32_t seed) {
  if (!is_bytecode(type)) return type.init(monster, id, seed);
  const std::array arguments{id, seed};
  type.run(type.code, SBL_ENTRY_START, std::memset(monster, 0, type.size), 1, nullptr, arguments.data());
}

inline void call_tick(const sbl_type& type, void* monster, void* host) {
  is_bytecode(type) ? type.run(type.code, SBL_ENTRY_TICK, monster, 1, host, nullptr) : type.tick(monster, host);
}

inline void call_tick_all(const sbl_type& type, void* monsters, std::size_t count, void* host) {
  if (!is_bytecode(type)) return type.tick_all(monsters, count, host);
  type.run(type.code, SBL_ENTRY_TICK, monsters, count, host, nullptr);
}

inline void call_deliver(const sbl_type& type, void* monster, void* host, std::uint32_t event, const void* arguments) {
  if (!is_bytecode(type)) return type.deliver(monster, host, event, arguments);
  if (event < type.event_count) type.run(type.code, SBL_ENTRY_EVENT + event, monster, 1, host, arguments);
}

inline void call_stop(const sbl_type& type, void* monster, void* host) {
  is_bytecode(type) ? type.run(type.code, SBL_ENTRY_STOP, monster, 1, host, nullptr) : type.stop(monster, host);
}

}  // namespace gfc::runtime::sbl
