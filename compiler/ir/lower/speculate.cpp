#include <algorithm>
#include <map>
#include <span>

#include "ir/lower/passes.h"

namespace gfc::ir {
namespace {

constexpr std::size_t most_instructions = 8;

std::span<const Instruction> condition_of(const Function& guard) {
  return std::span(guard.blocks.front()).first(guard.blocks.front().size() - 1);
}

}  // namespace

bool can_speculate(const Module& module, const Function& guard) {
  if (module.probing != Probing::none) return false;
  const Instruction& branch = guard.blocks.front().back();
  if (branch.op != Op::branch || guard.blocks[branch.successors.back()].front().op != Op::return_) return false;
  const auto is_harmless = [&](const Instruction& instruction) {
    return (is_pure(instruction.op) || instruction.op == Op::load) && !module.needs_range_check(instruction) &&
           !module.types.is_aggregate(instruction.result.type);
  };
  return condition_of(guard).size() <= most_instructions && std::ranges::all_of(condition_of(guard), is_harmless);
}

Operand speculate(Builder& out, const Function& guard) {
  std::map<LocalId, Operand> copies;
  const auto rename = [&](Operand& operand) {
    if (!operand.is_local()) return;
    const auto [copy, is_new] = copies.try_emplace(operand.bits);
    if (is_new) copy->second = out.local({operand.type});
    operand = copy->second;
  };
  for (Instruction instruction : condition_of(guard)) {
    for_each_operand(instruction, rename);
    out.emit(std::move(instruction));
  }
  Operand condition = guard.blocks.front().back().operands.front();
  rename(condition);
  return condition;
}

}  // namespace gfc::ir
