#include "debugger/evaluation/effects.h"

#include "support/format.h"

namespace gfc::debugger {
namespace {

/// Empty if it has none. The first `inputs` locals of its function stand for variables of the stopped program.
std::string effect_of(const ir::Module& module, const ir::Function& function, const ir::Instruction& instruction,
                      std::uint32_t inputs) {
  using enum ir::Op;
  const ir::Operand root = instruction.place.root;
  switch (instruction.op) {
    case store:
      if (root.is_local()) return root.bits < inputs ? formatted("changes `{}`", function.locals[root.bits].name) : "";
      if (root.bits == ir::builtin::random) return "draws a random number";
      return formatted("changes `{}`", module.fields[root.bits].name);
    case call_extern: return formatted("calls the extern `{}`", module.externs[instruction.target].name);
    case send: return formatted("sends `{}`", module.events[instruction.target].name);
    case spawn: return "spawns a monster";
    case print: return "prints";
    case wait:
    case race:
    case together: return "waits";
    case goto_:
    case interrupt: return "changes the monster's state";
    case stop: return "stops the monster";
    default: return "";
  }
}

}  // namespace

std::optional<std::string> first_effect_in(const ir::Module& expression) {
  for (const ir::Function& function : expression.functions) {
    const bool is_called = &function != &expression.functions.front();
    for (const ir::Block& block : function.blocks) {
      for (const ir::Instruction& instruction : block) {
        const std::string effect =
            effect_of(expression, function, instruction, is_called ? 0 : function.parameter_count);
        if (!effect.empty()) return formatted("{} {}", is_called ? formatted("`{}`", function.name) : "this", effect);
      }
    }
  }
  return std::nullopt;
}

}  // namespace gfc::debugger
