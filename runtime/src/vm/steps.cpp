// The steps that always do one instruction: those that move many bytes, write to the header, or call a routine.

#include "steps.h"

namespace gfc::runtime::bytecode {
namespace {

void copy_bytes(const Step* step, Base* bases, std::int32_t slice) {
  if (!machine_of(bases).burn(step->numbers[0] / bytes_per_unit)) return;
  std::memmove(address_of(bases, step->slots[0]), address_of(bases, step->slots[1]), step->numbers[0]);
  go_on(step + 1, bases, slice);
}

void zero_bytes(const Step* step, Base* bases, std::int32_t slice) {
  if (!machine_of(bases).burn(step->numbers[0] / bytes_per_unit)) return;
  std::memset(address_of(bases, step->slots[0]), 0, step->numbers[0]);
  go_on(step + 1, bases, slice);
}

/// `size` is 0 for a size that is known only from the instruction.
template <bool is_load, std::uint32_t size>
void move_element(const Step* step, Base* bases, std::int32_t slice) {
  const std::uint32_t index = word_at(bases, step->slots[2]), bytes = size != 0 ? size : step->instruction->numbers[2];
  if (index >= step->numbers[1]) return void(machine_of(bases).fault());
  if (size == 0 && !machine_of(bases).burn(bytes / bytes_per_unit)) return;
  const std::size_t distance = std::size_t{index} * step->numbers[0];
  std::memmove(address_of(bases, step->slots[0]) + (is_load ? 0 : distance),
               address_of(bases, step->slots[1]) + (is_load ? distance : 0), bytes);
  go_on(step + 1, bases, slice);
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

void break_rule(const Step* /*step*/, Base* bases, std::int32_t /*slice*/) { machine_of(bases).fault(); }

void set_header(const Step* step, Base* bases, std::int32_t slice) {
  const Machine& machine = machine_of(bases);
  const std::uint32_t value = word_at(bases, step->slots[0]);
  if (!may_set_header(step->numbers[0], value, *machine.self, machine.type)) return void(machine_of(bases).fault());
  sbl::poke(bases[Slot::self].bytes + step->numbers[0], value);
  go_on(step + 1, bases, slice);
}

/// The commonest use of `set_header`.
void set_state(const Step* step, Base* bases, std::int32_t slice) {
  const std::uint32_t state = word_at(bases, step->slots[0]);
  if (state >= machine_of(bases).type.states->count) return void(machine_of(bases).fault());
  sbl::poke(bases[Slot::self].bytes + offsetof(sbl_monster, state), state);
  go_on(step + 1, bases, slice);
}

template <bool (*function)(const Step&, const Base*, Machine&)>
void with_host(const Step* step, Base* bases, std::int32_t slice) {
  if (function(*step, bases, machine_of(bases))) go_on(step + 1, bases, slice);
}

/// Its first number is the distance from the caller's bases to the callee's.
void call(const Step* step, Base* bases, std::int32_t slice) {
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
  go_to(step->target, callee, slice - static_cast<std::int32_t>(references.size()));
}

void return_to_caller(const Step* step, Base* bases, std::int32_t slice) {
  const Step* const call = bases[-1].call;
  Base* const caller = bases - call->numbers[0];
  sbl::poke(address_of(caller, call->slots[0]), word_at(bases, step->slots[0]));
  go_to(call + 1, caller, slice);
}

/// Gives one of those the signature of a Step::Run. They neither use nor keep the results.
template <void (*function)(const Step*, Base*, std::int32_t)>
void alone(const Step* step, Base* bases, std::int32_t slice, std::uint32_t /*word*/, float /*last_real*/,
           float /*earlier_real*/) {
  function(step, bases, slice);
}

template <bool is_load>
Step::Run element_mover(std::uint32_t size) {
  return size == sizeof(std::uint32_t) ? alone<move_element<is_load, sizeof(std::uint32_t)>>
         : size == 1                   ? alone<move_element<is_load, 1>>
                                       : alone<move_element<is_load, 0>>;
}

}  // namespace

Step::Run function_for(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::copy_bytes: return alone<copy_bytes>;
    case Op::zero_bytes: return alone<zero_bytes>;
    case Op::load_element: return element_mover<true>(instruction.numbers[2]);
    case Op::store_element: return element_mover<false>(instruction.numbers[2]);
    case Op::set_header:
      return instruction.numbers[0] == offsetof(sbl_monster, state) ? alone<set_state> : alone<set_header>;
    case Op::find: return alone<with_host<find_member>>;
    case Op::load_member:
    case Op::store_member: return alone<with_host<move_member>>;
    case Op::call_extern: return alone<with_host<call_extern>>;
    case Op::send: return alone<with_host<send_event>>;
    case Op::spawn: return alone<with_host<spawn_monster>>;
    case Op::print: return alone<with_host<print_values>>;
    case Op::note: return alone<with_host<note_values>>;
    case Op::call: return alone<call>;
    case Op::return_: return alone<return_to_caller>;
    default: return alone<break_rule>;
  }
}

[[gnu::noinline]] void finish_run(Machine& machine, std::int32_t slice) {
  const IdlePath* const idle_path = machine.idle_path;
  const std::size_t size = machine.size;
  sbl_monster* self = machine.self;
  for (const sbl_monster* const last = machine.last; self != last;) {
    std::byte* const bytes = reinterpret_cast<std::byte*>(self) + size;
    self = reinterpret_cast<sbl_monster*>(bytes);
    if (self->status == SBL_RUNNING && (idle_path == nullptr || !idle_path->take(bytes)))
      return start_run(machine, self, slice);
  }
  machine.self = self;
  machine.fuel -= whole_slice - slice + 1;
  machine.next = nullptr;
}

[[gnu::noinline]] void end_chain(const Step* next, Base* bases, std::int32_t slice) {
  Machine& machine = machine_of(bases);
  machine.fuel -= whole_slice - slice + 1;
  machine.next = next;
  machine.bases = bases;
}

}  // namespace gfc::runtime::bytecode
