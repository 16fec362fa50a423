#pragma once

#include <gfc/bytecode.h>

namespace gfc::runtime::bytecode {

/// The descriptors of gfc/sbl.h for a file's declarations, in this process's memory. They point into the file.
class Descriptors {
 public:
  /// The traps of the machine itself, which follow the file's.
  enum class Fault : std::uint32_t { out_of_fuel, broken_rule };

  explicit Descriptors(const File& file);
  Descriptors(const Descriptors&) = delete;
  Descriptors& operator=(const Descriptors&) = delete;
  ~Descriptors();

  std::int32_t trap_for(Fault fault) const {
    return static_cast<std::int32_t>(file_.traps.size()) + static_cast<std::int32_t>(fault);
  }

  std::vector<std::byte> constants;
  std::vector<sbl_value_type> types;
  std::vector<sbl_event> events;
  /// They have no entry points.
  std::vector<sbl_type> kinds;

 private:
  const sbl_variable* add_variables(const std::vector<Variable>& variables);
  const void* constant_at(std::uint32_t offset) const { return offset == absent ? nullptr : constants.data() + offset; }
  void describe(const ValueType& type, sbl_value_type& described);
  void describe(const Kind& kind, sbl_type& described);

  const File& file_;
  std::vector<sbl_trap> traps_;
  /// Each is made at its full size, so that pointers into it stay good, and is then filled from the start.
  std::vector<const char*> names_;
  std::vector<sbl_variable> variables_;
  std::vector<sbl_parameter> parameters_;
  std::size_t names_used_ = 0, variables_used_ = 0, parameters_used_ = 0;
};

}  // namespace gfc::runtime::bytecode
