#include "ir/module.h"

#include <algorithm>

namespace gfc::ir {

Module::Module()
    : fields{{"id", Type::integer},   {"entity", Type::entity}, {"state", Type::integer}, {"status", Type::integer},
             {"trap", Type::integer}, {"ticks", Type::integer}, {"sleep", Type::integer}, {"random", Type::integer}} {}

Type Module::type_of(const Place& place) const {
  Type type = place.root.type;
  for (std::size_t i = 0; i < place.path.size(); ++i) type = types[type].element;
  return type;
}

bool Module::needs_range_check(const Instruction& instruction) const {
  const Operand& root = instruction.place.root;
  const bool reads_extern_variable =
      root.kind == Operand::Kind::field && std::ranges::binary_search(extern_variables, root.bits);
  return types.has_names(instruction.result.type) && (instruction.op == Op::call_extern || reads_extern_variable);
}

std::vector<std::optional<Span>> extern_uses(const Module& module) {
  std::vector<std::optional<Span>> uses(module.externs.size());
  for (const Function& function : module.functions) {
    for (const Block& block : function.blocks) {
      for (const Instruction& instruction : block) {
        if (instruction.op == Op::call_extern && !uses[instruction.target]) uses[instruction.target] = instruction.span;
      }
    }
  }
  return uses;
}

}  // namespace gfc::ir
