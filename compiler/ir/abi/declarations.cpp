#include "ir/abi/declarations.h"

#include "ir/abi/c_names.h"
#include "ir/abi/keys.h"

namespace gfc::ir {
namespace {

bytecode::Variable stored_variable(const auto& field) {
  return {field.name, FileDeclarations::index_of(field.type), field.offset};
}

std::vector<bytecode::Variable> stored_variables(const auto& fields) {
  std::vector<bytecode::Variable> variables;
  variables.reserve(fields.size());
  for (const auto& field : fields) variables.push_back(stored_variable(field));
  return variables;
}

}  // namespace

FileDeclarations::FileDeclarations(const Module& module, std::span<const Extern* const> externs) : module_(module) {
  file.tick_rate = module.tick_rate;
  file.text_type = index_of(Type::text);
  for (std::uint32_t type = 1; type < module.types.all().size(); ++type) add_type(static_cast<Type>(type));
  for (const Extern* declared : externs) add_extern(*declared);
  for (const Event& event : module.events)
    file.events.push_back({event.name, stored_variables(event.parameters), event.size, !event.is_internal});
  for (const FieldId id : module.extern_variables) file.extern_variables.push_back(stored_variable(module.fields[id]));
}

void FileDeclarations::add_type(Type type) {
  const TypeInfo& info = module_.types[type];
  bytecode::ValueType stored{.kind = info.kind, .size = info.size, .names = info.names};
  if (info.kind == SBL_ENUM || info.kind == SBL_STRUCT) stored.name = info.name;
  if (info.kind == SBL_ARRAY || info.kind == SBL_LIST) {
    stored.element = index_of(info.element);
    stored.length = info.length;
  }
  if (info.kind == SBL_STRUCT) stored.members = stored_variables(info.fields);
  if (const auto defaults = module_.defaults.find(type); defaults != module_.defaults.end())
    stored.defaults = add_constant(defaults->second);
  file.types.push_back(std::move(stored));
}

void FileDeclarations::add_extern(const Extern& declared) {
  using enum bytecode::Extern::Form;
  bytecode::Extern& stored = file.externs.emplace_back();
  stored.name = extern_name(module_, declared.name);
  stored.form = declared.is_hook       ? hook
                : declared.gives_value ? action_with_value
                : declared.is_action   ? action
                                       : function;
  stored.result = index_of(declared.result);
  for (std::size_t i = 0; i < declared.parameters.size() && !declared.is_hook; ++i)
    stored.parameters.push_back(index_of(declared.parameters[i].type));
}

bytecode::Kind& FileDeclarations::add_kind(const Monster& monster) {
  bytecode::Kind kind{.name = monster.name,
                      .size = monster.size,
                      .frame = monster.frame_offset,
                      .states = index_of(monster.state_type),
                      .variables = stored_variables(module_.variables_of(monster)),
                      .keys = keys_of(module_, monster),
                      .layout_hash = monster.layout_hash,
                      .schema = monster.schema};
  for (const Field& field : module_.parameters_of(monster)) {
    kind.parameters.push_back(
        {stored_variable(field),
         module_.fields[*monster.given].offset + static_cast<std::uint32_t>(kind.parameters.size()),
         field.default_value.is_constant() ? add_constant(field.default_value) : bytecode::absent, field.comment});
  }
  return file.kinds.emplace_back(std::move(kind));
}

std::uint32_t FileDeclarations::add_constant(Operand constant) {
  constexpr std::uint32_t word = sizeof(std::uint32_t);
  const bool is_word = constant.type != Type::boolean && !module_.types.is_aggregate(constant.type);
  const auto [known, is_new] =
      constants_.try_emplace({is_word ? Type::integer : constant.type, constant.bits}, file.constants_size);
  if (!is_new) return known->second;
  module_.for_each_scalar(constant, [&](std::uint32_t offset, Operand scalar) {
    if (scalar.bits != 0)
      file.constants.push_back({file.constants_size + offset, scalar.bits, scalar.type == Type::boolean});
  });
  file.constants_size += (module_.types[constant.type].size + word - 1) / word * word;
  return known->second;
}

}  // namespace gfc::ir
