// Cuts a step down to what vector code can do.

#include <utility>

#include "ir/optimise/crowd.h"
#include "ir/optimise/passes.h"
#include "ir/pieces/piece.h"

namespace gfc::ir {
namespace {

/// In instructions. Vector code runs every path that any of its monsters takes, so a long step gains nothing from it.
constexpr std::size_t longest_step = 1'200;
/// In bytes.
constexpr std::uint32_t largest_monster = 512, largest_copy = 64;
/// An index that is not constant is compared with each that it could be.
constexpr std::size_t most_alternatives = 16;

void inline_what_fits(Module& flat, Function& step) {
  for (bool has_inlined = true; std::exchange(has_inlined, false);) {
    std::size_t size = size_of(step);
    inline_calls(flat, step, [&](FunctionId callee) {
      const bool fits = size + size_of(flat.functions[callee]) <= longest_step;
      size += fits ? size_of(flat.functions[callee]) : 0;
      has_inlined |= fits;
      return fits;
    });
    if (has_inlined) improve(flat, step);
  }
}

bool fits_lanes(const Module& flat, const Function& step, const Instruction& instruction) {
  if (instruction.op == Op::call || is_field(flat, step, instruction.result, builtin::trap)) return false;
  if (is_table_of_numbers(flat, instruction.place.root)) return false;
  std::size_t alternatives = 1;
  Type type = instruction.place.root.type;
  for (const Operand& index : instruction.place.path) {
    if (!index.is_constant())
      alternatives = std::min(alternatives * flat.types.part_count(type), most_alternatives + 1);
    type = flat.types.part_type(type, index.bits);
  }
  const Type moved = instruction.op == Op::store ? instruction.operands[0].type : instruction.result.type;
  return alternatives <= most_alternatives && alternatives * flat.types[moved].size <= 2 * largest_copy &&
         flat.types[moved].size <= largest_copy;
}

}  // namespace

std::optional<Function> write_step_in_lanes(Module& optimised, const Monster& monster, Function step) {
  if (monster.size > largest_monster || size_of(optimised.functions[monster.tick]) > longest_step) return std::nullopt;
  inline_what_fits(optimised, step);

  const Operand left_out = Operand::integer(CrowdPlan::left_out);
  const Operand status =
      step.add_local({Type::integer, "", Local::Storage::monster, optimised.fields[builtin::status].offset});
  const Operand is_trapped = step.add_local({Type::boolean}), result = step.add_local({Type::integer});
  std::vector<bool> is_left_out(step.blocks.size());
  for (std::size_t id = step.blocks.size(); id-- > 0;) {
    Block& block = step.blocks[id];
    const Instruction last = block.back();
    is_left_out[id] =
        !std::ranges::all_of(block, [&](const Instruction& each) { return fits_lanes(optimised, step, each); }) ||
        (last.op != Op::return_ &&
         std::ranges::all_of(last.successors, [&](BlockId next) { return is_left_out[next]; }));
    if (is_left_out[id]) {
      block = {{Op::return_, {}, {left_out}}};
    } else if (last.op == Op::return_) {
      block.back() = {Op::equal, is_trapped, {status, Operand::integer(SBL_TRAPPED)}};
      block.push_back({Op::select, result, {is_trapped, left_out, last.operands[0]}});
      block.push_back({Op::return_, {}, {result}});
    }
  }
  if (is_left_out[0]) return std::nullopt;
  improve(optimised, step);
  return step;
}

}  // namespace gfc::ir
