#include "ir/abi/c_names.h"

#include <algorithm>
#include <functional>
#include <ranges>
#include <set>
#include <unordered_set>

#include "ir/abi/c_library.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::ir {
namespace {

/// An implementation's name gets a prefix, since with a suffix it may be another such: `_SIZE_T` and `_SIZE_T_`.
std::string avoiding(std::string name, bool is_taken) {
  if (is_implementation_name(name)) return "sbl" + name;
  if (is_taken) name += '_';
  return name;
}

std::string global_name(const std::string& wanted) {
  return avoiding(wanted, is_library_global(wanted) && !is_reserved_in_c(wanted));
}

/// gfc/sbl.h and gfc/jit.h have these structs without a typedef. So only a type can clash with one, and an extern can
/// be called `event`.
std::string type_name(const std::string& wanted) {
  const bool is_a_tag = wanted == "sbl_event" || wanted == "sbl_externs" || wanted == "sbl_program" ||
                        wanted == "sbl_parameter" || wanted == "sbl_vec3";
  return is_a_tag ? wanted + '_' : global_name(wanted);
}

std::string without_dots(std::string name) {
  std::ranges::replace(name, '.', '_');
  return name;
}

}  // namespace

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
  if (name.find('.') != std::string_view::npos) return "sbl_" + without_dots(std::string(name));
  return avoiding(std::string(name), is_reserved_in_c(name) || is_own_member(name) || is_library_macro(name));
}

std::string struct_name(const Monster& monster) { return type_name(monster.name); }

EntryPoints::EntryPoints(const Monster& monster)
    : init(global_name(monster.name + "_init")),
      tick(global_name(monster.name + "_tick")),
      tick_all(global_name(monster.name + "_tick_all")),
      type(descriptor_name(monster.name)) {}

std::string receiver_name(const Monster& monster, const Event& event) {
  return global_name(formatted("{}_on_{}", monster.name, event.name));
}

bool uses_vec3(const Module& module) {
  const auto is_one = [&](Type type) { return module.types.innermost(type) == Type::vector3; };
  const auto has_one = [&](const auto& items) {
    return std::ranges::any_of(items, [&](const auto& item) { return is_one(item.type); });
  };
  return has_one(module.fields) ||
         std::ranges::any_of(module.types.all(), [&](const TypeInfo& type) { return has_one(type.fields); }) ||
         std::ranges::any_of(module.events, [&](const Event& event) { return has_one(event.parameters); }) ||
         std::ranges::any_of(module.externs,
                             [&](const Extern& each) { return is_one(each.result) || has_one(each.parameters); });
}

std::string descriptor_name(const std::string& monster) { return global_name(monster + "_type"); }

std::string record_name(const TypeInfo& type) {
  if (type.kind == SBL_STRUCT)
    return type.name.find('.') == std::string::npos ? type_name(type.name) : member_name(type.name);
  // `[[int; 2]; ..8]` has the words `int`, `2` and `8`. Each inner list has an `upto` before its capacity.
  std::string name = "sbl_list";
  const std::size_t own_dots = type.name.rfind("..");
  for (std::size_t i = 0; i < type.name.size(); ++i) {
    if (i != own_dots && type.name.compare(i, 2, "..") == 0) name += "_upto";
    if (is_in_name(type.name[i])) name.append(is_in_name(type.name[i - 1]) ? "" : "_") += type.name[i];
  }
  return name;
}

std::string enum_name(const TypeInfo& type) { return type_name(without_dots(type.name)); }

std::string enumerator_name(const TypeInfo& type, std::string_view member) {
  return global_name(formatted("{}_{}", without_dots(type.name), member));
}

std::string extern_name(const Module& module, std::string_view name) {
  const bool is_the_runtimes = !module.program_name.empty() && std::ranges::count(runtime_externs, name) != 0;
  return global_name(formatted("{}{}", is_the_runtimes ? "sbl_" : module.extern_prefix, name));
}

ProgramNames::ProgramNames(const Module& module)
    : descriptor(global_name(module.program_name + "_program")),
      externs(global_name(module.program_name + "_externs")),
      externs_function(externs + "_table") {}

std::string program_name_for(const Path& file) {
  std::string name = file.stem().string();
  std::ranges::replace_if(name, std::not_fn(is_in_name), '_');
  return name.empty() || !is_letter(name.front()) ? "gfc_" + name : name;
}

std::string c_declaration(const Types& types, Type type, std::string_view declarator) {
  std::string dimensions;
  for (; types.is_array(type); type = types[type].element) dimensions += formatted("[{}]", types[type].length);
  const auto name = [&]() -> std::string {
    switch (types[type].kind) {
      case SBL_BOOL: return "bool";
      case SBL_FLOAT: return "float";
      case SBL_VEC: return "sbl_vec";
      case SBL_VEC3: return "struct sbl_vec3";
      case SBL_STRUCT:
      case SBL_LIST: return "struct " + record_name(types[type]);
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
  return formatted("void {}({} *self, void *host{})", receiver_name(monster, event), struct_name(monster), parameters);
}

std::string extern_prototype(const Types& types, const Extern& declared, std::string_view declarator) {
  std::string parameters = declared.is_action || declared.is_hook ? ", sbl_call *call" : "";
  const std::vector<std::string> names = parameter_names(names_in(declared.parameters));
  for (std::size_t i = 0; i < names.size() && !declared.is_hook; ++i) {
    const Type type = declared.parameters[i].type;
    parameters += types.is_aggregate(type) ? ", const " + c_declaration(types, types.innermost(type), "*" + names[i])
                  : type == Type::text     ? ", const char *" + names[i]
                                           : ", " + c_declaration(types, type, names[i]);
  }
  const bool is_by_reference = types.is_aggregate(declared.result) || declared.gives_value;
  if (is_by_reference) parameters += ", " + c_declaration(types, types.innermost(declared.result), "*result");
  const std::string function = formatted("{}(void *host, sbl_monster *self{})", declarator, parameters);
  return declared.is_action ? "sbl_status " + function
                            : c_declaration(types, is_by_reference ? Type::none : declared.result, function);
}

}  // namespace gfc::ir
