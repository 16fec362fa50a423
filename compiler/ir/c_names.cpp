#include "ir/c_names.h"

#include <algorithm>

#include "base/format.h"

namespace gfc::ir {

bool is_own_member(std::string_view name) {
  return name == base_member || name == clock_member || name == frame_member;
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
  return name.starts_with("SBL_") || words.find(formatted(" {} ", name)) != std::string_view::npos;
}

std::string member_name(std::string_view name) {
  return formatted("{}{}", name, is_reserved_in_c(name) || is_own_member(name) ? "_" : "");
}

EntryPoints::EntryPoints(const Monster& monster)
    : init(monster.name + "_init"),
      tick(monster.name + "_tick"),
      tick_all(monster.name + "_tick_all"),
      type(monster.name + "_type") {}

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

}  // namespace gfc::ir
