#pragma once

#include <cstddef>
#include <vector>

#include <gfc/sbl_values.h>

namespace gfc::runtime::sbl {

/// The `param`s for one spawn, while they are gathered from settings, a map or another monster.
class ParameterValues {
 public:
  explicit ParameterValues(const sbl_type& type)
      : parameters_(parameters_of(type)), bytes_(parameters_.size()), values_(parameters_.size()) {}
  ParameterValues(const ParameterValues&) = delete;
  ParameterValues& operator=(const ParameterValues&) = delete;

  /// Null if the monster has none of that name.
  const sbl_parameter* find(std::string_view name) const;
  bool is_given(const sbl_parameter& parameter) const { return !bytes_[index_of(parameter)].empty(); }
  /// For one that is given.
  const std::byte* value_of(const sbl_parameter& parameter) const { return bytes_[index_of(parameter)].data(); }
  /// Marks the parameter as given, and gives the zeroed bytes for its value.
  std::byte* give(const sbl_parameter& parameter);
  /// The first that has neither a value nor a default, or null.
  const sbl_parameter* missing() const;
  /// Sets up a new monster, as the type's `init` does.
  void initialise(const sbl_type& type, void* monster, std::uint32_t id, std::uint32_t seed) const;

 private:
  std::size_t index_of(const sbl_parameter& parameter) const { return &parameter - parameters_.data(); }

  std::span<const sbl_parameter> parameters_;
  std::vector<std::vector<std::byte>> bytes_;
  std::vector<sbl_value> values_;
};

}  // namespace gfc::runtime::sbl
