#include "ir/abi/descriptors.h"

namespace gfc::ir {

Descriptors::Descriptors(const Module& flat) : flat_(flat) {
  types_.reserve(flat.types.all().size());
  for (const TypeInfo& type : flat.types.all()) {
    std::vector<const char*>& names = names_.emplace_back();
    for (const std::string& name : type.names) names.push_back(name.c_str());
    types_.push_back({type.kind, type.size, type.count(), type.kind == SBL_ARRAY ? &of(type.element) : nullptr,
                      names.empty() ? nullptr : names.data()});
  }
  for (const Event& event : flat.events) {
    events_.push_back({event.name.c_str(), add_variables(event.parameters),
                       static_cast<std::uint32_t>(event.parameters.size()), event.size,
                       static_cast<std::uint32_t>(events_.size())});
  }
  for (const TrapSite& site : flat.traps) {
    const auto [line, column] = site.span.start();
    traps_.push_back({strings_.emplace_back(ir::describe(site.reason)).c_str(),
                      strings_.emplace_back(site.file()).c_str(), line, column});
  }
}

const sbl_variable* Descriptors::add_variables(const std::vector<Field>& fields) {
  std::vector<sbl_variable>& variables = variables_.emplace_back();
  for (const Field& field : fields)
    variables.push_back({strings_.emplace_back(field.name).c_str(), &of(field.type), field.offset});
  return variables.data();
}

sbl_type Descriptors::describe(const Monster& monster) {
  const std::vector<Field> variables = flat_.variables_of(monster);
  return {.version = SBL_TYPE_VERSION,
          .size = monster.size,
          .name = monster.name.c_str(),
          .states = &of(monster.state_type),
          .texts = &of(Type::text),
          .variables = add_variables(variables),
          .traps = traps_.data(),
          .variable_count = static_cast<std::uint32_t>(variables.size()),
          .trap_count = static_cast<std::uint32_t>(traps_.size()),
          .layout_hash = monster.layout_hash_for(std::endian::native),
          .events = events_.data(),
          .event_count = static_cast<std::uint32_t>(events_.size()),
          .schema_size = static_cast<std::uint32_t>(monster.schema.size()),
          .schema = monster.schema.empty() ? nullptr : monster.schema.data()};
}

}  // namespace gfc::ir
