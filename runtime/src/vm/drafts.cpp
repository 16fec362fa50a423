// Puts a routine's instructions into fewer and more regular forms, so that a few patterns fit most code.

#include <algorithm>
#include <utility>

#include "decoder.h"

namespace gfc::runtime::bytecode {
namespace {

class DraftWriter {
 public:
  DraftWriter(const Image& image, const Routine& routine, const StackReads& reads, std::uint32_t state_count)
      : image_(image),
        code_(routine.code),
        base_count_(static_cast<std::uint32_t>(routine.base_count())),
        reads_(reads),
        state_count_(state_count),
        drafts_(code_.size()) {}

  std::vector<Draft> write() {
    std::vector<std::uint32_t> places(code_.size(), absent);
    for (const auto& [op, slots, numbers] : code_) {
      if (op == Op::jump || op == Op::branch) places[numbers.front()] = places[numbers.back()] = 0;
    }
    for (std::uint32_t i = 0; i < code_.size(); ++i) {
      Draft draft = draft_of(code_[i]);
      draft.is_target = places[i] != absent;
      if (draft.op == Op::branch && !draft.is_target) split_conjunction(draft, i, places);
      if (count_ > 0 && !draft.is_target && absorbs(draft, drafts_[count_ - 1]))
        draft.is_target = drafts_[--count_].is_target;
      tidy(draft);
      drafts_[places[i] = count_++] = draft;
    }
    drafts_.erase(drafts_.begin() + count_, drafts_.end());
    for (std::uint32_t i = count_; i-- > 0;) {
      aim(i, places);
      if (counts_up(drafts_[i]) && drafts_[i + 1].op == Op::finish) drafts_[i].op = made::count_and_finish;
      if (drafts_[i].op == Op::jump_table) simplify_table(i);
    }
    return std::move(drafts_);
  }

 private:
  static bool is_constant(Slot slot) { return slot.base == Slot::constants; }
  const std::byte* constant(Slot slot) const { return &image_.descriptors.constants[slot.offset]; }

  Draft draft_of(const Instruction& instruction) const {
    const auto& [op, slots, numbers] = instruction;
    Draft draft{op};
    Step& step = draft.step;
    step.instruction = &instruction;
    std::copy_n(slots.begin(), std::min(slots.size(), step.slots.size()), step.slots.begin());
    std::copy_n(numbers.begin(), std::min(numbers.size(), step.numbers.size()), step.numbers.begin());
    if (op == Op::jump || op == Op::branch) draft.target = numbers.front();
    if (op == Op::branch) draft.otherwise = numbers.back();
    if (op == Op::branch || op == Op::jump_table) step.slots[1] = step.slots[0];
    if (op == Op::call) {
      step.target = image_.steps[numbers[0]].data();
      step.numbers[0] = base_count_;
    }
    if (op == Op::call_extern) {
      step.plan = &image_.externs[numbers[0]];
      if (step.plan->is_plain) draft.op = made::call_plain;
    }
    if (op == Op::set_header && numbers[0] == offsetof(sbl_monster, state) && is_constant(slots[0]) &&
        sbl::peek(constant(slots[0])) < state_count_) {
      draft.op = Op::copy;
      step.slots = {Slot{Slot::self, numbers[0]}, slots[0]};
    }
    return draft;
  }

  /// Whether the draft can do the work of the one before too, whose result nothing else reads. If so, it now does.
  bool absorbs(Draft& draft, const Draft& before) const {
    const auto [result, first, second, unused] = before.step.slots;
    if (!is_computation(before.op) || reads_.count(result) != 1) return false;
    if (before.op == Op::copy && is_computation(draft.op) && !takes_bools(draft.op)) {
      for (Slot& operand : std::span(draft.step.slots).subspan(1, operand_count(draft.op))) {
        if (operand != result) continue;
        operand = first;
        return true;
      }
    }
    if (before.op == Op::divide_real && draft.op == Op::select && draft.step.slots[3] == result &&
        is_constant(draft.step.slots[2]) && sbl::peek(constant(draft.step.slots[2])) == 0) {
      draft.op = made::divide_unless;
      draft.step.slots = {draft.step.slots[0], first, second, draft.step.slots[1]};
      return true;
    }
    if (draft.op != Op::branch || draft.step.slots[1] != result) return false;
    if ((before.op == Op::equal_bool || before.op == Op::not_equal_bool) && is_constant(second)) {
      draft.step.slots[1] = first;
      if ((*constant(second) != std::byte{}) != (before.op == Op::equal_bool)) std::swap(draft.target, draft.otherwise);
      return true;
    }
    if (!compares_with_constant(before)) return false;
    make_test(draft, before.op, first, second);
    return true;
  }

  static bool compares_with_constant(const Draft& draft) {
    return draft.op >= Op::equal && draft.op <= Op::less_unsigned &&
           (is_constant(draft.step.slots[1]) || is_constant(draft.step.slots[2]));
  }

