#pragma once

#include <cstring>
#include <deque>

#include "ir/module.h"

namespace gfc::ir {

/// The descriptors of gfc/sbl.h for a module, in this process's memory. They point into the module. The offsets in a
/// monster are known only if it is flat.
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
  /// For a monster's, an event's or a struct's.
  const sbl_variable* add_variables(const auto& fields);
  /// Null for no operand.
  const void* add_constant(Operand constant);

  const Module& flat_;
  std::vector<sbl_value_type> types_;
  std::vector<sbl_event> events_;
  std::vector<sbl_trap> traps_;
  std::deque<std::vector<const char*>> names_;
  std::deque<std::vector<sbl_variable>> variables_;
  std::deque<std::string> strings_;
  std::deque<std::vector<std::byte>> constants_;
  std::deque<std::vector<sbl_parameter>> parameters_;
  std::deque<std::vector<std::uint32_t>> keys_;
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

/// The bytes must be zeroed.
inline void store_constant(const Module& module, Operand constant, std::byte* address) {
  module.for_each_scalar(constant, [&](std::uint32_t offset, Operand scalar) {
    store_scalar(address + offset, scalar.type, scalar.bits);
  });
}

}  // namespace gfc::ir
