#include "languages/sbl/ide/callees.h"

#include <algorithm>

#include "languages/sbl/ide/descriptions.h"
#include "languages/sbl/ide/keywords.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

/// Whether the last token follows this one.
bool last_follows(TokenRun tokens, std::string_view word) {
  return tokens.size() > 1 && tokens.last(2).front().is(word);
}

Callee declared_callee(const Callable& callable) {
  const syntax::Function& written = *callable.declaration;
  Callee callee{Callee::Takes::either, {}, signature_of(written, 0)};
  for (std::size_t i = 0; i < written.parameters.size(); ++i) {
    callee.parameters.push_back({describe_parameter(written, written.parameters[i]),
                                 i < callable.parameters.size() ? callable.parameters[i].type : std::nullopt});
  }
  return callee;
}

/// `first` is the type of the call's first argument, if that has been written.
std::optional<Type> builtin_parameter_type(const Builtin& builtin, std::size_t position, std::optional<Type> first) {
  using enum Builtin::Takes;
  switch (builtin.takes) {
    case floats: return Type::real;
    case vec3s: return Type::vector3;
    case vectors: return first.value_or(Type::vector);
    case ends_and_share: return position == 2 ? Type::real : first;
    case numbers: return first.value_or(Type::real);
    default: return std::nullopt;
  }
}

Callee built_in_callee(const Builtin& builtin, std::optional<Type> first) {
  Callee callee{Callee::Takes::positions, {}, {std::string(builtin.name), std::string(builtin.documentation)}};
  callee.signature.add_list("()", builtin.parameters);
  for (const std::string& name : builtin.parameters)
    callee.parameters.push_back({{name}, builtin_parameter_type(builtin, callee.parameters.size(), first)});
  return callee;
}

Callee method_callee(const ListMethod& method, Type element) {
  Callee callee{Callee::Takes::positions, {}, {std::string(method.name), std::string(method.documentation)}};
  std::vector<std::string> names;
  if (!method.parameter.empty()) {
    callee.parameters.push_back(
        {{names.emplace_back(method.parameter)}, method.parameter == "index" ? Type::integer : element});
  }
  callee.signature.add_list("()", names);
  callee.signature.label += method.result;
  return callee;
}

/// The monster's parameters come first, and only they are in the signature.
Callee spawn_callee(const Monster& monster, const Standpoint& standpoint) {
  const Program& program = standpoint.program;
  const bool is_in_test = standpoint.site().owner != nullptr && standpoint.site().owner->test;
  const gfc::Symbol named = describe(monster.state_type);
  Callee callee{Callee::Takes::names, {}, {named.name + "(", named.documentation}};
  for (const Symbol* member : monster.value_slots) {
    if (!member->is_parameter()) continue;
    callee.parameters.push_back({describe(program, *member), member->type});
    callee.signature.add_parameter(callee.parameters.size() == 1 ? "" : ", ", value_text(program, *member),
                                   callee.parameters.back().symbol.documentation);
  }
  callee.signature.label += ')';
  for (const Symbol* member : members_of(monster)) {
    const bool can_be_set = member->is_mutable || (is_in_test && member->kind != Symbol::Kind::constant);
    if (can_be_set && !member->is_parameter()) callee.parameters.push_back({describe(program, *member), member->type});
  }
  if (is_in_test && find_member(monster, "state") == nullptr) {
    callee.parameters.push_back({{"state", SymbolKind::field, "state = name", "The state that the monster begins in."},
                                 monster.state_type.type});
  }
  return callee;
}

std::optional<Callee> state_callee(const Monster* monster, std::string_view name) {
  if (monster == nullptr || !monster->state_type.members.contains(name)) return std::nullopt;
  return declared_callee(*monster->states[monster->state_type.members.at(name)].callable);
}

std::optional<Callee> event_callee(const Program& program, std::string_view name) {
  const auto event = program.events.find(name);
  return event != program.events.end() ? std::optional(declared_callee(*event->second)) : std::nullopt;
}

