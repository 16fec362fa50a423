#include "ir/optimise/facts.h"

#include <utility>

#include "ir/evaluate.h"
#include "ir/optimise/passes.h"

namespace gfc::ir {
namespace {

constexpr std::size_t most_facts = 48;

}  // namespace

const Facts::Fact* Facts::find(const Operand& operand) const {
  const auto found = std::ranges::find(facts_, operand, &Fact::subject);
  return found != facts_.end() ? &*found : nullptr;
}

Range Facts::range_of(const Operand& operand) const {
  if (operand.is_constant()) return Range::only(operand.as_integer());
  const Fact* fact = find(operand);
  return fact != nullptr ? fact->range : Range::of(operand.type);
}

Range Facts::range_of(const Instruction& pure) const {
  const auto& operands = pure.operands;
  if (std::ranges::all_of(operands, &Operand::is_constant)) {
    if (const auto bits = evaluate(pure.op, operands)) return Range::only(static_cast<std::int32_t>(*bits));
  }
  const Range range = operands.back().type == Type::real ? Range()
                      : pure.op == Op::select ? range_of(operands[1]).joined(range_of(operands[2]))
                                              : ir::range_of(pure.op, range_of(operands[0]), range_of(operands.back()));
  return range == Range() ? Range::of(pure.result.type) : range;
}

void Facts::substitute(Instruction& instruction) const {
  const auto replace = [&](Operand& operand) {
    const Fact* fact = operand.is_local() ? find(operand) : nullptr;
    if (fact == nullptr) return;
    if (fact->range.is_constant()) {
      operand = Operand::constant(operand.type, static_cast<std::uint32_t>(fact->range.low));
    } else if (fact->original.is_local()) {
      operand = fact->original;
    }
  };
  for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
    if (!is_by_reference(*flat_, instruction, i)) replace(instruction.operands[i]);
  }
  for (Operand& index : instruction.place.path) replace(index);
}

bool Facts::apply(Instruction& instruction) {
  substitute(instruction);
  const Operand result = instruction.result;
  if (!is_pure(instruction.op) || flat_->types.is_aggregate(result.type)) {
    forget_what_changes(instruction);
    return true;
  }
  if (instruction.op == Op::select && instruction.operands[0].is_constant())
    instruction =
        in_place_of(instruction, {Op::copy, result, {instruction.operands[instruction.operands[0].bits != 0 ? 1 : 2]}});
  const Range range = range_of(instruction);
  if (range.is_constant()) {
    if (range_of(result) == range) return false;
    instruction = in_place_of(
        instruction, {Op::copy, result, {Operand::constant(result.type, static_cast<std::uint32_t>(range.low))}});
  }
  const Operand source = instruction.op == Op::copy ? instruction.operands[0] : Operand();
  if (source == result) return false;
  forget_what_changes(instruction);
  const bool is_copy = source.is_local() && source.type == result.type && is_stack_scalar(*flat_, *function_, result);
  learn({result, range, is_copy ? source : Operand()});
  return true;
}

void Facts::forget_what_changes(const Instruction& instruction) {
  if (is_terminator(instruction.op)) return;
  const Operand& written = instruction.op == Op::store ? instruction.place.root : instruction.result;
  const bool calls = instruction.op > Op::store || instruction.place.owner.type != Type::none;
  const auto changes = [&](const Operand& operand) {
    if (!operand.is_local()) return false;
    if (written.is_local() && overlap(*flat_, *function_, written.bits, operand.bits)) return true;
    if (!calls) return false;
    // The host only reads the sleep timer.
    const Local& local = function_->locals[operand.bits];
    if (is_for_host(instruction.op) && local.storage == Local::Storage::monster &&
        local.offset == flat_->fields[builtin::sleep].offset)
      return false;
    for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
      if (instruction.operands[i] == operand && is_by_reference(*flat_, instruction, i)) return true;
    }
    return !is_stack_scalar(*flat_, *function_, operand);
  };
  std::erase_if(facts_, [&](const Fact& fact) { return changes(fact.subject); });
  for (Fact& fact : facts_) fact.original = changes(fact.original) ? Operand() : fact.original;
}

void Facts::learn(const Fact& fact) {
  if (fact.range == Range::of(fact.subject.type) && !fact.original.is_local()) return;
  if (facts_.size() == most_facts) facts_.erase(facts_.begin());
  facts_.push_back(fact);
}

void Facts::narrow_to(const Operand& operand, Range range) {
  if (!operand.is_local() || range.low > range.high) return;
  if (find(operand) == nullptr) learn({operand, range});
  for (Fact& fact : facts_) {
    const Range both{std::max(fact.range.low, range.low), std::min(fact.range.high, range.high)};
    if ((fact.subject == operand || fact.original == operand) && both.low <= both.high) fact.range = both;
  }
}

std::optional<BlockId> Facts::decide(const Instruction& terminator) const {
  if (terminator.op == Op::jump) return terminator.successors[0];
  const Range range = range_of(terminator.operands[0]);
  if (terminator.op == Op::return_ || !range.is_constant()) return std::nullopt;
  if (terminator.op == Op::branch) return terminator.successors[range.low != 0 ? 0 : 1];
  for (std::size_t i = 1; i < terminator.operands.size(); ++i) {
    if (terminator.operands[i].as_integer() == range.low) return terminator.successors[i];
  }
  return terminator.successors[0];
}

void Facts::follow(const Block& block, std::size_t index) {
  const Instruction& terminator = block.back();
  if (terminator.op == Op::switch_ && index != 0)
    narrow_to(terminator.operands[0], range_of(terminator.operands[index]));
  if (terminator.op != Op::branch) return;
  const Operand& condition = terminator.operands[0];
  narrow_to(condition, Range::only(index == 0 ? 1 : 0));
  const Instruction& before = block[block.size() > 1 ? block.size() - 2 : 0];
  if (before.result != condition || !is_comparison(before.op) || !flat_->types.is_word(before.operands[0].type) ||
      !is_stack_scalar(*flat_, *function_, condition))
    return;
  Range first = range_of(before.operands[0]), second = range_of(before.operands[1]);
  narrow(before.op, index == 0, first, second);
  narrow_to(before.operands[0], first);
  narrow_to(before.operands[1], second);
}

void Facts::keep_only(const std::vector<LocalId>& live) {
  std::erase_if(facts_, [&](const Fact& fact) {
    return is_stack_scalar(*flat_, *function_, fact.subject) && !std::ranges::binary_search(live, fact.subject.bits);
  });
}

void Facts::join(const Facts& other) {
  for (const Fact& ours : std::exchange(facts_, {})) {
    if (const Fact* theirs = other.find(ours.subject)) {
      learn({ours.subject, ours.range.joined(theirs->range),
             ours.original == theirs->original ? ours.original : Operand()});
    }
  }
}

}  // namespace gfc::ir
