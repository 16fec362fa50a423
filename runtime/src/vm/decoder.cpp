// Covers a routine's drafts with the cheapest patterns that fit them.

#include "decoder.h"

#include <algorithm>
#include <utility>

#include "steps.h"

namespace gfc::runtime::bytecode {
namespace {

/// An operand that is among the Results, with the index of the draft that put it there.
struct Forwarding {
  Source source = Source::slot;
  std::uint32_t producer = absent;
};

/// Roughly, in cycles.
std::uint32_t cost_of(std::span<const Part> pattern) {
  constexpr std::uint32_t going_on = 6, finding_a_slot = 2;
  std::uint32_t cost = going_on;
  for (const Part part : pattern) {
    for (const Source source : {part.source(0), part.source(1)})
      cost += source == Source::slot ? finding_a_slot : source < Source::last ? 1 : 0;
    cost += part.store() == Store::slot ? finding_a_slot : part.store() == Store::beside ? 1 : 0;
  }
  return cost;
}

class Decoder {
 public:
  Decoder(std::vector<Draft> drafts, const StackReads& reads)
      : reads_(reads), drafts_(std::move(drafts)), forwardings_(drafts_.size()), costs_(drafts_.size()) {}

  std::vector<Step> decode() {
    for (std::uint32_t i = 0; i < drafts_.size(); ++i) follow_results(i);
    std::vector<Step> steps(drafts_.size());
    for (auto i = static_cast<std::uint32_t>(drafts_.size()); i-- > 0;) {
      const Draft& draft = drafts_[i];
      Step& step = steps[i] = draft.step;
      step.run = cheapest_function(i);
      if (draft.target != absent) step.target = &steps[draft.target];
      if (draft.otherwise != absent) step.otherwise = &steps[draft.otherwise];
    }
    return steps;
  }

 private:
  Forwarding forwarding_of(Op op, Slot operand) const {
    const auto holds = [&](std::uint32_t producer) {
      return producer != absent && drafts_[producer].step.slots[0] == operand &&
             has_bool_result(drafts_[producer].op) == has_bool_operand(op);
    };
    const auto [word_result, last_real, earlier_real] = producers_;
    const std::uint32_t last = has_real_operand(op) ? last_real : word_result;
    if (holds(last)) return {Source::last, last};
    return has_real_operand(op) && holds(earlier_real) ? Forwarding{Source::earlier, earlier_real} : Forwarding{};
  }

  /// Finds which of the draft's operands are among the Results, and what those are after it.
  void follow_results(std::uint32_t index) {
    Draft& draft = drafts_[index];
    Step& step = draft.step;
    if (draft.is_target) producers_.fill(absent);
    auto& [first, second] = forwardings_[index];
    if (operand_count(draft.op) > 0) first = forwarding_of(draft.op, step.slots[1]);
    if (operand_count(draft.op) > 1) second = forwarding_of(draft.op, step.slots[2]);
    if (is_commutative(draft.op) && second.source > first.source) {
      std::swap(first, second);
      std::swap(step.slots[1], step.slots[2]);
      std::swap(step.numbers[0], step.numbers[1]);
    }
    const bool keeps_results = has_result(draft.op) || draft.op == made::set;
    for (std::uint32_t& producer : producers_) {
      if (producer != absent && (!keeps_results || may_overlap(drafts_[producer].step.slots[0], step.slots[0])))
        producer = absent;
    }
    if (!has_result(draft.op)) return;
    auto& [word_result, last_real, earlier_real] = producers_;
    has_real_result(draft.op) ? earlier_real = std::exchange(last_real, index) : word_result = index;
  }

  bool is_beside(std::uint32_t index, std::size_t position) const {
    const Slot before = drafts_[index - 1].step.slots[position];
    return drafts_[index].step.slots[position] == Slot{before.base, before.offset + std::uint32_t{sizeof(float)}};
  }

  bool can_take(Source source, std::uint32_t index, std::size_t operand) const {
    const Draft& draft = drafts_[index];
    const Slot slot = draft.step.slots[1 + operand];
    if (source == Source::number) return slot.base == Slot::constants;
    if (draft.is_negated && operand == 1) return false;
    if (source == Source::own) return slot == draft.step.slots[0];
    if (source == Source::same) return slot == drafts_[index - 1].step.slots[1 + operand];
    if (source == Source::beside) return is_beside(index, 1 + operand);
    return source == Source::slot || source == forwardings_[index][operand].source;
  }

  /// If the pattern fits from that draft on, this gives the one that follows it, which means nothing if it leaves.
  std::optional<std::uint32_t> end_of(std::span<const Part> pattern, std::uint32_t index) const {
    std::array<std::uint32_t, longest_pattern> unstored{};
    std::size_t unstored_count = 0;
    // Of the results that are not stored. It may leave none for any other instruction.
    std::uint64_t reads_left = 0;
    for (const Part part : pattern) {
      const Draft& draft = drafts_[index];
      if (draft.op != part.op()) return std::nullopt;
      for (std::size_t operand = 0; operand < operand_count(draft.op); ++operand) {
        if (!can_take(part.source(operand), index, operand)) return std::nullopt;
        if (part.source(operand) >= Source::last)
          reads_left -=
              std::count(unstored.begin(), unstored.begin() + unstored_count, forwardings_[index][operand].producer);
      }
      if (part.store() == Store::beside && !is_beside(index, 0)) return std::nullopt;
      if (part.store() == Store::none) {
        unstored[unstored_count++] = index;
        reads_left += reads_.count(draft.step.slots[0]);
      }
      index = is_fork(draft.op) ? draft.otherwise : index + 1;
    }
    return reads_left == 0 ? std::optional(index) : std::nullopt;
  }

  /// Once the later drafts have theirs.
  Step::Run cheapest_function(std::uint32_t index) {
    const Op op = drafts_[index].op;
    std::optional<std::size_t> cheapest;
    const std::size_t beyond = first_pattern(Op{static_cast<std::uint32_t>(op) + 1});
    for (std::size_t number = first_pattern(op); number < beyond; ++number) {
      const std::span<const Part> pattern = parts_of_pattern(number);
      const std::optional<std::uint32_t> end = end_of(pattern, index);
      if (!end) continue;
      const Op last = pattern.back().op();
      const std::uint32_t cost = cost_of(pattern) + (leaves(last) && !is_fork(last) ? 0 : costs_[*end]);
      if (cheapest && cost >= costs_[index]) continue;
      cheapest = number;
      costs_[index] = cost;
    }
    return cheapest ? function_of_pattern(*cheapest) : function_for(*drafts_[index].step.instruction);
  }

  const StackReads& reads_;
  std::vector<Draft> drafts_;
  std::vector<std::array<Forwarding, 2>> forwardings_;
  /// The draft that has made each of the Results, or `absent` if its slot may have changed since.
  std::array<std::uint32_t, 3> producers_{absent, absent, absent};
  /// From each draft until the code next leaves its likelier path.
  std::vector<std::uint32_t> costs_;
};

}  // namespace

std::vector<Step> steps_for(std::vector<Draft> drafts, const StackReads& reads) {
  return Decoder(std::move(drafts), reads).decode();
}

}  // namespace gfc::runtime::bytecode