/// For tokens that end with a dot and a name.
std::optional<Callee> callee_after_dot(TokenRun tokens, const Standpoint& standpoint) {
  const std::string_view name = tokens.back().text();
  const TokenRun receiver = last_value(tokens.first(tokens.size() - 2));
  const std::optional<Type> type = standpoint.type_of(receiver);
  const ir::Types& types = standpoint.program.tables.types;
  if (type && types.is_list(*type)) {
    const ListMethod* method = find_named(list_methods(), name);
    return method != nullptr ? std::optional(method_callee(*method, types[*type].element)) : std::nullopt;
  }
  const Monster* monster = !type && receiver.size() == 1 ? standpoint.monster_named(receiver.front()) : nullptr;
  return monster != nullptr ? state_callee(monster, name) : event_callee(standpoint.program, name);
}

std::optional<Callee> callee_before(const Parenthesis& open, const Standpoint& standpoint) {
  const TokenRun before = open.before;
  if (before.empty() || !before.back().is_name()) return std::nullopt;
  const std::string_view name = before.back().text();
  const Site& site = standpoint.site();
  if (last_follows(before, ".")) return callee_after_dot(before, standpoint);
  if (last_follows(before, "goto") || last_follows(before, "interrupt")) return state_callee(site.owner, name);
  if (last_follows(before, "for") && before.size() == 3 && before.front().is("wait"))
    return event_callee(standpoint.program, name);
  if (const Monster* spawned = last_follows(before, "spawn") ? standpoint.monster_named(before.back()) : nullptr)
    return spawn_callee(*spawned, standpoint);
  if (const Monster* spawned = monster_given_a_state(before.first(before.size() - 1), standpoint))
    return state_callee(spawned, name);
  if (const Callable* function = find_function(site, name, "").item) return declared_callee(*function);
  const Body* body = standpoint.vantage.body;
  if (name == "super" && body != nullptr && body->replaced != nullptr) return declared_callee(*body->replaced);
  if (const NamedType* type = find_type(site, name).item; type != nullptr && type->constructor != nullptr)
    return declared_callee(*type->constructor);
  const Builtin* builtin = find_builtin(name);
  if (builtin == nullptr) return std::nullopt;
  return built_in_callee(*builtin, standpoint.type_of(open.first_argument));
}

}  // namespace

const Callee::Parameter* Callee::parameter_at(const Parenthesis& open) const {
  if (takes == Takes::positions || (open.name().empty() && open.names.empty() && takes == Takes::either))
    return open.commas < parameters.size() ? &parameters[open.commas] : nullptr;
  // Until a name has been typed, the first that is left is the likeliest.
  const auto found = std::ranges::find_if(parameters, [&](const Parameter& each) {
    return open.name().empty() ? is_left(each, open) : each.symbol.name == open.name();
  });
  return found != parameters.end() ? &*found : nullptr;
}

bool Callee::is_left(const Parameter& parameter, const Parenthesis& open) const {
  const std::size_t by_position = takes == Takes::names ? 0 : open.commas - open.names.size();
  return std::cmp_greater_equal(&parameter - parameters.data(), by_position) &&
         std::ranges::count(open.names, parameter.symbol.name) == 0;
}

std::optional<Callee> callee_of(const Parenthesis& open, const Standpoint& standpoint) {
  std::optional<Callee> callee = callee_before(open, standpoint);
  if (!callee) return callee;
  const Callee::Parameter* active = callee->parameter_at(open);
  callee->signature.active = active != nullptr ? active - callee->parameters.data() : open.commas;
  return callee;
}

const Monster* monster_given_a_state(TokenRun tokens, const Standpoint& standpoint) {
  const std::optional<Parenthesis> open = open_parenthesis(tokens);
  const bool is_state = open && open->argument.size() == 2 && open->name() == "state";
  return is_state && last_follows(open->before, "spawn") ? standpoint.monster_named(open->before.back()) : nullptr;
}

}  // namespace gfc::sbl
