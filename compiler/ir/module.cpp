#include "ir/module.h"

#include <algorithm>

namespace gfc::ir {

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
  for (std::size_t i = 0; i < place.path.size(); ++i) type = types[type].element;
  return type;
}

bool Declarations::needs_range_check(const Instruction& instruction) const {
  const Operand& root = instruction.place.root;
  const bool reads_extern_variable =
      root.kind == Operand::Kind::field && std::ranges::binary_search(extern_variables, root.bits);
  return types.has_names(types.innermost(instruction.result.type)) &&
         (instruction.op == Op::call_extern || reads_extern_variable);
}

FunctionId Module::add_function(Function function) {
  functions.push_back(std::move(function));
  return static_cast<FunctionId>(functions.size() - 1);
}

std::vector<Field> Module::variables_of(const Monster& monster) const {
  std::vector<Field> all;
  for (const auto* group : {&extern_variables, &monster.variables}) {
    for (const FieldId id : *group) all.push_back(fields[id]);
  }
  return all;
}

}  // namespace gfc::ir
