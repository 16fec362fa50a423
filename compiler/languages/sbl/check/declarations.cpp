#include "languages/sbl/check/declarations.h"

namespace gfc::sbl {
namespace {

/// Null for one that loses its name.
Symbol* declare_value(Checker& checker, const syntax::Variable& written, const Site& site, Scope& scope) {
  using enum Symbol::Kind;
  const std::string_view keyword = written.keyword.text();
  const Symbol::Kind kind = keyword == "const"      ? constant
                            : site.owner != nullptr ? variable
                            : keyword == "var"      ? extern_variable
                                                    : extern_value;
  Symbol& symbol = checker.add(Symbol{
      .kind = kind, .name = written.name, .declaration = &written, .is_mutable = keyword == "var", .site = site});
  const Symbol*& entry = scope.values[written.name.text()];
  if (entry != nullptr && entry->site.author == site.author) {
    checker.report_duplicate(written.name, entry->name);
    return nullptr;
  }
  if (entry != nullptr && entry->declaration->keyword.text() != keyword) {
    const std::string inherited(entry->declaration->keyword.text());
    checker.diagnostics
        .report(codes::sbl::bad_override, written.name, "`{}` must stay a `{}`, as the inherited code expects",
                written.name.text(), inherited)
        .relate(entry->name, "it replaces this")
        .fix(formatted("write `{}`", inherited), written.keyword, inherited);
    return nullptr;
  }
  if (!symbol.is_extern()) checker.set_progress(symbol, Checker::Progress::waiting);
  symbol.replaced = std::exchange(entry, &symbol);
  if (site.owner != nullptr) take_slot(symbol, checker.edit(*site.owner).value_slots);
  return &symbol;
}

}  // namespace

void define_members(Checker& checker, NamedType& type, const std::vector<Span>& members, std::string name) {
  std::vector<std::string> names;
  for (const Span member : members) {
    const auto [first, is_new] = type.members.emplace(member.text(), static_cast<std::uint32_t>(names.size()));
    if (!is_new) checker.report_duplicate(member, members[first->second]);
    names.emplace_back(member.text());
  }
  type.member_names = members;
  type.type = checker.program.tables.types.add_enum(std::move(name), std::move(names), type.name);
}

void declare_type(Checker& checker, FileScope& file, Span name, NamedType& type) {
  type.name = name;
  // A file may have a `vec3` of its own, as it may a `lerp`.
  if (built_in_type(name.text()).value_or(Type::vector3) != Type::vector3) return checker.report_duplicate(name, {});
  if (const auto [first, is_new] = file.types.emplace(name.text(), &type); !is_new)
    checker.report_duplicate(name, first->second->name);
}

void declare_names(Checker& checker, const syntax::Declarations& written, const Site& site, Scope& scope,
                   Declared& declared) {
  const auto add = [](auto* item, auto& list) {
    if (item != nullptr) list.push_back(item);
  };
  for (const syntax::Variable& each : written.constants)
    add(declare_value(checker, each, site, scope), declared.constants);
  for (const syntax::Variable& each : written.variables)
    add(declare_value(checker, each, site, scope), declared.variables);
  for (const syntax::Function& each : written.functions)
    add(declare_function(checker, each, site, scope), declared.functions);
}

void expect_uses(Checker& checker, const Declared& declared) {
  const auto is_original = [](const auto* item) { return item->replaced == nullptr && !item->site.is_inherited(); };
  for (const Symbol* constant : declared.constants) {
    if (is_original(constant)) checker.expect_use(constant->name, "constant");
  }
  for (const Symbol* variable : declared.variables) {
    if (is_original(variable) && variable->site.owner != nullptr)
      checker.expect_use(variable->name, variable->is_parameter() ? "parameter" : "variable");
  }
  for (const Callable* function : declared.functions) {
    const syntax::Function& written = *function->declaration;
    if (is_original(function) && written.body)
      checker.expect_use(written.name, written.can_wait() ? "action" : "function");
  }
}

}  // namespace gfc::sbl
