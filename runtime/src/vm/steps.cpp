// The steps that stay inside the machine, and the choice of a step for each instruction.

#include <gfc/detail/arithmetic.h>

#include "machine.h"

namespace gfc::runtime::bytecode {
namespace {

constexpr std::int32_t whole_slice = 128;

void go_on(const Step* next, Base* bases, std::int32_t slice, Machine& machine) {
  next->run(next, bases, slice - 1, machine);
}

/// Like `go_on`, but it may end the chain.
void go_to(const Step* next, Base* bases, std::int32_t slice, Machine& machine) {
  if (slice > 0) return go_on(next, bases, slice, machine);
  machine.fuel -= whole_slice - slice + 1;
  machine.next = next;
  machine.bases = bases;
}

/// Two calls, so that the processor guesses the branch, which it does sooner than the target of a jump.
void go_either_way(bool holds, const Step* step, Base* bases, std::int32_t slice, Machine& machine) {
  if (holds) return go_to(step->targets[0], bases, slice, machine);
  return go_to(step->targets[1], bases, slice, machine);
}

template <bool is_bool>
std::uint32_t load(const std::byte* address) {
  return is_bool ? std::uint32_t{*address != std::byte{}} : sbl::peek(address);
}

template <bool is_bool>
void store(std::byte* address, std::uint32_t bits) {
  is_bool ? sbl::poke(address, static_cast<std::uint8_t>(bits)) : sbl::poke(address, bits);
}

template <Op op>
inline std::uint32_t do_computation(const Step* step, const Base* bases) {
  const std::uint32_t a = load<takes_bools(op)>(address_of(bases, step->slots[1]));
  const std::uint32_t bits =
      compute<op>(a, is_unary(op) ? a : load<takes_bools(op)>(address_of(bases, step->slots[2])));
  store<gives_bool(op)>(address_of(bases, step->slots[0]), bits);
  return bits;
}

constexpr bool is_division(Op op) { return op == Op::divide || op == Op::remainder; }

template <Op op>
void compute_once(const Step* step, Base* bases, std::int32_t slice, Machine& machine) {
  if (is_division(op) && word_at(bases, step->slots[2]) == 0) return void(machine.fault());
  do_computation<op>(step, bases);
  go_on(step + 1, bases, slice, machine);
}

template <Op op>
void compute_twice(const Step* step, Base* bases, std::int32_t slice, Machine& machine) {
  do_computation<op>(step, bases);
  do_computation<op>(step + 1, bases);
  go_on(step + 2, bases, slice, machine);
}

template <Op op>
void compute_and_branch(const Step* step, Base* bases, std::int32_t slice, Machine& machine) {
  go_either_way(do_computation<op>(step, bases) != 0, step, bases, slice, machine);
}

/// Going from step to step takes longer than most of them do, so a computation can do the next instruction too.
struct Computation {
  Step::Run once;
  /// For a next one of the same kind, as the halves of vec arithmetic are. Null if there is no such step.
  Step::Run twice = nullptr;
  /// For a branch on its result.
  Step::Run and_branch = nullptr;
};

constexpr auto computations = for_each_computation([]<Op op>() {
  if constexpr (gives_bool(op)) {
    return Computation{compute_once<op>, nullptr, compute_and_branch<op>};
  } else if constexpr (is_division(op)) {
    return Computation{compute_once<op>};
  } else {
    return Computation{compute_once<op>, compute_twice<op>};
  }
});

template <bool is_bool>
void select(const Step* step, Base* bases, std::int32_t slice, Machine& machine) {
  const std::uint32_t if_true = load<is_bool>(address_of(bases, step->slots[2]));
  const std::uint32_t if_false = load<is_bool>(address_of(bases, step->slots[3]));
  store<is_bool>(address_of(bases, step->slots[0]),
                 load<true>(address_of(bases, step->slots[1])) != 0 ? if_true : if_false);
  go_on(step + 1, bases, slice, machine);
}

void copy_bytes(const Step* step, Base* bases, std::int32_t slice, Machine& machine) {
  if (!machine.burn(step->numbers[0] / bytes_per_unit)) return;
  std::memmove(address_of(bases, step->slots[0]), address_of(bases, step->slots[1]), step->numbers[0]);
  go_on(step + 1, bases, slice, machine);
}

void zero_bytes(const Step* step, Base* bases, std::int32_t slice, Machine& machine) {
  if (!machine.burn(step->numbers[0] / bytes_per_unit)) return;
  std::memset(address_of(bases, step->slots[0]), 0, step->numbers[0]);
  go_on(step + 1, bases, slice, machine);
}

/// `size` is 0 for a size that is known only from the instruction.
template <bool is_load, std::uint32_t size>
void move_element(const Step* step, Base* bases, std::int32_t slice, Machine& machine) {
  const std::uint32_t index = word_at(bases, step->slots[2]), bytes = size != 0 ? size : step->instruction->numbers[2];
  if (index >= step->numbers[1]) return void(machine.fault());
  if (size == 0 && !machine.burn(bytes / bytes_per_unit)) return;
  const std::size_t distance = std::size_t{index} * step->numbers[0];
  std::memmove(address_of(bases, step->slots[0]) + (is_load ? 0 : distance),
               address_of(bases, step->slots[1]) + (is_load ? distance : 0), bytes);
  go_on(step + 1, bases, slice, machine);
}

template <bool is_load>
Step::Run element_mover(std::uint32_t size) {
  constexpr std::uint32_t word = sizeof(std::uint32_t);
  return size == word ? move_element<is_load, word> : size == 1 ? move_element<is_load, 1> : move_element<is_load, 0>;
}

/// The world and the game index their tables by these words.
bool may_set_header(std::uint32_t offset, std::uint32_t value, const sbl_monster& self, const sbl_type& type) {
  switch (offset) {
    case offsetof(sbl_monster, id): return value == self.id;
    case offsetof(sbl_monster, entity): return value == self.entity;
    case offsetof(sbl_monster, state): return value < type.states->count;
    case offsetof(sbl_monster, trap): return self.status != SBL_TRAPPED || value < type.trap_count;
    default:
      return value == SBL_RUNNING || value == SBL_STOPPED ||
             (value == SBL_TRAPPED && static_cast<std::uint32_t>(self.trap) < type.trap_count);
  }
}

void set_header(const Step* step, Base* bases, std::int32_t slice, Machine& machine) {
  const std::uint32_t value = word_at(bases, step->slots[0]);
  if (!may_set_header(step->numbers[0], value, *machine.self, machine.type)) return void(machine.fault());
  sbl::poke(bases[Slot::self].bytes + step->numbers[0], value);
  go_on(step + 1, bases, slice, machine);
}

template <bool (*function)(const Step&, const Base*, Machine&)>
void with_host(const Step* step, Base* bases, std::int32_t slice, Machine& machine) {
  if (function(*step, bases, machine)) go_on(step + 1, bases, slice, machine);
}

/// Its first number is the distance from the caller's bases to the callee's.
void call(const Step* step, Base* bases, std::int32_t slice, Machine& machine) {
  const Instruction& instruction = *step->instruction;
  Base* const callee = bases + step->numbers[0];
  callee[-1].call = step;
  callee[Slot::stack].bytes = bases[Slot::stack].bytes + instruction.numbers[1];
  callee[Slot::frame].bytes = bases[Slot::frame].bytes + instruction.numbers[2];
  callee[Slot::self] = bases[Slot::self];
  callee[Slot::constants] = bases[Slot::constants];
  const std::span references = std::span(instruction.slots).subspan(1);
  for (std::size_t i = 0; i < references.size(); ++i)
    callee[Slot::first_reference + i].bytes = address_of(bases, references[i]);
  go_to(step->targets[0], callee, slice - static_cast<std::int32_t>(references.size()), machine);
}

void return_to_caller(const Step* step, Base* bases, std::int32_t slice, Machine& machine) {
  const Step* const call = bases[-1].call;
  Base* const caller = bases - call->numbers[0];
  sbl::poke(address_of(caller, call->slots[0]), word_at(bases, step->slots[0]));
  go_to(call + 1, caller, slice, machine);
}

void jump(const Step* step, Base* bases, std::int32_t slice, Machine& machine) {
  go_to(step->targets[0], bases, slice, machine);
}

void branch(const Step* step, Base* bases, std::int32_t slice, Machine& machine) {
  go_either_way(load<true>(address_of(bases, step->slots[0])) != 0, step, bases, slice, machine);
}

void jump_by_table(const Step* step, Base* bases, std::int32_t slice, Machine& machine) {
  const std::uint32_t index = std::min(word_at(bases, step->slots[0]) - step->numbers[0], step->numbers[1]);
  go_to(step[1 + index].targets[0], bases, slice, machine);
}

Step::Run function_for(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::select: return select<false>;
    case Op::select_bool: return select<true>;
    case Op::copy_bytes: return copy_bytes;
    case Op::zero_bytes: return zero_bytes;
    case Op::load_element: return element_mover<true>(instruction.numbers[2]);
    case Op::store_element: return element_mover<false>(instruction.numbers[2]);
    case Op::set_header: return set_header;
    case Op::find: return with_host<find_member>;
    case Op::load_member:
    case Op::store_member: return with_host<move_member>;
    case Op::call_extern: return with_host<call_extern>;
    case Op::send: return with_host<send_event>;
    case Op::spawn: return with_host<spawn_monster>;
    case Op::print: return with_host<print_values>;
    case Op::note: return with_host<note_values>;
    case Op::call: return call;
    case Op::jump: return jump;
    case Op::branch: return branch;
    case Op::jump_table: return jump_by_table;
    case Op::return_: return return_to_caller;
    case Op::finish: return [](const Step*, Base*, std::int32_t, Machine& machine) { machine.next = nullptr; };
    case Op::fault: return [](const Step*, Base*, std::int32_t, Machine& machine) { machine.fault(); };
    default: return computations[static_cast<std::size_t>(instruction.op)].once;
  }
}

/// The second step stays, since it may be the target of a jump.
void fuse(Step& step, const Step& next) {
  const Op op = step.instruction->op, next_op = next.instruction->op;
  if (!is_computation(op)) return;
  const Computation& computation = computations[static_cast<std::size_t>(op)];
  if (next_op == op && computation.twice != nullptr) step.run = computation.twice;
  if (next_op != Op::branch || next.slots[0] != step.slots[0] || computation.and_branch == nullptr) return;
  step.run = computation.and_branch;
  step.targets = next.targets;
}

}  // namespace

