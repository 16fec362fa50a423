#include "ir/abi/interface.h"

#include "ir/abi/c_names.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::ir {

namespace {

/// A type as the game sees it: a struct by its fields, and a monster as an entity. It adds the enums in it to `enums`.
std::string layout_text(const Types& types, Type type, Span user, std::map<Type, Span>& enums) {
  const TypeInfo& info = types[type];
  if (info.kind == SBL_ENUM) enums.emplace(type, user);
  if (info.kind == SBL_ARRAY || info.kind == SBL_LIST) {
    return formatted("[{}; {}{}]", layout_text(types, info.element, user, enums), info.kind == SBL_LIST ? ".." : "",
                     info.length);
  }
  if (info.kind != SBL_STRUCT) return info.kind == SBL_ENTITY ? types[Type::entity].name : info.name;
  std::vector<std::string> fields;
  fields.reserve(info.fields.size());
  for (const TypeInfo::Field& field : info.fields)
    fields.push_back(formatted("{}: {}", field.name, layout_text(types, field.type, user, enums)));
  return formatted("{} {{ {} }}", info.name, joined(fields, ", "));
}

}  // namespace

std::vector<Crossing> interface_of(const Module& flat, const std::function<bool(const Extern&)>& is_wanted) {
  std::vector<Crossing> crossings;
  std::map<Type, Span> enums;
  const auto type_name = [&](Type type, Span user) { return layout_text(flat.types, type, user, enums); };
  const auto parameter_list = [&](const auto& declared) {
    std::vector<std::string> names;
    names.reserve(declared.parameters.size());
    for (const auto& parameter : declared.parameters) names.push_back(type_name(parameter.type, declared.span));
    return formatted("({})", joined(names, ", "));
  };
  for (const Extern& declared : flat.externs) {
    if (!is_wanted(declared)) continue;
    const std::string parameters = parameter_list(declared), result = type_name(declared.result, declared.span);
    crossings.push_back({extern_name(flat, declared.name),
                         formatted("{}{} -> {}{}", declared.is_action ? "action" : "fn", parameters,
                                   declared.gives_value ? "a value of " : "", result),
                         declared.span, &declared});
  }
  for (const Event& event : flat.events) {
    if (!event.is_internal)
      crossings.push_back({formatted("{}{}", Crossing::event_prefix, event.name), parameter_list(event), event.span});
  }
  for (const FieldId id : flat.extern_variables) {
    const Field& field = flat.fields[id];
    crossings.push_back({formatted("{}{}", Crossing::variable_prefix, field.name),
                         formatted("{} at byte {}", type_name(field.type, field.span), field.offset), field.span});
  }
  for (const auto& [type, user] : enums) {
    const TypeInfo& info = flat.types[type];
    crossings.push_back(
        {formatted("{}{}", Crossing::enum_prefix, info.name), joined(info.names, " "), info.span, nullptr, user});
  }
  return crossings;
}

}  // namespace gfc::ir
