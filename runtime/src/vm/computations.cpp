// The steps of arithmetic and of comparisons.

#include <gfc/detail/arithmetic.h>

#include "steps.h"

namespace gfc::runtime::bytecode {
namespace {

/// Where a computation finds an operand: in its slot, among the step's numbers, or as the result of the step before.
enum class Source { slot, number, previous };

template <Op op, Source source>
inline std::uint32_t operand(std::size_t index, const Step* step, const Base* bases, std::uint32_t previous) {
  if (source == Source::slot) return load<takes_bools(op)>(address_of(bases, step->slots[1 + index]));
  return source == Source::number ? step->numbers[index] : previous;
}

template <Op op, Source first, Source second>
inline std::uint32_t do_computation(const Step* step, const Base* bases, std::uint32_t previous) {
  const std::uint32_t a = operand<op, first>(0, step, bases, previous);
  const std::uint32_t bits = compute<op>(a, is_unary(op) ? a : operand<op, second>(1, step, bases, previous));
  store<gives_bool(op)>(address_of(bases, step->slots[0]), bits);
  return bits;
}

constexpr bool is_division(Op op) { return op == Op::divide || op == Op::remainder; }

template <Op op, Source first = Source::slot, Source second = Source::slot>
void compute_once(const Step* step, Base* bases, std::int32_t slice, std::uint32_t previous) {
  if (is_division(op) && operand<op, second>(1, step, bases, previous) == 0) return void(machine_of(bases).fault());
  go_on(step + 1, bases, slice, do_computation<op, first, second>(step, bases, previous));
}

template <Op op, Source first = Source::slot, Source second = Source::slot>
void compute_twice(const Step* step, Base* bases, std::int32_t slice, std::uint32_t previous) {
  do_computation<op, first, second>(step, bases, previous);
  go_on(step + 2, bases, slice, do_computation<op, first, second>(step + 1, bases, previous));
}

/// Also does the next instruction: a branch on its result if that is a bool, or else a jump.
template <Op op, Source first = Source::slot, Source second = Source::slot>
void compute_and_leave(const Step* step, Base* bases, std::int32_t slice, std::uint32_t previous) {
  const std::uint32_t bits = do_computation<op, first, second>(step, bases, previous);
  go_either_way(!gives_bool(op) || bits != 0, step, bases, slice);
}

/// Fetching operands and going from step to step take longer than most computations do. So the commonest have faster
/// forms, which are null for the others, to keep the runtime small.
struct Computation {
  Step::Run once;
  /// With a constant as its last operand, and with that and the previous result as its first.
  Step::Run with_number = nullptr, with_previous_and_number = nullptr;
  /// For two in a row, as the halves of vec arithmetic are.
  Step::Run twice = nullptr, twice_with_number = nullptr;
  /// The last has a constant as its first operand.
  Step::Run and_leave = nullptr, with_number_and_leave = nullptr, with_first_number_and_leave = nullptr;
};

template <Op op>
constexpr Computation computation_for() {
  using enum Source;
  constexpr Source before_last = is_unary(op) ? number : slot;
  Computation made{compute_once<op>};
  if constexpr (op <= Op::shift_right_unsigned) {
    made.with_number = compute_once<op, slot, number>;
    made.with_previous_and_number = compute_once<op, previous, number>;
  }
  if constexpr (op == Op::copy) made.with_number = compute_once<op, number, number>;
  if constexpr ((op >= Op::add_real && op <= Op::divide_real) || op == Op::canonical || op == Op::copy)
    made.twice = compute_twice<op>;
  if constexpr (op == Op::add || op == Op::copy) made.twice_with_number = compute_twice<op, before_last, number>;
  if constexpr (gives_bool(op)) made.and_leave = compute_and_leave<op>;
  if constexpr (op == Op::add || op == Op::copy || (op >= Op::equal && op <= Op::less_unsigned))
    made.with_number_and_leave = compute_and_leave<op, before_last, number>;
  if constexpr (op == Op::less || op == Op::less_or_equal)
    made.with_first_number_and_leave = compute_and_leave<op, number, slot>;
  return made;
}

constexpr auto computations = for_each_computation([]<Op op>() { return computation_for<op>(); });

bool is_commutative(Op op) {
  return op == Op::add || op == Op::multiply || op == Op::equal || op == Op::not_equal ||
         (op >= Op::bit_and && op <= Op::bit_xor);
}

/// Whether the computation's last operand is a constant. If it is, or the first is, it is copied to the step's numbers.
bool take_constants(Step& step, const Image& image) {
  const Op op = step.instruction->op;
  if (takes_bools(op)) return false;
  if (is_commutative(op) && step.slots[1].base == Slot::constants) std::swap(step.slots[1], step.slots[2]);
  const std::size_t count = is_unary(op) ? 1 : 2;
  for (std::size_t i = 0; i < count; ++i) {
    const Slot slot = step.slots[1 + i];
    if (slot.base == Slot::constants) step.numbers[i] = sbl::peek(&image.descriptors.constants[slot.offset]);
  }
  return step.slots[count].base == Slot::constants;
}

}  // namespace

void specialise(Step& step, const Instruction* before, const Image& image) {
  const Op op = step.instruction->op;
  const Computation& forms = computations[static_cast<std::size_t>(op)];
  const Step& next = (&step)[1];
  const auto prefer = [&](bool fits, Step::Run form) { step.run = fits && form != nullptr ? form : step.run; };
  const bool has_number = take_constants(step, image), repeats = next.instruction->op == op;
  const bool follows =
      before != nullptr && is_computation(before->op) && !gives_bool(before->op) && before->slots[0] == step.slots[1];
  step.run = forms.once;
  prefer(has_number, forms.with_number);
  prefer(has_number && follows, forms.with_previous_and_number);
  prefer(repeats, forms.twice);
  prefer(repeats && has_number && next.slots[is_unary(op) ? 1 : 2].base == Slot::constants, forms.twice_with_number);
  const bool leaves = gives_bool(op) ? next.instruction->op == Op::branch && next.slots[0] == step.slots[0]
                                     : next.instruction->op == Op::jump;
  step.targets = next.targets;
  prefer(leaves, forms.and_leave);
  prefer(leaves && step.slots[1].base == Slot::constants, forms.with_first_number_and_leave);
  prefer(leaves && has_number, forms.with_number_and_leave);
}

}  // namespace gfc::runtime::bytecode
