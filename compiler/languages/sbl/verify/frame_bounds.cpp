#include "languages/sbl/verify/frame_bounds.h"

#include <algorithm>
#include <utility>

#include "ir/lower/lifetimes.h"
#include "languages/sbl/verify/event_uses.h"

namespace gfc::sbl {

std::vector<ir::Frame> frame_bounds(const ir::Module& module, const ir::CallGraph& graph, std::uint32_t stand_in_size) {
  constexpr std::uint64_t word = 4, branch_header = ir::Frame::timer_offset + word;
  std::vector<ir::Frame> frames(module.functions.size());
  for (const ir::FunctionId id : graph.callees_first) {
    std::uint64_t size = 0;
    bool has_wait = false;
    for_each_instruction(module.functions[id], [&](const ir::Instruction& instruction) {
      if (instruction.op == ir::Op::call) size += frames[instruction.target].size;
      if (is_polled(module, instruction)) size += sizeof(sbl_call) + stand_in_size;
      if (is_fork(instruction.op)) size += branch_header * instruction.successors.size();
      has_wait = has_wait || instruction.op == ir::Op::wait;
    });
    if (size == 0 && !has_wait) continue;
    for (const ir::Local& local : module.functions[id].locals)
      size += (module.types[local.type].size + word - 1) / word * word;
    frames[id].size = static_cast<std::uint32_t>(std::min<std::uint64_t>(word + size, UINT32_MAX));
  }
  return frames;
}

void cut_down(const ir::Module& module, ir::Function& function) {
  const ir::Lifetimes lifetimes(module, function);
  ir::Block kept;
  for (const ir::Instruction* send : sends_to_others(module, function))
    kept.push_back({.op = send->op, .target = send->target, .span = send->span});
  std::vector<std::uint32_t> pauses;
  bool has_wait = false;
  for (ir::BlockId block = 0; block < function.blocks.size(); ++block) {
    for (std::size_t i = 0; i < function.blocks[block].size(); ++i) {
      ir::Instruction& each = function.blocks[block][i];
      const bool is_wait = each.op == ir::Op::wait;
      if (!is_wait && each.op != ir::Op::call && !is_polled(module, each) && !is_fork(each.op)) continue;
      pauses.push_back(lifetimes.moment_of(block, i));
      if (is_wait && std::exchange(has_wait, true)) continue;
      kept.push_back({.op = each.op, .target = each.target, .span = each.span});
      if (is_fork(each.op)) kept.back().successors = std::move(each.successors);
    }
  }
  function.blocks = std::vector<ir::Block>();
  if (!kept.empty()) function.blocks.push_back(std::move(kept));

  std::vector<ir::Local> locals;
  for (ir::LocalId id = 0; id < function.locals.size(); ++id) {
    ir::Local& local = function.locals[id];
    const auto pause = std::ranges::upper_bound(pauses, lifetimes.locals[id].first);
    const bool may_be_in_frame =
        id < function.parameter_count || (pause != pauses.end() && *pause < lifetimes.locals[id].last);
    if (may_be_in_frame || is_on_stack(module, local)) locals.push_back(std::move(local));
  }
  function.locals = std::move(locals);
}

}  // namespace gfc::sbl
