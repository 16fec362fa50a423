#include "settings.h"

#include <algorithm>
#include <array>

#include <gfc/detail/values.h>
#include <gfc/sbl_values.h>

namespace gfc::runtime::sbl {
namespace {

std::string_view noun_for(std::uint32_t kind) {
  constexpr std::array<std::string_view, SBL_LIST + 1> nouns{"nothing",  "a bool",    "an int",   "a float",
                                                             "a vec",    "an entity", "a text",   "an enum",
                                                             "an array", "a vec3",    "a struct", "a list"};
  return nouns[kind < nouns.size() ? kind : 0];
}

/// Gives what is wrong, to follow the variable's name.
std::string fill_list(const void* elements, std::size_t size, const sbl_value_type& list, std::byte* place) {
  const std::size_t length = size / list.element->size;
  if (size % list.element->size != 0 || length > list.count) {
    return "holds up to " + std::to_string(list.count) + " elements of " + std::to_string(list.element->size) +
           " bytes, and not " + std::to_string(size) + " bytes";
  }
  std::memset(place, 0, list.size);
  poke(place, static_cast<std::int32_t>(length));
  if (size != 0) std::memcpy(place + sizeof(std::int32_t), elements, size);
  return "";
}

/// Gives what is wrong, to follow the variable's name.
std::string apply_setting(const sbl_setting& setting, const sbl_value_type& type, std::byte* place) {
  const auto& value = setting.value;
  const bool is_by_pointer = setting.kind == SBL_ARRAY || setting.kind == SBL_STRUCT;
  const bool is_of_its_kind = setting.kind == type.kind || (setting.kind == SBL_INT && type.kind == SBL_ENUM) ||
                              (setting.kind == SBL_STRUCT && type.kind == SBL_LIST);
  if (setting.kind == SBL_TEXT && type.names != nullptr) {
    const std::span names(type.names, type.count);
    const std::string text = value.text != nullptr ? value.text : "";
    const auto found = std::find(names.begin(), names.end(), text);
    if (found == names.end()) return "cannot be \"" + text + "\", which the source does not have";
    poke(place, static_cast<std::int32_t>(found - names.begin()));
  } else if (setting.kind == SBL_INT && type.kind == SBL_FLOAT) {
    poke(place, static_cast<float>(value.integer));
  } else if (setting.kind == SBL_ARRAY && type.kind == SBL_LIST) {
    if (std::string problem = fill_list(value.array.elements, value.array.size, type, place); !problem.empty())
      return problem;
  } else if (!is_of_its_kind) {
    return "is " + std::string(noun_for(type.kind)) + ", and not " + std::string(noun_for(setting.kind));
  } else if (is_by_pointer && value.array.size != type.size) {
    return "has " + std::to_string(type.size) + " bytes, and not " + std::to_string(value.array.size);
  } else {
    std::memcpy(place, is_by_pointer ? value.array.elements : &value, type.size);
  }
  return is_in_range({&type, place}) ? "" : "is given a value that is out of range";
}

sbl_setting setting_of(const char* name, sbl_kind kind, const auto& value) {
  sbl_setting setting{name, kind, {}};
  std::memcpy(&setting.value, static_cast<const void*>(&value), sizeof value);
  return setting;
}

}  // namespace

std::string apply_settings(std::span<const sbl_setting> settings, std::span<const sbl_variable> variables,
                           std::string_view noun, std::byte* block) {
  for (const sbl_setting& setting : settings) {
    const std::string_view name = setting.name;
    const auto variable = std::ranges::find(variables, name, &sbl_variable::name);
    if (variable == variables.end()) return "it has no " + std::string(noun) + " `" + setting.name + '`';
    const std::string problem = apply_setting(setting, *variable->type, block + variable->offset);
    if (!problem.empty()) return '`' + std::string(name) + "` " + problem;
  }
  return "";
}

}  // namespace gfc::runtime::sbl

using gfc::runtime::sbl::setting_of;

sbl_setting sbl_setting_bool(const char* name, bool value) { return setting_of(name, SBL_BOOL, value); }
sbl_setting sbl_setting_int(const char* name, int32_t value) { return setting_of(name, SBL_INT, value); }
sbl_setting sbl_setting_float(const char* name, float value) { return setting_of(name, SBL_FLOAT, value); }
sbl_setting sbl_setting_vec(const char* name, float x, float y) { return setting_of(name, SBL_VEC, sbl_vec{x, y}); }
sbl_setting sbl_setting_vec3(const char* name, float x, float y, float z) {
  return setting_of(name, SBL_VEC3, sbl_vec3{x, y, z});
}
sbl_setting sbl_setting_entity(const char* name, sbl_entity value) { return setting_of(name, SBL_ENTITY, value); }
sbl_setting sbl_setting_text(const char* name, const char* value) { return setting_of(name, SBL_TEXT, value); }

sbl_setting sbl_setting_array(const char* name, const void* elements, size_t size) {
  return setting_of(name, SBL_ARRAY, decltype(sbl_setting().value.array){elements, size});
}
sbl_setting sbl_setting_struct(const char* name, const void* value, size_t size) {
  return setting_of(name, SBL_STRUCT, decltype(sbl_setting().value.array){value, size});
}
