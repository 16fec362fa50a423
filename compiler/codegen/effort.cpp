#include "codegen/effort.h"

#include <algorithm>

#include "ir/call_graph.h"

namespace gfc::codegen {
namespace {

/// All in flat instructions.
constexpr std::size_t always_worth_inlining = 16;
constexpr std::size_t inlining_budget = 2'000;
constexpr std::size_t largest_optimised = 5'000;
constexpr std::size_t largest_allocated_well = 12'000;

std::size_t size_of(const ir::Function& function) {
  std::size_t size = 0;
  for (const ir::Block& block : function.blocks) size += block.size();
  return size;
}

}  // namespace

std::vector<Effort> choose_efforts(const ir::Module& flat) {
  const ir::CallGraph graph(flat);
  std::vector<std::size_t> callers(flat.functions.size());
  for (const auto& calls : graph.calls) {
    for (const ir::Instruction* call : calls) ++callers[call->target];
  }
  std::vector<Effort> efforts(flat.functions.size(), Effort::full);
  // With what it takes in, and with that counted again for each level at which it has been optimised.
  std::vector<std::size_t> size(flat.functions.size()), work(flat.functions.size());
  for (const ir::FunctionId id : graph.callees_first) {
    size[id] = size_of(flat.functions[id]);
    if (size[id] > largest_optimised) {
      efforts[id] = Effort::none;
      continue;
    }
    for (const ir::Instruction* call : graph.calls[id]) {
      const ir::FunctionId callee = call->target;
      const bool fits = work[callee] * callers[callee] <= inlining_budget && size[id] <= 2 * inlining_budget;
      if (!fits && size[callee] > always_worth_inlining && efforts[callee] == Effort::full)
        efforts[callee] = Effort::not_inlined;
      if (efforts[callee] != Effort::full) continue;
      size[id] += size[callee];
      work[id] += work[callee];
    }
    work[id] += size[id];
  }
  return efforts;
}

bool has_huge_function(const ir::Module& flat) {
  return std::ranges::any_of(flat.functions,
                             [](const ir::Function& each) { return size_of(each) > largest_allocated_well; });
}

}  // namespace gfc::codegen
