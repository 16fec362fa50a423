#pragma once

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

}  // namespace gfc::ir
