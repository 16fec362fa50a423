#include <array>
#include <charconv>
#include <cmath>
#include <span>

#include <gfc/sbl_values.h>

namespace gfc::runtime::sbl {
namespace {

sbl_value at_offset(const sbl_value_type* type, const void* base, std::size_t offset) {
  return {type, static_cast<const std::byte*>(base) + offset};
}

std::string float_text(float number) {
  if (std::isnan(number)) return "nan";
  const bool is_ordinary = number == 0 || (std::abs(number) >= 1e-4F && std::abs(number) < 1e9F);
  std::array<char, 32> digits{};
  const auto style = is_ordinary ? std::chars_format::fixed : std::chars_format::scientific;
  const std::string text(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number, style).ptr);
  return is_ordinary && text.find('.') == std::string::npos ? text + ".0" : text;
}

}  // namespace

sbl_value element_of(sbl_value array, std::uint32_t index) {
  return at_offset(array.type->element, array.data, std::size_t{index} * array.type->element->size);
}

sbl_value value_of(const sbl_variable& variable, const sbl_monster& monster) {
  return at_offset(variable.type, &monster, variable.offset);
}

std::optional<sbl_value> find_variable(const sbl_type& type, const sbl_monster& monster, std::string_view name) {
  for (const sbl_variable& variable : std::span(type.variables, type.variable_count)) {
    if (variable.name == name) return value_of(variable, monster);
  }
  return std::nullopt;
}

std::string to_text(sbl_value value) {
  switch (value.type->kind) {
    case SBL_BOOL: return read<std::uint8_t>(value) != 0 ? "true" : "false";
    case SBL_INT: return std::to_string(read<std::int32_t>(value));
    case SBL_FLOAT: return float_text(read<float>(value));
    case SBL_VEC: return "[" + float_text(read<sbl_vec>(value).x) + ", " + float_text(read<sbl_vec>(value).y) + "]";
    case SBL_ENTITY: return read<sbl_entity>(value) == 0 ? "none" : std::to_string(read<sbl_entity>(value));
    case SBL_ARRAY: {
      std::string text = "[";
      for (std::uint32_t i = 0; i < value.type->count; ++i)
        text.append(i == 0 ? "" : ", ").append(to_text(element_of(value, i)));
      return text + "]";
    }
    default: {
      const auto index = read<std::uint32_t>(value);
      return index < value.type->count ? value.type->names[index] : std::to_string(index);
    }
  }
}

}  // namespace gfc::runtime::sbl
