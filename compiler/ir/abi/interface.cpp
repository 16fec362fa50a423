#include "ir/abi/interface.h"

#include "ir/abi/c_names.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::ir {

std::vector<Crossing> interface_of(const Module& flat, const std::function<bool(const Extern&)>& is_wanted) {
  std::vector<Crossing> crossings;
  std::map<Type, Span> enums;
  const auto type_name = [&](Type type, Span user) {
    if (flat.types[flat.types.innermost(type)].kind == SBL_ENUM) enums.emplace(flat.types.innermost(type), user);
    return flat.types[type].name;
  };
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
                         formatted("{}{} -> {}", declared.is_action ? "action" : "fn", parameters, result),
                         declared.span, &declared});
  }
  for (const Event& event : flat.events)
    crossings.push_back({formatted("{}{}", Crossing::event_prefix, event.name), parameter_list(event), event.span});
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