  /// Makes a branch on `a and b`, where the three drafts before it find those, into a test of `a` and a branch on `b`.
  void split_conjunction(Draft& branch, std::uint32_t index, std::vector<std::uint32_t>& places) {
    if (count_ < 3) return;
    Draft &a = drafts_[count_ - 3], &b = drafts_[count_ - 2], &both = drafts_[count_ - 1];
    const auto [result, first, second, unused] = both.step.slots;
    if (both.op != Op::and_bool || both.is_target || b.is_target || !compares_with_constant(a) || !gives_bool(b.op) ||
        result != branch.step.slots[1] || first != a.step.slots[0] || second != b.step.slots[0] ||
        reads_.count(result) != 1 || reads_.count(first) != 1 || reads_.count(second) != 1)
      return;
    // The instruction before the branch has no draft from now on, so its index can stand for `b`.
    places[a.target = index - 1] = count_ - 2;
    a.otherwise = branch.otherwise;
    make_test(a, a.op, a.step.slots[1], a.step.slots[2]);
    b.is_target = true;
    branch.step.slots[1] = second;
    --count_;
  }

  /// For a branch on a comparison, one of whose operands is a constant.
  void make_test(Draft& branch, Op comparison, Slot first, Slot second) const {
    const bool is_bound_second = is_constant(second);
    const std::uint32_t bound = sbl::peek(constant(is_bound_second ? second : first));
    const std::uint32_t least = comparison == Op::less_unsigned ? 0 : 1U << 31U, greatest = least - 1;
    // What is not less than the bound, or not equal to it, is a range that is never empty.
    const bool is_strict = comparison == Op::less || comparison == Op::less_unsigned;
    std::uint32_t low = bound, high = bound;
    if (comparison >= Op::less) is_strict == is_bound_second ? high = greatest : low = least;
    const std::uint32_t if_false = branch.otherwise;
    if (is_strict || comparison == Op::not_equal) std::swap(branch.target, branch.otherwise);

    // Patterns go on with `otherwise`. A guard's condition is seldom true, and a check that leads to a trap seldom
    // false.
    const std::uint32_t likelier = leads_to_trap(if_false) ? branch.target ^ branch.otherwise ^ if_false : if_false;
    if (high + 1 == low) {
      branch.otherwise = branch.target;
    } else if (likelier != branch.otherwise) {
      std::swap(branch.target, branch.otherwise);
      low = std::exchange(high, low - 1) + 1;
    }
    branch.op = made::test;
    branch.step.slots[1] = is_bound_second ? first : second;
    branch.step.numbers = {low, high - low};
  }

  bool leads_to_trap(std::uint32_t index) const {
    return code_[index].op == Op::set_header && code_[index].numbers[0] == offsetof(sbl_monster, trap);
  }

  /// Puts a computation's constants among its numbers, and last if their order does not matter.
  void tidy(Draft& draft) const {
    if (!is_computation(draft.op) || takes_bools(draft.op)) return;
    Step& step = draft.step;
    if (is_commutative(draft.op) && is_constant(step.slots[1])) std::swap(step.slots[1], step.slots[2]);
    for (std::size_t i = 0; i < operand_count(draft.op); ++i) {
      if (is_constant(step.slots[1 + i])) step.numbers[i] = sbl::peek(constant(step.slots[1 + i]));
    }
    if (draft.op == Op::subtract && is_constant(step.slots[2])) {
      draft.op = Op::add;
      step.numbers[1] = 0 - step.numbers[1];
      draft.is_negated = true;
    }
    if (draft.op == Op::copy && is_constant(step.slots[1])) draft.op = made::set;
  }

  /// Renumbers its targets, once the later drafts have theirs. A jump forward to a jump or to the end is cut short.
  void aim(std::uint32_t index, const std::vector<std::uint32_t>& places) {
    Draft& draft = drafts_[index];
    for (std::uint32_t* const target : {&draft.target, &draft.otherwise}) {
      if (*target == absent) continue;
      *target = places[*target];
      if (*target > index && drafts_[*target].op == Op::jump) *target = drafts_[*target].target;
    }
    if (draft.op != Op::jump) return;
    if (const Draft& end = drafts_[draft.target]; end.op == Op::finish || end.op == made::count_and_finish) {
      draft.op = end.op;
      draft.step = end.step;
    }
  }

  /// Makes a test of a table that has one target for a range of values, and another for all the rest. The guards of a
  /// state or of a group are reached in that way.
  void simplify_table(std::uint32_t index) {
    Draft& table = drafts_[index];
    const std::span<const Draft> entries(&drafts_[index + 1], table.step.numbers[1] + 1);
    const std::uint32_t outside = entries.back().target;
    std::uint32_t low = 0;
    while (low + 1 < entries.size() && entries[low].target == outside) ++low;
    std::uint32_t high = low;
    while (high + 2 < entries.size() && entries[high + 1].target == entries[low].target) ++high;
    for (const Draft& entry : entries.subspan(high + 1)) {
      if (entry.target != outside) return;
    }
    table.op = made::test;
    table.target = entries[low].target;
    table.otherwise = outside;
    table.step.numbers = {table.step.numbers[0] + low, high - low};
  }

  const Image& image_;
  const std::vector<Instruction>& code_;
  std::uint32_t base_count_;
  const StackReads& reads_;
  std::uint32_t state_count_;
  std::vector<Draft> drafts_;
  /// Of the drafts so far.
  std::uint32_t count_ = 0;
};

}  // namespace

std::vector<Draft> drafts_of(const Image& image, const Routine& routine, const StackReads& reads,
                             std::uint32_t state_count) {
  return DraftWriter(image, routine, reads, state_count).write();
}

}  // namespace gfc::runtime::bytecode
