// The steps that move data or control, and the choice of a step for each instruction.

#include "steps.h"

#include <algorithm>

namespace gfc::runtime::bytecode {
namespace {

template <bool is_bool>
void select(const Step* step, Base* bases, std::int32_t slice, std::uint32_t /*previous*/) {
  const std::uint32_t if_true = load<is_bool>(address_of(bases, step->slots[2]));
  const std::uint32_t if_false = load<is_bool>(address_of(bases, step->slots[3]));
  store<is_bool>(address_of(bases, step->slots[0]),
                 load<true>(address_of(bases, step->slots[1])) != 0 ? if_true : if_false);
  go_on(step + 1, bases, slice);
}

void copy_bytes(const Step* step, Base* bases, std::int32_t slice, std::uint32_t /*previous*/) {
  if (!machine_of(bases).burn(step->numbers[0] / bytes_per_unit)) return;
  std::memmove(address_of(bases, step->slots[0]), address_of(bases, step->slots[1]), step->numbers[0]);
  go_on(step + 1, bases, slice);
}

void zero_bytes(const Step* step, Base* bases, std::int32_t slice, std::uint32_t /*previous*/) {
  if (!machine_of(bases).burn(step->numbers[0] / bytes_per_unit)) return;
  std::memset(address_of(bases, step->slots[0]), 0, step->numbers[0]);
  go_on(step + 1, bases, slice);
}

/// `size` is 0 for a size that is known only from the instruction.
template <bool is_load, std::uint32_t size>
void move_element(const Step* step, Base* bases, std::int32_t slice, std::uint32_t /*previous*/) {
  const std::uint32_t index = word_at(bases, step->slots[2]), bytes = size != 0 ? size : step->instruction->numbers[2];
  if (index >= step->numbers[1]) return void(machine_of(bases).fault());
  if (size == 0 && !machine_of(bases).burn(bytes / bytes_per_unit)) return;
  const std::size_t distance = std::size_t{index} * step->numbers[0];
  std::memmove(address_of(bases, step->slots[0]) + (is_load ? 0 : distance),
               address_of(bases, step->slots[1]) + (is_load ? distance : 0), bytes);
  go_on(step + 1, bases, slice);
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

    case offsetof(sbl_monster, trap): return self.status != SBL_TRAPPED || value < type.trap_count;
    default:
      return value == SBL_RUNNING || value == SBL_STOPPED ||
             (value == SBL_TRAPPED && static_cast<std::uint32_t>(self.trap) < type.trap_count);
  }
}

void set_header(const Step* step, Base* bases, std::int32_t slice, std::uint32_t /*previous*/) {
  const Machine& machine = machine_of(bases);
  const std::uint32_t value = word_at(bases, step->slots[0]);
  if (!may_set_header(step->numbers[0], value, *machine.self, machine.type)) return void(machine_of(bases).fault());
  sbl::poke(bases[Slot::self].bytes + step->numbers[0], value);
  go_on(step + 1, bases, slice);
}

/// The commonest use of `set_header`.
void set_state(const Step* step, Base* bases, std::int32_t slice, std::uint32_t /*previous*/) {
  const std::uint32_t state = word_at(bases, step->slots[0]);
  if (state >= machine_of(bases).type.states->count) return void(machine_of(bases).fault());
  sbl::poke(bases[Slot::self].bytes + offsetof(sbl_monster, state), state);
  go_on(step + 1, bases, slice);
}

template <bool (*function)(const Step&, const Base*, Machine&)>
void with_host(const Step* step, Base* bases, std::int32_t slice, std::uint32_t /*previous*/) {
  if (function(*step, bases, machine_of(bases))) go_on(step + 1, bases, slice);
}

/// Its first number is the distance from the caller's bases to the callee's.
void call(const Step* step, Base* bases, std::int32_t slice, std::uint32_t /*previous*/) {
  const Instruction& instruction = *step->instruction;
  Base* const callee = bases + step->numbers[0];
  callee[-2] = bases[-2];
  callee[-1].call = step;
  callee[Slot::stack].bytes = bases[Slot::stack].bytes + instruction.numbers[1];
  callee[Slot::frame].bytes = bases[Slot::frame].bytes + instruction.numbers[2];
  callee[Slot::self] = bases[Slot::self];
  callee[Slot::constants] = bases[Slot::constants];
  const std::span references = std::span(instruction.slots).subspan(1);
  for (std::size_t i = 0; i < references.size(); ++i)
    callee[Slot::first_reference + i].bytes = address_of(bases, references[i]);
  go_to(step->targets[0], callee, slice - static_cast<std::int32_t>(references.size()));
}

void return_to_caller(const Step* step, Base* bases, std::int32_t slice, std::uint32_t /*previous*/) {
  const Step* const call = bases[-1].call;
  Base* const caller = bases - call->numbers[0];
  sbl::poke(address_of(caller, call->slots[0]), word_at(bases, step->slots[0]));
  go_to(call + 1, caller, slice);
}

/// Goes straight on to the next monster, if there is one.
void finish(const Step* /*step*/, Base* innermost, std::int32_t slice, std::uint32_t /*previous*/) {
  Machine& machine = machine_of(innermost);
  Base* const bases = machine.first_bases;
  for (std::byte* self = machine.waiting; self != machine.end; self += machine.type.size) {
    if (reinterpret_cast<sbl_monster*>(self)->status != SBL_RUNNING) continue;
    machine.self = reinterpret_cast<sbl_monster*>(self);
    machine.waiting = self + machine.type.size;
    // The end of this chain takes the fuel for all of it.
    machine.fuel = machine.full_fuel + whole_slice - slice;
    bases[Slot::self].bytes = self;
    bases[Slot::frame].bytes = self + machine.frame;
    return go_to(machine.first, bases, slice);
  }
  machine.waiting = machine.end;
  end_chain(nullptr, bases, slice);
}

void jump(const Step* step, Base* bases, std::int32_t slice, std::uint32_t /*previous*/) {
  go_to(step->targets[0], bases, slice);
}

void branch(const Step* step, Base* bases, std::int32_t slice, std::uint32_t /*previous*/) {
  go_either_way(load<true>(address_of(bases, step->slots[0])) != 0, step, bases, slice);
}

void jump_by_table(const Step* step, Base* bases, std::int32_t slice, std::uint32_t /*previous*/) {
  const std::uint32_t index = std::min(word_at(bases, step->slots[0]) - step->numbers[0], step->numbers[1]);
  go_to(step[1 + index].targets[0], bases, slice);
}

/// Null for a computation.
Step::Run function_for(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::select: return select<false>;
    case Op::select_bool: return select<true>;
    case Op::copy_bytes: return copy_bytes;
    case Op::zero_bytes: return zero_bytes;
    case Op::load_element: return element_mover<true>(instruction.numbers[2]);
    case Op::store_element: return element_mover<false>(instruction.numbers[2]);
    case Op::set_header: return instruction.numbers[0] == offsetof(sbl_monster, state) ? set_state : set_header;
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
    case Op::finish: return finish;
    case Op::fault: return [](const Step*, Base* bases, std::int32_t, std::uint32_t) { machine_of(bases).fault(); };
    default: return nullptr;
  }
}

}  // namespace

void end_chain(const Step* next, Base* bases, std::int32_t slice) {
  Machine& machine = machine_of(bases);
  machine.fuel -= whole_slice - slice + 1;
  machine.next = next;
  machine.bases = bases;
}

std::vector<Step> decode(const Image& image, const Routine& routine) {
  std::vector<Step> steps(routine.code.size());
  std::vector<std::byte> is_target(steps.size());
  for (const auto& [op, slots, numbers] : routine.code) {
    if (op == Op::jump || op == Op::branch) is_target[numbers.front()] = is_target[numbers.back()] = std::byte{1};
  }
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
    if (is_computation(instruction.op))
      specialise(step, i == 0 || is_target[i] != std::byte{} ? nullptr : &routine.code[i - 1], image);
  }
  return steps;
}

void run_steps(Machine& machine, std::byte* monsters, std::size_t count) {
  machine.waiting = monsters;
  machine.end = monsters + count * machine.type.size;
  while (machine.waiting != machine.end) {
    finish(nullptr, machine.first_bases, whole_slice, 0);
    while (machine.next != nullptr && machine.burn(0)) machine.next->run(machine.next, machine.bases, whole_slice, 0);
  }
}

}  // namespace gfc::runtime::bytecode
