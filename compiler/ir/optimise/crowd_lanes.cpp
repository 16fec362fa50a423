// Cuts a tick down to what vector code can do.

#include <utility>

#include <gfc/detail/crowd_code.h>

#include "ir/optimise/crowd.h"
#include "ir/optimise/passes.h"
#include "ir/pieces/piece.h"

namespace gfc::ir {
namespace {

/// In instructions. Vector code runs every path that any of its monsters takes, so a long tick gains nothing from it.
constexpr std::size_t longest_tick = 600;
/// In bytes.
constexpr std::uint32_t largest_copy = 64;
/// An index that is not constant is compared with each that it could be.
constexpr std::size_t most_alternatives = 16, most_bytes_selected = 128;

void inline_what_fits(Module& flat, Function& tick) {
  for (bool has_inlined = true; std::exchange(has_inlined, false);) {
    std::size_t size = size_of(tick);
    inline_calls(flat, tick, [&](FunctionId callee) {
      const bool fits = size + size_of(flat.functions[callee]) <= longest_tick;
      size += fits ? size_of(flat.functions[callee]) : 0;
      has_inlined |= fits;
      return fits;
    });
    if (has_inlined) improve(flat, tick);
  }
}

bool fits_lanes(const Module& flat, const Function& tick, const Instruction& instruction) {
  if (instruction.op == Op::call || is_field(flat, tick, instruction.result, builtin::trap)) return false;
  if (is_table_of_numbers(flat, instruction.place.root)) return false;
  std::size_t alternatives = 1;
  Type type = instruction.place.root.type;
  for (const Operand& index : instruction.place.path) {
    if (!index.is_constant())
      alternatives = std::min(alternatives * flat.types.part_count(type), most_alternatives + 1);
    type = flat.types.part_type(type, index.bits);
  }
  const Type moved = instruction.op == Op::store ? instruction.operands[0].type : instruction.result.type;
  return alternatives <= most_alternatives && alternatives * flat.types[moved].size <= most_bytes_selected &&
         flat.types[moved].size <= largest_copy;
}

}  // namespace

std::optional<Function> write_tick_in_lanes(Module& optimised, const Monster& monster) {
  if (monster.size > runtime::sbl::largest_in_columns || size_of(optimised.functions[monster.tick]) > longest_tick)
    return std::nullopt;
  Function tick = optimised.functions[monster.tick];
  inline_what_fits(optimised, tick);
  std::vector<bool> is_left_out(tick.blocks.size());
  for (std::size_t id = tick.blocks.size(); id-- > 0;) {
    Block& block = tick.blocks[id];
    const std::vector<BlockId>& successors = block.back().successors;
    is_left_out[id] =
        !std::ranges::all_of(block, [&](const Instruction& each) { return fits_lanes(optimised, tick, each); }) ||
        (!successors.empty() && std::ranges::all_of(successors, [&](BlockId next) { return is_left_out[next]; }));
    if (is_left_out[id]) block = {{Op::return_}};
    if (block.back().op == Op::return_) block.back().operands = {Operand::integer(is_left_out[id] ? 1 : 0)};
  }
  if (is_left_out[0]) return std::nullopt;
  improve(optimised, tick);
  return tick;
}

}  // namespace gfc::ir
