#include "ir/schema/index_uses.h"

#include <algorithm>
#include <ranges>

namespace gfc::ir {
namespace {

/// A remainder, a mask or a clamp brings any value into range, so what goes into one of those is no index.
bool passes_range_on(Op op) { return (op >= Op::add && op <= Op::divide) || op == Op::negate || op == Op::copy; }

void add_index_uses(const Module& module, const Instruction& instruction, const IndexUses& all,
                    std::vector<IndexUse>& uses) {
  const auto add = [&](Operand operand, IndexUse more) {
    if (!operand.is_local() || operand.type != Type::integer || more.shortest == runtime::sbl::absent) return;
    IndexUse& use = uses[operand.bits];
    use = use.shortest == runtime::sbl::absent
              ? more
              : IndexUse{std::min(use.shortest, more.shortest), std::max(use.longest, more.longest)};
  };
  const auto use_of = [&](Operand operand) { return operand.is_local() ? uses[operand.bits] : IndexUse(); };
  const Place& place = instruction.place;
  Type array = place.root.type;
  for (const Operand index : place.path) {
    add(index, {module.types[array].length, module.types[array].length});
    array = module.types[array].element;
  }
  if (instruction.op == Op::load) add(place.root, use_of(instruction.result));
  if (instruction.op == Op::store) add(instruction.operands[0], use_of(place.root));
  for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
    if (instruction.op == Op::call) add(instruction.operands[i], all[instruction.target][i]);
    if (passes_range_on(instruction.op)) add(instruction.operands[i], use_of(instruction.result));
  }
}

}  // namespace

IndexUses index_uses(const Module& module, const CallGraph& graph) {
  IndexUses all(module.functions.size());
  for (const FunctionId id : graph.callees_first) {
    const Function& function = module.functions[id];
    all[id].resize(function.locals.size());
    for (const Block& block : std::views::reverse(function.blocks)) {
      for (const Instruction& instruction : std::views::reverse(block))
        add_index_uses(module, instruction, all, all[id]);
    }
  }
  return all;
}

}  // namespace gfc::ir
