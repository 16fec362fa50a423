// What the header of a program has beyond that of one file.

#include <algorithm>
#include <array>

#include "backends/bindings/c_header.h"
#include "backends/bindings/c_literals.h"
#include "ir/abi/c_names.h"
#include "ir/abi/interface.h"
#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::ir {
namespace {

constexpr std::string_view program_declarations =
#include "program_h.inc"
    ;
constexpr std::string_view runtime_declarations =
#include "monsters_h.inc"
    ;

bool is_the_runtimes(std::string_view name) {
  const auto is_declared_in = [&](std::string_view header) {
    return std::ranges::any_of(std::array{'(', ';'}, [&](char next) {
      return header.find(formatted(" {}{}", name, next)) != std::string_view::npos;
    });
  };
  return name == "sbl_send" || name == "sbl_spawn_monster" || name == "sbl_find_monster" ||
         (name.starts_with("sbl_") && (is_declared_in(program_declarations) || is_declared_in(runtime_declarations)));
}

/// The member of sbl_argument for a scalar that is not a text argument.
std::string_view argument_member(const TypeInfo& type) {
  return type.kind == SBL_BOOL     ? "boolean"
         : type.kind == SBL_FLOAT  ? "real"
         : type.kind == SBL_ENTITY ? "entity"
                                   : "integer";
}

/// The `call` of an extern's entry. Its parameters' names have a prefix that no name of the program can have.
std::string adapter_of(const Module& flat, const Crossing& crossing, const std::string& name) {
  const Types& types = flat.types;
  const Extern& declared = *crossing.function;
  std::vector<std::string> arguments{"SBL_host", "SBL_self"};
  const auto pass = [&](const std::string& cast, std::string_view member) {
    arguments.push_back(
        formatted("{}SBL_in[{}].{}", cast.empty() ? "" : '(' + cast + ')', arguments.size() - 2, member));
  };
  const auto pass_pointer = [&](Type type) { pass(c_declaration(types, types.innermost(type), "*"), "pointer"); };
  if (declared.is_action || declared.is_hook) pass("sbl_call *", "pointer");
  for (std::size_t i = 0; i < declared.parameters.size() && !declared.is_hook; ++i) {
    const Type type = declared.parameters[i].type;
    types.is_aggregate(type) ? pass_pointer(type)
                             : pass("", type == Type::text ? "text" : argument_member(types[type]));
  }
  const bool is_by_reference = types.is_aggregate(declared.result) || declared.gives_value;
  if (is_by_reference) pass_pointer(declared.result);
  const Type result = declared.is_action ? Type::integer : is_by_reference ? Type::none : declared.result;
  return formatted(
      "SBL_INLINE void {}(void *SBL_context, void *SBL_host, sbl_monster *SBL_self,\n"
      "    const sbl_argument *SBL_in, sbl_argument *SBL_out) {{\n"
      "  (void)SBL_context, (void)SBL_in, (void)SBL_out;\n  {}{}({});\n}}\n",
      name,
      result == Type::none
          ? ""
          : formatted("SBL_out->{} = {}", argument_member(types[result]), declared.is_action ? "(int32_t)" : ""),
      crossing.name, joined(arguments, ", "));
}

/// All of it is in inline functions, so that a game which does not use the table need not define every extern.
std::string externs_table(const Module& flat) {
  const ProgramNames names(flat);
  const auto function = [](const std::string& name, const std::string& signature, const std::string& adapter) {
    return formatted("{{\"{0}\", {1}, (void (*)(void)){0}, {2}, NULL}}", name, signature, adapter);
  };
  std::string adapters;
  std::vector<std::string> entries;
  entries.reserve(runtime_externs.size());
  for (const std::string_view name : runtime_externs)
    entries.push_back(function(extern_name(flat, name), "NULL", "NULL"));
  for (const Crossing& crossing : interface_of(flat, [](const Extern&) { return true; })) {
    if (crossing.function == nullptr) {
      entries.push_back(formatted("{{\"{}\", {}, NULL, NULL, NULL}}", crossing.name, c_string(crossing.signature)));
      continue;
    }
    const std::string adapter = formatted("SBL_{}_{}", names.externs, entries.size());
    adapters += adapter_of(flat, crossing, adapter);
    entries.push_back(function(crossing.name, c_string(crossing.signature), adapter));
  }
  return formatted(
      "/* For sbl_program_load and gfc_jit_create_from. A game that uses it defines all the externs above. */\n"
      "#define {0} (*{1}())\n{4}SBL_INLINE const sbl_externs *{1}(void) {{\n"
      "  static const sbl_extern entries[] = {{\n    {2},\n  }};\n"
      "  static const sbl_externs table = {{SBL_PROGRAM_VERSION, {3}, entries}};\n  return &table;\n}}\n",
      names.externs, names.externs_function, joined(entries, ",\n    "), entries.size(), adapters);
}

}  // namespace

void require_free_program_names(const Module& flat) {
  const ProgramNames names(flat);
  const auto require_free = [&](const std::string& name, Span span, std::string_view advice) {
    if (name != names.descriptor && name != names.externs && !is_the_runtimes(name)) return;
    throw Failure(formatted("{}:{}: a program needs the C name `{}` for itself; {}",
                            span.file->path().filename().string(), span.start().line, name, advice));
  };
  for (const Extern& declared : flat.externs)
    require_free(extern_name(flat, declared.name), declared.span, "rename this extern, or set `[sbl] prefix`");
  for (const Monster& monster : flat.monsters) require_free(struct_name(monster), monster.span, "rename this monster");
  for (const TypeInfo& type : flat.types.all()) {
    if (type.kind == SBL_STRUCT) require_free(record_name(type), type.span, "rename this struct");
    if (type.kind != SBL_ENUM) continue;
    require_free(enum_name(type), type.span, "rename this enum");
    for (const std::string& member : type.names) require_free(enumerator_name(type, member), type.span, "rename this");
  }
  if (is_the_runtimes(names.descriptor))
    throw Failure(formatted("a program cannot be called `{}`; rename its file", flat.program_name));
}

std::string write_program_declarations(const Module& flat) {
  return formatted("\n{}\nextern const sbl_program {};\n\n{}", program_declarations, ProgramNames(flat).descriptor,
                   externs_table(flat));
}

}  // namespace gfc::ir
