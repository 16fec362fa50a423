#include "ir/module.h"

#include <algorithm>

namespace gfc::ir {

std::string_view name_of(Hook hook) {
  return hook == Hook::cancel ? "cancel" : hook == Hook::suspend ? "suspend" : "resume";
}

std::vector<std::uint32_t> Monster::groups_around(const State& state) const {
  std::vector<std::uint32_t> around;
  for (std::optional<std::uint32_t> group = state.group; group; group = groups[*group].parent) around.push_back(*group);
  std::ranges::reverse(around);
  return around;
}

Declarations::Declarations()
    : fields{{"id", Type::integer},   {"entity", Type::entity}, {"state", Type::integer}, {"status", Type::integer},
             {"trap", Type::integer}, {"ticks", Type::integer}, {"sleep", Type::integer}, {"random", Type::integer}} {}

FieldId Declarations::add_field(Field field) {
  fields.push_back(std::move(field));
  return static_cast<FieldId>(fields.size() - 1);
}

std::uint32_t Declarations::add_note(Note note) {
  notes.push_back(std::move(note));
  return static_cast<std::uint32_t>(notes.size() - 1);
}

Type Declarations::type_of(const Place& place) const {
  Type type = place.root.type;
  for (const Operand& index : place.path) type = types.part_type(type, index.bits);
  return type;
}

void Declarations::for_each_scalar(Operand constant, const std::function<void(std::uint32_t, Operand)>& visit,
                                   std::uint32_t offset) const {
  if (!types.is_aggregate(constant.type)) return visit(offset, constant);
  const std::vector<Operand>& parts = aggregates[constant.bits];
  for (std::uint32_t i = 0; i < parts.size(); ++i)
    for_each_scalar(parts[i], visit, offset + types.part_offset(constant.type, i));
}

bool Declarations::needs_range_check(const Instruction& instruction) const {
  const Operand& root = instruction.place.root;
  const bool reads_extern_variable =
      root.kind == Operand::Kind::field && std::ranges::binary_search(extern_variables, root.bits);
  return types.has_range(instruction.result.type) && (instruction.op == Op::call_extern || reads_extern_variable);
}

FunctionId Module::add_function(Function function) {
  functions.push_back(std::move(function));
  return static_cast<FunctionId>(functions.size() - 1);
}

std::vector<Field> Module::variables_of(const Monster& monster) const {
  std::vector<Field> all;
  for (const auto* group : {&extern_variables, &monster.variables}) {
    for (const FieldId id : *group) {
      if (fields[id].role <= Field::Role::argument) all.push_back(fields[id]);
    }
  }
  return all;
}

std::vector<Field> Module::parameters_of(const Monster& monster) const {
  std::vector<Field> all;
  for (const FieldId id : monster.variables) {
    if (fields[id].role == Field::Role::parameter) all.push_back(fields[id]);
  }
  return all;
}

}  // namespace gfc::ir
