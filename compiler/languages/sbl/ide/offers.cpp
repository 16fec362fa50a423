#include "languages/sbl/ide/offers.h"

#include <algorithm>
#include <ranges>

#include "languages/sbl/ide/descriptions.h"
#include "languages/sbl/ide/keywords.h"
#include "languages/sbl/ide/open_calls.h"
#include "languages/sbl/ide/surroundings.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

/// With the arguments that it must have.
std::string call_snippet(const syntax::Function& function) {
  std::vector<std::string> arguments;
  bool is_command = false;
  for (const syntax::Parameter& parameter : function.parameters) {
    is_command = !parameter.label.text().empty();
    if (parameter.default_value) continue;
    arguments.push_back(formatted("{}{}{}", parameter.label.text(), is_command ? " " : "",
                                  placeholder(arguments.size() + 1, parameter.name.text())));
  }
  return is_command ? formatted("{} {}", function.name.text(), joined(arguments, " "))
                    : formatted("{}({})", function.name.text(), joined(arguments, ", "));
}

std::string handler_snippet(const syntax::Function& event) {
  std::vector<std::string> parameters;
  parameters.reserve(event.parameters.size());
  for (const syntax::Parameter& parameter : event.parameters)
    parameters.push_back(snippet_text(parameter_text(parameter)));
  return formatted("{}{} {{ $0 }}", event.name.text(), parameters.empty() ? "" : "(" + joined(parameters, ", ") + ")");
}

/// The tables are unordered, and the same text should give the same list.
template <typename Table>
auto by_name(const Table& table) {
  return std::map<std::string_view, typename Table::mapped_type>(table.begin(), table.end());
}

}  // namespace

void Offers::offer_value(gfc::Symbol symbol, std::string snippet) {
  if (offered_values_.insert(symbol.name).second) out_.offer(std::move(symbol), std::move(snippet));
}

void Offers::offer_with_room(gfc::Symbol symbol, std::string snippet) {
  const bool has_block = snippet.find(" {") != std::string::npos;
  out_.offer(std::move(symbol), cursor_.has_room(has_block ? "})],;" : "{})],;") ? std::move(snippet) : "");
}

void Offers::keywords(unsigned places) {
  for (const Keyword& each : sbl::keywords()) {
    if ((each.places & places) != 0)
      offer_with_room(each.describe(), places == Keyword::after_extern ? "" : std::string(each.snippet));
  }
}

void Offers::keyword(std::string_view name) {
  const Keyword& found = *find_named(sbl::keywords(), name);
  offer_with_room(found.describe(), std::string(found.snippet));
}

void Offers::modules() {
  for (std::string& name : module_names(cursor_.file(), cursor_.context))
    offer_value({std::move(name), SymbolKind::file});
}

void Offers::values(const std::vector<const Symbol*>& locals, std::uint32_t offset) {
  for (const Symbol* local : std::views::reverse(locals)) offer_value(describe(program_, *local));
  for (const Scope* scope : scopes_at(site_)) {
    for (const auto& [name, value] : by_name(scope->values)) {
      // A test's variables are entered as they come, and those below the cursor are not there yet.
      const bool is_later = scope == site_.owner && site_.owner->test && value->name.begin > offset;
      if (!is_later) offer_value(describe(program_, *value));
    }
  }
  for (const BuiltinValue& value : builtin_values()) {
    if (value.stands_alone) offer_value(value.describe());
  }
}

void Offers::functions() {
  for (const Callable* function : functions_at(site_)) {
    const syntax::Function& written = *function->declaration;
    offer_with_room(describe(written), call_snippet(written));
  }
  for (const Builtin& builtin : builtins()) {
    if (find_function(site_, builtin.name, "").item != nullptr) continue;
    std::vector<std::string> arguments;
    arguments.reserve(builtin.parameters.size());
    for (const std::string& parameter : builtin.parameters)
      arguments.push_back(placeholder(arguments.size() + 1, parameter));
    offer_with_room(describe(builtin), formatted("{}({})", builtin.name, joined(arguments, ", ")));
  }
}