std::vector<Step> decode(const Image& image, const Routine& routine) {
  std::vector<Step> steps(routine.code.size());
  for (std::size_t i = steps.size(); i-- > 0;) {
    const Instruction& instruction = routine.code[i];
    const std::vector<std::uint32_t>& numbers = instruction.numbers;
    Step& step = steps[i];
    step.run = function_for(instruction);
    step.instruction = &instruction;
    std::copy_n(instruction.slots.begin(), std::min(instruction.slots.size(), step.slots.size()), step.slots.begin());
    std::copy_n(numbers.begin(), std::min(numbers.size(), step.numbers.size()), step.numbers.begin());
    if (instruction.op == Op::jump || instruction.op == Op::branch)
      step.targets = {&steps[numbers.front()], &steps[numbers.back()]};
    if (instruction.op == Op::call) {
      step.targets[0] = image.steps[numbers[0]].data();
      step.numbers[0] = static_cast<std::uint32_t>(routine.base_count());
    }
    if (i + 1 < steps.size()) fuse(step, steps[i + 1]);
  }
  return steps;
}

void run_steps(Machine& machine) {
  do {
    machine.next->run(machine.next, machine.bases, whole_slice, machine);
  } while (machine.next != nullptr && machine.burn(0));
}

}  // namespace gfc::runtime::bytecode
