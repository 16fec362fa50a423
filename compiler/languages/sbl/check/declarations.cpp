#include "languages/sbl/check/declarations.h"

#include <algorithm>

#include "languages/sbl/check/signatures.h"
#include "languages/sbl/codes.h"

namespace gfc::sbl {
namespace {

/// Null for one that loses its name.
Symbol* declare_value(Program& program, const syntax::Variable& written, const Site& site, Scope& scope) {
  Symbol& symbol = program.symbols.emplace_back(
      Symbol{.kind = written.keyword.text == "const" ? Symbol::Kind::constant : Symbol::Kind::variable,
             .declaration = &written,
             .name = written.name,
             .is_mutable = written.keyword.text == "var",
             .progress = Symbol::Progress::waiting,
             .site = site});
  Symbol*& entry = scope.values[written.name.text];
  if (entry != nullptr && entry->site.layer == site.layer) {
    program.report_duplicate(written.name, entry->name.span);
    return nullptr;
  }
  if (entry != nullptr && entry->declaration->keyword.text != written.keyword.text) {
    const std::string keyword(entry->declaration->keyword.text);
    program.diagnostics
        .report(codes::sbl::bad_override, written.name.span, "`{}` must stay a `{}`, as the inherited code expects",
                written.name.text, keyword)
        .relate(entry->name.span, "it replaces this")
        .fix(formatted("write `{}`", keyword), written.keyword.span, keyword);
    return nullptr;
  }
  symbol.replaced = entry;
  return entry = &symbol;
}

}  // namespace

void define_members(Program& program, NamedType& type, const std::vector<syntax::Word>& members, std::string name) {
  std::vector<std::string> names;
  for (const syntax::Word& member : members) {
    const auto [first, is_new] = type.members.emplace(member.text, static_cast<std::uint32_t>(names.size()));
    if (!is_new) program.report_duplicate(member, members[first->second].span);
    names.emplace_back(member.text);
    type.member_spans.push_back(member.span);
  }
  type.type = program.module.types.add_enum(std::move(name), std::move(names), type.span);
}

void declare_type(Program& program, FileScope& file, const syntax::Word& name, NamedType& type) {
  type.span = name.span;
  if (Program::built_in_type(name.text)) return program.report_duplicate(name, {});
  if (const auto [first, is_new] = file.types.emplace(name.text, &type); !is_new)
    program.report_duplicate(name, first->second->span);
}

void declare_names(Program& program, const syntax::Declarations& written, const Site& site, Scope& scope,
                   Declared& declared) {
  const auto add = [](auto* item, auto& list) {
    if (item != nullptr) list.push_back(item);
  };
  for (const syntax::Variable& each : written.constants)
    add(declare_value(program, each, site, scope), declared.constants);
  for (const syntax::Variable& each : written.variables)
    add(declare_value(program, each, site, scope), declared.variables);
  for (const syntax::Function& each : written.functions)
    add(declare_function(program, each, site, scope), declared.functions);
}

void expect_uses(Program& program, const Declared& declared) {
  const auto is_original = [](const auto* item) { return item->replaced == nullptr && !item->site.is_inherited(); };
  for (const Symbol* constant : declared.constants) {
    if (is_original(constant)) program.warnings.expect_use(constant->name, "constant");
  }
  for (const Symbol* variable : declared.variables) {
    if (is_original(variable) && variable->site.owner != nullptr)
      program.warnings.expect_use(variable->name, "variable");
  }
  for (const Callable* function : declared.functions) {
    const syntax::Function& written = *function->declaration;
    if (is_original(function) && written.body)
      program.warnings.expect_use(written.name, written.can_wait() ? "action" : "function");
  }
}

}  // namespace gfc::sbl
