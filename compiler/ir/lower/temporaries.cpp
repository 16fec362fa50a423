#include "ir/lower/passes.h"

namespace gfc::ir {

std::vector<bool> block_temporaries(const Module& flat, const Function& function) {
  std::vector<bool> is_temporary(function.locals.size());
  for (LocalId id = function.parameter_count; id < is_temporary.size(); ++id) {
    const Local& local = function.locals[id];
    is_temporary[id] = local.storage == Local::Storage::stack && !flat.types.is_aggregate(local.type);
  }
  std::vector<const Block*> homes(is_temporary.size());
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block) {
      for_each_operand(instruction, [&](const Operand& operand) {
        if (!operand.is_local()) return;
        const bool is_result = &operand == &instruction.result;
        if (homes[operand.bits] != (is_result ? nullptr : &block)) is_temporary[operand.bits] = false;
        homes[operand.bits] = &block;
      });
      if (instruction.op == Op::store && instruction.place.root.is_local())
        is_temporary[instruction.place.root.bits] = false;
      for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
        if (is_by_reference(flat, instruction, i) && instruction.operands[i].is_local())
          is_temporary[instruction.operands[i].bits] = false;
      }
    }
  }
  return is_temporary;
}

}  // namespace gfc::ir