void Offers::labels(const syntax::Function& command, std::size_t reached) {
  for (const syntax::Parameter& parameter : std::span(command.parameters).subspan(reached)) {
    offer_with_room({std::string(parameter.label.text()), SymbolKind::parameter, parameter_text(parameter),
                     describe(command).documentation},
                    formatted("{} {}", parameter.label.text(), placeholder(1, parameter.name.text())));
    if (!parameter.default_value) break;
  }
}

void Offers::states() {
  if (site_.owner != nullptr) members(site_.owner->state_type);
}

void Offers::events(bool is_for_handler) {
  for (const auto& [name, event] : by_name(program_.events))
    offer_with_room(describe(*event->declaration),
                    (is_for_handler ? handler_snippet : call_snippet)(*event->declaration));
}

std::vector<const NamedType*> Offers::named_types() const {
  std::vector<const NamedType*> types;
  for (const FileScope* file : site_.file->visible()) {
    for (const auto& [name, type] : by_name(file->types)) types.push_back(type);
  }
  return types;
}

void Offers::types(bool with_monsters) {
  for (const auto& [name, type] : built_in_types()) out_.offer(describe_built_in_type(name));
  enums(with_monsters);
}

void Offers::enums(bool with_monsters) {
  for (const NamedType* type : named_types()) {
    if (with_monsters || type->monster == nullptr) out_.offer(describe(*type));
  }
}

void Offers::monsters(std::string_view except) {
  for (const NamedType* type : named_types()) {
    if (type->monster != nullptr && type->name.text() != except) out_.offer(describe(*type));
  }
}

void Offers::members(const NamedType& type) {
  for (std::uint32_t i = 0; i < type.member_names.size(); ++i) offer_value(describe_member(type, i));
}

void Offers::qualified_members(bool with_monsters) {
  for (const NamedType* type : named_types()) {
    for (std::uint32_t i = 0; i < type->member_names.size() && (with_monsters || type->monster == nullptr); ++i) {
      gfc::Symbol member = describe_member(*type, i);
      member.name = formatted("{}.{}", type->name.text(), member.name);
      out_.offer(std::move(member));
    }
  }
}

void Offers::inherited(std::string_view keyword) {
  const Monster* parent = site_.owner != nullptr ? site_.owner->parent : nullptr;
  if (parent == nullptr) return;
  if (keyword == "state") members(parent->state_type);
  for (const auto& [name, value] : by_name(parent->values)) {
    if (value->declaration->keyword.text() == keyword) out_.offer(describe(program_, *value));
  }
  for (const auto& [name, overloads] : by_name(parent->functions)) {
    for (const Callable* function : overloads) {
      const gfc::Symbol symbol = describe(*function->declaration);
      if (function->declaration->start.text() == keyword)
        offer_with_room(symbol, snippet_text(symbol.signature.substr(keyword.size() + 1)) + " {\n\t$0\n}");
    }
  }
}

void Offers::fields(Type type) {
  for (const ir::TypeInfo::Field& field : program_.tables.types[type].fields)
    out_.offer(describe_vec_field(field.name));
  if (program_.handles.contains(type)) variables_of(*program_.handles.at(type), false);
}

void Offers::variables_of(const Monster& monster, bool is_for_spawn) {
  for (const Scope* scope : scopes_at({monster.file, &monster})) {
    for (const auto& [name, value] : by_name(scope->values)) {
      if (find_member(monster, name) != value || (is_for_spawn && value->kind == Symbol::Kind::constant)) continue;
      offer_value(describe(program_, *value), is_for_spawn ? formatted("{} = $1", name) : "");
    }
  }
  for (const BuiltinValue& value : builtin_values()) {
    if (value.is_member && !is_for_spawn) offer_value(value.describe());
  }
}

}  // namespace gfc::sbl
