#include "ir/optimise/optimise.h"

#include "ir/call_graph.h"
#include "ir/lower/outcome.h"
#include "ir/optimise/passes.h"
#include "ir/reach.h"
#include "ir/verify.h"

namespace gfc::ir {
namespace {

/// All in instructions. They keep the time linear in the size of the source.
constexpr std::size_t always_worth_inlining = 40;
constexpr std::size_t copying_budget = 240;
constexpr std::size_t work_budget = 1'800;
constexpr std::size_t largest_improved = 8'000;
/// In bytes. Each copy of a function takes its own stack.
constexpr std::size_t largest_inlined_local = 64;
constexpr int most_rounds = 4;

bool has_large_local(const Module& flat, const Function& function) {
  return std::ranges::any_of(function.locals, [&](const Local& local) {
    return local.storage == Local::Storage::stack && flat.types[local.type].size > largest_inlined_local;
  });
}

}  // namespace

void improve(const Module& flat, Function& function) {
  name_scalars(flat, function);
  order_blocks(function);
  for (int round = 0; round < most_rounds && size_of(function) <= largest_improved; ++round) {
    const std::size_t blocks = function.blocks.size();
    propagate(flat, function);
    order_blocks(function);
    remove_dead_code(flat, function);
    // What one sweep drops may have been all that read a value in another block.
    if (function.blocks.size() == blocks) {
      remove_dead_code(flat, function);
      break;
    }
  }
  bypass_canonical_nans(flat, function);
}

namespace {

/// For the functions that `is_wanted`, which must include all that they call, but for imports.
void inline_and_improve(Module& flat, const std::vector<bool>& is_wanted, const std::vector<Linkage>& linkage) {
  const CallGraph graph(flat);
  const std::size_t count = flat.functions.size();
  std::vector<std::size_t> callers(count);
  for (FunctionId id = 0; id < count; ++id) {
    for (const Instruction* call : graph.calls[id]) callers[call->target] += is_wanted[id] ? 1 : 0;
  }
  // A function's `work` counts its size again for each level at which it has been improved.
  std::vector<std::size_t> size(count), work(count);
  std::vector<bool> is_worth_inlining(count);
  for (const FunctionId id : graph.callees_first) {
    if (!is_wanted[id]) continue;
    Function& function = flat.functions[id];
    const std::size_t own_size = size_of(function);
    inline_calls(flat, function, [&](FunctionId callee) {
      const std::size_t cost = size[callee] <= always_worth_inlining ? size[callee] : work[callee];
      const bool fits = is_worth_inlining[callee] && own_size + work[id] + cost <= work_budget;
      work[id] += fits ? cost : 0;
      return fits;
    });
    improve(flat, function);
    size[id] = size_of(function);
    work[id] += size[id];
    is_worth_inlining[id] = linkage[id] == Linkage::own && !has_large_local(flat, function) &&
                            (size[id] <= always_worth_inlining || size[id] * (callers[id] - 1) <= copying_budget);
  }
}

}  // namespace

void normalise(const Module& flat, Function& function) {
  name_scalars(flat, function);
  order_blocks(function);
}

Module optimised(Module flat) {
  const bool keeps_locals = flat.probing == Probing::editable;
  const std::size_t count = flat.functions.size();
  const std::vector<bool> was_used = used_functions(flat);
  for (FunctionId id = 0; keeps_locals && id < count; ++id) {
    if (was_used[id]) normalise(flat, flat.functions[id]);
  }
  if (!keeps_locals) inline_and_improve(flat, was_used, std::vector(count, Linkage::own));
  const std::vector<bool> is_used = used_functions(flat);
  for (FunctionId id = 0; id < count; ++id) {
    if (!is_used[id]) flat.functions[id].blocks = {{{Op::return_, {}, {Operand::integer(outcome::finished)}}}};
  }
  require_valid(flat);
  return flat;
}

void optimise_piece(Module& piece, const std::vector<Linkage>& linkage) {
  std::vector<bool> is_compiled = used_functions(piece, linkage);
  for (FunctionId id = 0; id < linkage.size(); ++id) {
    if (linkage[id] == Linkage::imported) is_compiled[id] = false;
    if (!is_compiled[id]) normalise(piece, piece.functions[id]);
  }
  inline_and_improve(piece, is_compiled, linkage);
  require_valid(piece);
}

}  // namespace gfc::ir
