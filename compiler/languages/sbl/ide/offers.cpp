#include "languages/sbl/ide/offers.h"

#include <algorithm>
#include <ranges>

#include "languages/sbl/ide/descriptions.h"
#include "languages/sbl/syntax/spellings.h"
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

/// `Threat(who = …)`, with the fields that have no default.
std::string constructor_snippet(const syntax::Function& structure) {
  std::vector<std::string> fields;
  for (const syntax::Parameter& field : structure.parameters) {
    if (!field.default_value)
      fields.push_back(formatted("{} = {}", field.name.text(), placeholder(fields.size() + 1, field.name.text())));
  }
  return formatted("{}({})", structure.name.text(), joined(fields, ", "));
}

std::string awaiting_snippet(const syntax::Function& event) {
  std::vector<std::string> names;
  names.reserve(event.parameters.size());
  for (const syntax::Parameter& parameter : event.parameters)
    names.push_back(placeholder(names.size() + 1, parameter.name.text()));
  return names.empty() ? "" : formatted("{}({})", event.name.text(), joined(names, ", "));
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

std::vector<Completion> Offers::ranked() && {
  std::vector<Completion> all;
  all.reserve(completions_.size());
  for (auto& [fit, completion] : completions_) all.push_back(std::move(completion));
  return all;
}

void Offers::add(gfc::Symbol symbol, std::string snippet, Fit fit) {
  // It points into a text that will not outlive the request.
  symbol.declaration = {};
  completions_.emplace(fit, Completion{std::move(symbol), std::move(snippet)});
}

void Offers::offer_value(gfc::Symbol symbol, Fit fit) {
  if (offered_values_.insert(symbol.name).second) add(std::move(symbol), {}, fit);
}

void Offers::offer_with_room(gfc::Symbol symbol, std::string snippet, Fit fit) {
  const bool has_block = snippet.find(" {") != std::string::npos;
  add(std::move(symbol), cursor_.has_room(has_block ? "})],;" : "{})],;") ? std::move(snippet) : "", fit);
}

bool Offers::wants_entity() const {
  return wanted_.type && wanted_.depth == 0 && program_.tables.types[*wanted_.type].kind == SBL_ENTITY;
}

Fit Offers::fit_of(const BuiltinValue& value, const Monster* owner) const {
  if (value.name == "state") return owner != nullptr ? fit_of(owner->state_type.type) : Fit::none;
  if (value.type != "entity" || !wants_entity() || wanted_.type == Type::entity)
    return fit_of(built_in_type(value.type));
  const bool converts = value.name == "none" || (owner != nullptr && owner->is_a(*program_.handles.at(*wanted_.type)));
  return converts ? Fit::converts : Fit::none;
}

/// Whatever its type, a general function is less likely to be meant than the author's own values.
Fit Offers::fit_of(const Builtin& function) const {
  using enum Builtin::Takes;
  const auto gives = [&](Type type) { return fit_of(type) != Fit::none; };
  const bool gives_vector = gives(Type::vector) || gives(Type::vector3);
  const bool fits = function.result                    ? gives(*function.result)
                    : function.takes == ends_and_share ? gives_vector || gives(Type::real)
                    : function.takes == vectors        ? gives_vector
                                                       : gives(Type::integer);
  return fits ? Fit::converts : Fit::none;
}

Fit Offers::fit_of(const Keyword& keyword) const {
  if (keyword.name == "spawn") return wants_entity() ? Fit::converts : Fit::none;
  return is_among(keyword.name, {"true", "false", "not"}) ? fit_of(Type::boolean) : Fit::none;
}

void Offers::keywords(unsigned places) {
  for (const Keyword& each : sbl::keywords()) {
    if ((each.places & places) != 0)
      offer_with_room(each.describe(), places == Keyword::after_extern ? "" : std::string(each.snippet), fit_of(each));
  }
}

void Offers::keyword(std::string_view name) {
  const Keyword& found = *find_named(sbl::keywords(), name);
  gfc::Symbol symbol = found.describe();
  symbol.name = name.substr(name.find(' ') + 1);
  offer_with_room(std::move(symbol), std::string(found.snippet));
}

void Offers::conditional() {
  offer_with_room(find_named(sbl::keywords(), "if")->describe(), "if ${1:condition} { $2 } else { $0 }");
}

void Offers::values(const std::vector<const Symbol*>& locals, std::uint32_t offset) {
  for (const Symbol* local : std::views::reverse(locals)) offer_value(describe(program_, *local), fit_of(local->type));
  for (const Scope* scope : scopes_at(site_)) {
    for (const auto& [name, value] : by_name(scope->values)) {
      // A test's variables are entered as they come, and those below the cursor are not there yet.
      const bool is_later = scope == site_.owner && site_.owner->test && value->name.begin > offset;
      if (!is_later) offer_value(describe(program_, *value), fit_of(value->type));
    }
  }
  for (const BuiltinValue& value : builtin_values()) {
    if (value.stands_alone) offer_value(value.describe(), fit_of(value, site_.owner));
  }
}

void Offers::functions() {
  for (const Callable* function : functions_at(site_)) {
    const syntax::Function& written = *function->declaration;
    offer_with_room(describe(written), call_snippet(written), fit_of(function->result));
  }
  for (const Builtin& builtin : builtins()) {
    if (find_function(site_, builtin.name, "").item != nullptr) continue;
    std::vector<std::string> arguments;
    arguments.reserve(builtin.parameters.size());
    for (const std::string& parameter : builtin.parameters)
      arguments.push_back(placeholder(arguments.size() + 1, parameter));
    offer_with_room(describe(builtin), formatted("{}({})", builtin.name, joined(arguments, ", ")), fit_of(builtin));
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

void Offers::argument_names(const Callee& callee, const Parenthesis& open) {
  for (const Callee::Parameter& parameter : callee.parameters) {
    if (callee.is_left(parameter, open)) offer_with_room(parameter.symbol, parameter.symbol.name + " = $1");
  }
}

void Offers::states_to_enter(const Monster& monster) {
  for (const State& state : monster.states) {
    const syntax::Function& written = *state.callable->declaration;
    const std::string call = call_snippet(written);
    offer_with_room(describe(written), call.ends_with("()") ? "" : call);
  }
}

void Offers::groups(const Monster& monster) {
  for (const Group& group : monster.groups)
    add(describe_group(group.name), {}, wanted_.depth > 0 ? Fit::exact : Fit::none);
}

void Offers::events(EventUse use) {
  const auto snippet = use == EventUse::sent      ? call_snippet
                       : use == EventUse::handled ? handler_snippet
                                                  : awaiting_snippet;
  for (const auto& [name, event] : by_name(program_.events))
    offer_with_room(describe(*event->declaration), snippet(*event->declaration));
}

std::vector<const NamedType*> Offers::named_types() const {
  std::vector<const NamedType*> types;
  for (const FileScope* file : site_.file->visible()) {
    for (const auto& [name, type] : by_name(file->types)) types.push_back(type);
  }
  return types;
}

void Offers::types() {
  for (const auto& [name, type] : built_in_types()) add(describe_built_in_type(name));
  for (const NamedType* type : named_types()) add(describe(*type));
}

void Offers::types_in_values() {
  for (const NamedType* type : named_types()) {
    if (type->constructor != nullptr) {
      offer_with_room(describe(*type), constructor_snippet(*type->constructor->declaration), fit_of(type->type));
    } else {
      add(describe(*type), {}, std::max(fit_of(type->type), Fit::converts));
    }
  }
}

void Offers::monsters(std::string_view except) {
  for (const NamedType* type : named_types()) {
    if (type->monster != nullptr && type->name.text() != except)
      add(describe(*type), {}, fit_of(type->monster->handle));
  }
}

void Offers::members(const NamedType& type) {
  for (std::uint32_t i = 0; i < type.member_names.size(); ++i) offer_value(describe_member(type, i), fit_of(type.type));
}

void Offers::qualified_members(bool with_states) {
  for (const NamedType* type : named_types()) {
    const Fit fit = fit_of(type->type);
    const bool is_wanted = fit == Fit::exact && type->monster != site_.owner;
    for (std::uint32_t i = 0; i < type->member_names.size() && (with_states || is_wanted || type->monster == nullptr);
         ++i) {
      gfc::Symbol member = describe_member(*type, i);
      member.name = formatted("{}.{}", type->name.text(), member.name);
      add(std::move(member), {}, fit);
    }
  }
}

void Offers::inherited(std::string_view keyword) {
  const Monster* parent = site_.owner != nullptr ? site_.owner->parent : nullptr;
  if (parent == nullptr) return;
  if (keyword == "state") members(parent->state_type);
  if (keyword == "group") groups(*parent);
  for (const auto& [name, value] : by_name(parent->values)) {
    if (value->declaration->keyword.text() == keyword) add(describe(program_, *value));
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
  const ir::Types& types = program_.tables.types;
  if (const auto handle = program_.handles.find(type); handle != program_.handles.end()) {
    for (const Symbol* member : members_of(*handle->second))
      offer_value(describe(program_, *member), fit_of(member->type));
    for (const BuiltinValue& value : builtin_values()) {
      if (value.is_member) offer_value(value.describe(), fit_of(value, handle->second));
    }
  } else if (const auto named = std::ranges::find(program_.structs, type, &NamedType::type);
             named != program_.structs.end()) {
    const syntax::Function& written = *named->constructor->declaration;
    for (std::size_t i = 0; i < written.parameters.size(); ++i)
      add(describe_parameter(written, written.parameters[i]), {}, fit_of(named->constructor->parameters[i].type));
  } else if (types.is_list(type)) {
    for (const ListMethod& method : list_methods()) {
      offer_with_room(method.describe(), formatted("{}({})", method.name,
                                                   method.parameter.empty() ? "" : placeholder(1, method.parameter)));
    }
  } else {
    for (const ir::TypeInfo::Field& field : types[type].fields) add(describe_vec_field(field.name));
  }
}

}  // namespace gfc::sbl
