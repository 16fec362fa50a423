#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <gfc/sbl.h>

/// Reading a monster's values through its descriptor.
namespace gfc::runtime::sbl {

template <typename Scalar>
Scalar read(sbl_value value) {
  Scalar scalar;
  std::memcpy(&scalar, value.data, sizeof scalar);
  return scalar;
}

/// Of an array, or of a list as far as it has room. 0 for any other value.
std::uint32_t length_of(sbl_value value);
/// Of an array or a list.
sbl_value element_of(sbl_value array, std::uint32_t index);
sbl_value field_of(sbl_value structure, std::uint32_t index);
/// The elements of an array or a list, or the fields of a struct. Any other value has none.
std::vector<sbl_value> parts_of(sbl_value value);
/// Whether each bool in it is 0 or 1, and each enum, text and list's length is in range.
bool is_in_range(sbl_value value);
/// None for a type from before parameters existed.
std::span<const sbl_parameter> parameters_of(const sbl_type& type);
sbl_value value_of(const sbl_variable& variable, const sbl_monster& monster);
std::optional<sbl_value> find_variable(const sbl_type& type, const sbl_monster& monster, std::string_view name);
/// Null if the type's file declares none of that name.
const sbl_event* find_event(const sbl_type& type, std::string_view name);

/// As `print` shows it. A float has the fewest digits that identify it, and an enum is its member's name.
std::string to_text(sbl_value value);
/// The same, but the parts that follow the first `limit` bytes are shown as `...`.
std::string to_text(sbl_value value, std::size_t limit);
/// Joined by spaces.
std::string to_text(std::span<const sbl_value> values);

/// Copies a value from one compiled program to another, in which texts and enums may be numbered differently. Gives
/// false, and writes nothing, if the types differ or the other program lacks the text or the member.
bool carry_over(sbl_value value, const sbl_value_type& type, void* destination);

}  // namespace gfc::runtime::sbl
