#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>
#include <vector>

#include <gfc/sbl_values.h>

namespace gfc::runtime::sbl {
namespace {

sbl_value at_offset(const sbl_value_type* type, const void* base, std::size_t offset) {
  return {type, static_cast<const std::byte*>(base) + offset};
}

std::uint32_t part_count(sbl_value value) {
  return value.type->kind == SBL_STRUCT ? value.type->count : length_of(value);
}

sbl_value part_of(sbl_value value, std::uint32_t index) {
  return value.type->kind == SBL_STRUCT ? field_of(value, index) : element_of(value, index);
}

std::string float_text(float number) {
  if (std::isnan(number)) return "nan";
  const bool is_ordinary = number == 0 || (std::abs(number) >= 1e-4F && std::abs(number) < 1e9F);
  std::array<char, 32> digits{};
  const auto style = is_ordinary ? std::chars_format::fixed : std::chars_format::scientific;
  const std::string text(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number, style).ptr);
  return is_ordinary && text.find('.') == std::string::npos ? text + ".0" : text;
}

std::string scalar_text(sbl_value value) {
  switch (value.type->kind) {
    case SBL_BOOL: return read<std::uint8_t>(value) != 0 ? "true" : "false";
    case SBL_INT: return std::to_string(read<std::int32_t>(value));
    case SBL_FLOAT: return float_text(read<float>(value));
    case SBL_ENTITY: return read<sbl_entity>(value) == 0 ? "none" : std::to_string(read<sbl_entity>(value));
    default: {
      const auto index = read<std::uint32_t>(value);
      return index < value.type->count ? value.type->names[index] : std::to_string(index);
    }
  }
}

void append_text(sbl_value value, std::size_t limit, std::string& text) {
  const sbl_value_type& type = *value.type;
  const bool is_struct = type.kind == SBL_STRUCT, is_vector = type.kind == SBL_VEC || type.kind == SBL_VEC3;
  if (!is_struct && !is_vector && type.kind != SBL_ARRAY && type.kind != SBL_LIST)
    return void(text += scalar_text(value));
  text.append(is_struct ? type.name : "").append(is_struct ? "(" : "[");
  for (std::uint32_t at = 0; is_vector && at < type.size; at += sizeof(float))
    text.append(at == 0 ? "" : ", ").append(float_text(read<float>(at_offset(nullptr, value.data, at))));
  for (std::uint32_t i = 0, count = part_count(value); i < count; ++i) {
    if (i != 0) text += ", ";
    if (text.size() > limit) {
      text += "...";
      break;
    }
    if (is_struct) text.append(type.fields[i].name).append(" = ");
    append_text(part_of(value, i), limit, text);
  }
  text += is_struct ? ')' : ']';
}

bool translate(sbl_value value, const sbl_value_type& type, std::byte* destination) {
  if (value.type->kind != type.kind || value.type->size != type.size) return false;
  if (type.kind == SBL_ARRAY || type.kind == SBL_LIST) {
    const std::uint32_t length = length_of(value);
    if (type.count != value.type->count) return false;
    if (type.kind == SBL_LIST) {
      std::memcpy(destination, &length, sizeof length);
      destination += sizeof length;
    }
    for (std::uint32_t i = 0; i < length; ++i, destination += type.element->size) {
      if (!translate(element_of(value, i), *type.element, destination)) return false;
    }
  } else if (type.kind == SBL_STRUCT) {
    if (type.count != value.type->count) return false;
    for (std::uint32_t i = 0; i < type.count; ++i) {
      const sbl_variable& field = type.fields[i];
      if (std::string_view(field.name) != value.type->fields[i].name ||
          !translate(field_of(value, i), *field.type, destination + field.offset))
        return false;
    }
  } else if (type.names != value.type->names) {
    const std::span names(type.names, type.count);
    const auto found = std::find(names.begin(), names.end(), to_text(value));
    if (found == names.end()) return false;
    const auto index = static_cast<std::int32_t>(found - names.begin());
    std::memcpy(destination, &index, sizeof index);
  } else {
    std::memcpy(destination, value.data, type.size);
  }
  return true;
}

}  // namespace

std::uint32_t length_of(sbl_value value) {
  if (value.type->kind == SBL_LIST) return std::min(read<std::uint32_t>(value), value.type->count);
  return value.type->kind == SBL_ARRAY ? value.type->count : 0;
}

sbl_value element_of(sbl_value array, std::uint32_t index) {
  const std::size_t first = array.type->kind == SBL_LIST ? sizeof(std::int32_t) : 0;
  return at_offset(array.type->element, array.data, first + std::size_t{index} * array.type->element->size);
}

sbl_value field_of(sbl_value structure, std::uint32_t index) {
  const sbl_variable& field = structure.type->fields[index];
  return at_offset(field.type, structure.data, field.offset);
}

std::vector<sbl_value> parts_of(sbl_value value) {
  std::vector<sbl_value> parts(part_count(value));
  for (std::uint32_t i = 0; i < parts.size(); ++i) parts[i] = part_of(value, i);
  return parts;
}

bool is_in_range(sbl_value value) {
  const sbl_value_type& type = *value.type;
  if (type.kind == SBL_BOOL) return read<std::uint8_t>(value) <= 1;
  if (type.names != nullptr) return read<std::uint32_t>(value) < type.count;
  if (type.kind == SBL_LIST && read<std::uint32_t>(value) > type.count) return false;
  for (std::uint32_t i = 0, count = part_count(value); i < count; ++i) {
    if (!is_in_range(part_of(value, i))) return false;
  }
  return true;
}

std::span<const sbl_parameter> parameters_of(const sbl_type& type) {
  constexpr std::uint32_t first_version_with_parameters = 5;
  if (type.version < first_version_with_parameters) return {};
  return {type.parameters, type.parameter_count};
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

const sbl_event* find_event(const sbl_type& type, std::string_view name) {
  const std::span events(type.events, type.event_count);
  const auto found = std::ranges::find(events, name, &sbl_event::name);
  return found == events.end() ? nullptr : &*found;
}

std::string to_text(sbl_value value) { return to_text(value, SIZE_MAX); }

std::string to_text(sbl_value value, std::size_t limit) {
  std::string text;
  append_text(value, limit, text);
  return text;
}

std::string to_text(std::span<const sbl_value> values) {
  std::string text;
  for (const sbl_value& value : values) text.append(&value == values.data() ? "" : " ").append(to_text(value));
  return text;
}

bool carry_over(sbl_value value, const sbl_value_type& type, void* destination) {
  std::vector<std::byte> bytes(type.size);
  if (!translate(value, type, bytes.data())) return false;
  std::memcpy(destination, bytes.data(), bytes.size());
  return true;
}

}  // namespace gfc::runtime::sbl
