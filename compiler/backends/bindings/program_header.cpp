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

/// The table is inside an inline function so that a game which does not use it need not define every extern.
std::string externs_table(const Module& flat) {
  const auto function = [](const std::string& name, const std::string& signature) {
    return formatted("{{\"{0}\", {1}, (void (*)(void)){0}}}", name, signature);
  };
  std::vector<std::string> entries;
  entries.reserve(runtime_externs.size());
  for (const std::string_view name : runtime_externs) entries.push_back(function(extern_name(flat, name), "NULL"));
  for (const Crossing& crossing : interface_of(flat, [](const Extern&) { return true; })) {
    entries.push_back(crossing.function != nullptr
                          ? function(crossing.name, c_string(crossing.signature))
                          : formatted("{{\"{}\", {}, NULL}}", crossing.name, c_string(crossing.signature)));
  }
  const ProgramNames names(flat);
  return formatted(
      "/* For gfc_jit_create_from. A game that uses it defines all the externs above. */\n"
      "#define {0} (*{1}())\n#ifdef __GNUC__\n__attribute__((unused))\n#endif\nstatic inline const sbl_externs "
      "*{1}(void) {{\n"
      "  static const sbl_extern entries[] = {{\n    {2},\n  }};\n"
      "  static const sbl_externs table = {{SBL_PROGRAM_VERSION, {3}, entries}};\n  return &table;\n}}\n",
      names.externs, names.externs_function, joined(entries, ",\n    "), entries.size());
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
