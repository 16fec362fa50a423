#include "sbl/frame_bounds.h"

#include <algorithm>
#include <utility>

#include "ir/lifetimes.h"

namespace gfc::sbl {

std::vector<ir::Frame> frame_bounds(const ir::Module& module, const ir::CallGraph& graph) {
  constexpr std::uint64_t word = 4, branch_header = ir::Frame::timer_offset + word;
  std::vector<ir::Frame> frames(module.functions.size());
  for (const ir::FunctionId id : graph.callees_first) {
    std::uint64_t size = 0;
    bool has_wait = false;
    for_each_instruction(module.functions[id], [&](const ir::Instruction& instruction) {
      if (instruction.op == ir::Op::call) size += frames[instruction.target].size;
      if (is_polled(module, instruction)) size += sizeof(sbl_call);
      if (is_fork(instruction.op)) size += branch_header * instruction.successors.size();
      has_wait = has_wait || instruction.op == ir::Op::wait;
    });
    if (size == 0 && !has_wait) continue;
    for (const ir::Local& local : module.functions[id].locals) size += module.types[local.type].size + word - 1;
    frames[id].size = static_cast<std::uint32_t>(std::min<std::uint64_t>(word + size, UINT32_MAX));
  }
  return frames;
}

void cut_down(ir::Function& function) {
  ir::Block kept;
  bool has_wait = false;
  for_each_instruction(function, [&](ir::Instruction& instruction) {
    const ir::Op op = instruction.op;
    if (op == ir::Op::call || op == ir::Op::call_extern || is_fork(op) ||
        (op == ir::Op::wait && !std::exchange(has_wait, true)))
      kept.push_back(std::move(instruction));
  });
  function.blocks = std::vector<ir::Block>();
  if (!kept.empty()) function.blocks.push_back(std::move(kept));
  function.locals.shrink_to_fit();
}

}  // namespace gfc::sbl
