#pragma once

#include "ir/module.h"

namespace gfc::ir {

/// Whether an instruction of a flat module that is not optimised writes an index into `traps` to the monster. The first
/// site is left out: its 0 cannot be told from the one that clears the field, and never has to change.
inline bool stores_trap_site(const Instruction& instruction) {
  const Operand& root = instruction.place.root;
  return instruction.op == Op::store && root.kind == Operand::Kind::field && root.bits == builtin::trap &&
         instruction.operands[0].is_constant() && instruction.operands[0].bits != 0;
}

/// Has the code name the first of the sites that have the same reason and place. An heir's copy of a function then
/// equals its parent's. The sites all stay, since saved monsters may name any.
void use_first_of_equal_trap_sites(Module& flat);

}  // namespace gfc::ir
