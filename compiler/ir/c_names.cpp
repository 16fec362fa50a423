#include "ir/c_names.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <unordered_set>

#include "base/format.h"
#include "base/text.h"

namespace gfc::ir {

bool is_own_member(std::string_view name) {
  return name == base_member || name == clock_member || name == frame_member || name == send_count_member ||
         name.starts_with(padding_member);
}

bool is_reserved_in_c(std::string_view name) {
  static constexpr std::string_view words =
      " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class"
      " co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype"
      " default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline"
      " int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register"
      " reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast struct switch"
      " template this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned using"
      " virtual void volatile wchar_t while xor xor_eq"
      // Macros and types of the standard library and of compilers.
      " NULL errno linux unix offsetof stdin stdout stderr size_t int32_t uint32_t"
      // Our own.
      " sbl_entity sbl_text sbl_vec sbl_status sbl_monster sbl_call sbl_kind sbl_value_type sbl_value sbl_variable"
      " sbl_trap sbl_type ";
  static const auto reserved = [] {
    std::unordered_set<std::string_view> all;
    for (const auto word : std::views::split(words.substr(1, words.size() - 2), ' '))
      all.emplace(word.begin(), word.end());
    return all;
  }();
  return name.starts_with("SBL_") || reserved.contains(name);
}

std::string member_name(std::string_view name) {
  return formatted("{}{}", name, is_reserved_in_c(name) || is_own_member(name) ? "_" : "");
}

EntryPoints::EntryPoints(const Monster& monster)
    : init(monster.name + "_init"),
      tick(monster.name + "_tick"),
      tick_all(monster.name + "_tick_all"),
      type(monster.name + "_type") {}

std::string receiver_name(const Monster& monster, const Event& event) {
  return formatted("{}_on_{}", monster.name, event.name);
}

std::string enum_name(const TypeInfo& type) {
  std::string name = type.name;
  std::ranges::replace(name, '.', '_');
  return name;
}

std::string enumerator_name(const TypeInfo& type, std::string_view member) {
  return formatted("{}_{}", enum_name(type), member);
}

std::string extern_name(const Module& module, std::string_view name) {
  return formatted("{}{}", module.extern_prefix, name);
}

std::string c_declaration(const Types& types, Type type, std::string_view declarator) {
  std::string dimensions;
  for (; types.is_array(type); type = types[type].element) dimensions += formatted("[{}]", types[type].length);
  const auto name = [&]() -> std::string_view {
    switch (types[type].kind) {
      case SBL_BOOL: return "bool";
      case SBL_FLOAT: return "float";
      case SBL_VEC: return "sbl_vec";
      case SBL_ENTITY: return "sbl_entity";
      case SBL_TEXT: return "sbl_text";
      default: return type == Type::none ? "void" : "int32_t";
    }
  };
  const bool needs_parentheses = !dimensions.empty() && declarator.starts_with('*');
  return needs_parentheses ? formatted("{} ({}){}", name(), declarator, dimensions)
                           : formatted("{} {}{}", name(), declarator, dimensions);
}

std::vector<std::string> parameter_names(const std::vector<std::string>& written) {
  std::set<std::string> taken{"host", "self", "call", "result"};
  std::vector<std::string> names;
  for (const std::string& each : written) {
    std::string& name = names.emplace_back(member_name(each));
    while (!taken.insert(name).second) name += '_';
  }
  return names;
}

std::string receiver_prototype(const Types& types, const Monster& monster, const Event& event) {
  const std::vector<std::string> names = parameter_names(names_in(event.parameters));
  std::string parameters;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Type type = event.parameters[i].type;
    parameters += types.is_aggregate(type) ? ", const " + c_declaration(types, types.innermost(type), "*" + names[i])
                                           : ", " + c_declaration(types, type, names[i]);
  }
  return formatted("void {}({} *self, void *host{})", receiver_name(monster, event), monster.name, parameters);
}

}  // namespace gfc::ir
