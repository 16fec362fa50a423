#pragma once

#include <cstring>
#include <deque>

#include "ir/module.h"

namespace gfc::ir {

/// The descriptors of gfc/sbl.h for a flat module, in this process's memory. They point into the module.
class Descriptors {
 public:
  explicit Descriptors(const Module& flat);
  Descriptors(const Descriptors&) = delete;
  Descriptors& operator=(const Descriptors&) = delete;

  const sbl_value_type& of(Type type) const { return types_[static_cast<std::size_t>(type)]; }
  const sbl_event& event(EventId id) const { return events_[id]; }
  /// All but its entry points.
  sbl_type describe(const Monster& monster);

 private:
  const sbl_variable* add_variables(const std::vector<Field>& fields);

  const Module& flat_;
  std::vector<sbl_value_type> types_;
  std::vector<sbl_event> events_;
  std::vector<sbl_trap> traps_;
  std::deque<std::vector<const char*>> names_;
  std::deque<std::vector<sbl_variable>> variables_;
  std::deque<std::string> strings_;
};

/// A scalar's bits, to and from this process's memory, where a bool is one byte.
inline std::uint32_t load_scalar(const std::byte* address, Type type) {
  if (type == Type::boolean) return *address != std::byte{} ? 1 : 0;
  std::uint32_t bits = 0;
  std::memcpy(&bits, address, sizeof bits);
  return bits;
}

inline void store_scalar(std::byte* address, Type type, std::uint32_t bits) {
  if (type == Type::boolean) {
    *address = static_cast<std::byte>(bits);
  } else {
    std::memcpy(address, &bits, sizeof bits);
  }
}

}  // namespace gfc::ir
