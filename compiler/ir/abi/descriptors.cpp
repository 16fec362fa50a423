#include "ir/abi/descriptors.h"

#include "ir/abi/keys.h"

namespace gfc::ir {

const sbl_variable* Descriptors::add_variables(const auto& fields) {
  std::vector<sbl_variable>& variables = variables_.emplace_back();
  for (const auto& field : fields)
    variables.push_back({strings_.emplace_back(field.name).c_str(), &of(field.type), field.offset});
  return variables.data();
}

Descriptors::Descriptors(const Module& flat) : flat_(flat) {
  types_.reserve(flat.types.all().size());
  for (const TypeInfo& type : flat.types.all()) {
    std::vector<const char*>& names = names_.emplace_back();
    for (const std::string& name : type.names) names.push_back(name.c_str());
    types_.push_back({type.kind, type.size, type.count(),
                      type.kind == SBL_ARRAY || type.kind == SBL_LIST ? &of(type.element) : nullptr,
                      names.empty() ? nullptr : names.data()});
    if (type.kind != SBL_STRUCT) continue;
    const auto defaults = flat.defaults.find(static_cast<Type>(types_.size() - 1));
    types_.back().name = type.name.c_str();
    types_.back().fields = add_variables(type.fields);
    types_.back().defaults = add_constant(defaults != flat.defaults.end() ? defaults->second : Operand());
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

const void* Descriptors::add_constant(Operand constant) {
  if (!constant.is_constant()) return nullptr;
  std::vector<std::byte>& bytes = constants_.emplace_back(flat_.types[constant.type].size);
  store_constant(flat_, constant, bytes.data());
  return bytes.data();
}

sbl_type Descriptors::describe(const Monster& monster) {
  const std::vector<Field> variables = flat_.variables_of(monster);
  std::vector<sbl_parameter>& parameters = parameters_.emplace_back();
  for (const Field& field : flat_.parameters_of(monster)) {
    parameters.push_back({strings_.emplace_back(field.name).c_str(), &of(field.type), add_constant(field.default_value),
                          strings_.emplace_back(field.comment).c_str(), field.offset,
                          flat_.fields[*monster.given].offset + static_cast<std::uint32_t>(parameters.size())});
  }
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
          .schema = monster.schema.empty() ? nullptr : monster.schema.data(),
          .parameters = parameters.data(),
          .keys = keys_.emplace_back(keys_of(flat_, monster)).data(),
          .parameter_count = static_cast<std::uint32_t>(parameters.size()),
          .kind_count = static_cast<std::uint32_t>(monster.ancestors.size() + 1)};
}

}  // namespace gfc::ir
