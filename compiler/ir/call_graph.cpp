#include "ir/call_graph.h"

#include <algorithm>

namespace gfc::ir {

CallGraph::CallGraph(const Module& module) : calls(module.functions.size()) {
  for (FunctionId id = 0; id < calls.size(); ++id) {
    for (const Block& block : module.functions[id].blocks) {
      for (const Instruction& instruction : block) {
        if (instruction.op == Op::call) calls[id].push_back(&instruction);
      }
    }
  }

  // Depth first, with a stack of our own, since a chain of calls can be as long as the source.
  struct Visit {
    FunctionId function;
    std::size_t calls_followed = 0;
  };
  constexpr std::size_t unseen = SIZE_MAX, finished = SIZE_MAX - 1;
  std::vector<std::size_t> height(calls.size(), unseen);
  std::vector<Visit> stack;
  // The functions below this height of the stack are in, or lead to, a cycle that has been noted.
  std::size_t noted_height = 0;
  const auto enter = [&](FunctionId id) {
    if (height[id] != unseen) return;
    height[id] = stack.size();
    stack.push_back({id});
  };
  for (FunctionId root = 0; root < calls.size(); ++root) {
    for (enter(root); !stack.empty();) {
      Visit& top = stack.back();
      if (top.calls_followed == calls[top.function].size()) {
        height[top.function] = finished;
        callees_first.push_back(top.function);
        stack.pop_back();
        noted_height = std::min(noted_height, stack.size());
        continue;
      }
      const FunctionId callee = calls[top.function][top.calls_followed++]->target;
      if (height[callee] < stack.size() && height[callee] >= noted_height) {
        auto& cycle = cycles.emplace_back();
        for (std::size_t i = height[callee]; i < stack.size(); ++i) {
          cycle.push_back(calls[stack[i].function][stack[i].calls_followed - 1]);
        }
        noted_height = stack.size();
      }
      enter(callee);
    }
  }
}

}  // namespace gfc::ir
