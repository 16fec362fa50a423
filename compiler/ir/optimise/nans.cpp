#include <map>

#include "ir/optimise/passes.h"

namespace gfc::ir {

void bypass_canonical_nans(const Module& flat, Function& function) {
  for (Block& block : function.blocks) {
    // By local, the scalar on the stack of which it is the canonical form.
    std::map<LocalId, Operand> originals;
    for (Instruction& each : block) {
      const bool only_does_arithmetic = each.op <= Op::square_root || is_comparison(each.op);
      for (Operand& operand : each.operands) {
        if (only_does_arithmetic && operand.is_local() && originals.contains(operand.bits))
          operand = originals[operand.bits];
      }
      if (!is_pure(each.op)) {
        originals.clear();
        continue;
      }
      std::erase_if(originals, [&](const auto& pair) {
        return pair.second == each.result || overlap(flat, function, pair.first, each.result.bits);
      });
      if (each.op == Op::canonical && is_stack_scalar(flat, function, each.operands[0]) &&
          each.operands[0] != each.result)
        originals[each.result.bits] = each.operands[0];
    }
  }
}

}  // namespace gfc::ir
