#include "ir/schema/index_uses.h"

#include <algorithm>
#include <ranges>

namespace gfc::ir {
namespace {

/// A remainder, a mask or a clamp brings any value into range, so what goes into one of those is no index.
bool passes_range_on(Op op) { return (op >= Op::add && op <= Op::divide) || op == Op::negate || op == Op::copy; }

void add_index_uses(const Module& module, const Instruction& instruction, FunctionId function, IndexUses& uses) {
  const auto entry_of = [&](Operand operand) -> IndexUse* {
    if (operand.type != Type::integer || operand.is_constant()) return nullptr;
    return &(operand.is_local() ? uses.locals[function] : uses.fields)[operand.bits];
  };
  const auto use_of = [&](Operand operand) { return entry_of(operand) != nullptr ? *entry_of(operand) : IndexUse(); };
  const auto add = [&](Operand operand, IndexUse more) {
    IndexUse* use = entry_of(operand);
    if (use == nullptr || !more.is_index()) return;
    *use =
        use->is_index() ? IndexUse{std::min(use->shortest, more.shortest), std::max(use->longest, more.longest)} : more;
  };
  const Place& place = instruction.place;
  Type array = place.root.type;
  for (const Operand index : place.path) {
    add(index, {module.types[array].length, module.types[array].length});
    array = module.types.part_type(array, index.bits);
  }
  if (instruction.op == Op::load) add(place.root, use_of(instruction.result));
  if (instruction.op == Op::store && place.root.is_local()) add(instruction.operands[0], use_of(place.root));
  for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
    if (instruction.op == Op::call) add(instruction.operands[i], uses.locals[instruction.target][i]);
    if (passes_range_on(instruction.op)) add(instruction.operands[i], use_of(instruction.result));
  }
}

}  // namespace

IndexUses::IndexUses(const Module& module, const CallGraph& graph)
    : locals(module.functions.size()), fields(module.fields.size()) {
  for (const FunctionId id : graph.callees_first) {
    const Function& function = module.functions[id];
    locals[id].resize(function.locals.size());
    for (const Block& block : std::views::reverse(function.blocks)) {
      for (const Instruction& instruction : std::views::reverse(block)) add_index_uses(module, instruction, id, *this);
    }
  }
}

}  // namespace gfc::ir
