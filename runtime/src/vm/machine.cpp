// Runs the entry points of a file.

#include "steps.h"

namespace gfc::runtime::bytecode {
namespace {

/// Runs the entry point on each of these monsters whose status is SBL_RUNNING. There is at least one.
[[gnu::always_inline]] inline void run_steps(Machine& machine, std::byte* monsters, std::size_t count) {
  machine.self = reinterpret_cast<sbl_monster*>(monsters);
  machine.last = reinterpret_cast<sbl_monster*>(monsters + (count - 1) * machine.size);
  machine.fuel = machine.full_fuel;
  machine.self->status == SBL_RUNNING ? start_run(machine, machine.self, whole_slice)
                                      : finish_run(machine, whole_slice);
  while (true) {
    while (machine.next != nullptr && machine.burn(0)) go_on(machine.next, machine.bases, whole_slice + 1);
    if (machine.self == machine.last) return;
    // That monster has faulted.
    finish_run(machine, whole_slice);
  }
}

/// For the entry points that need something done before or after each monster's run.
[[gnu::noinline]] void run_one_by_one(Machine& machine, std::uint32_t entry, std::byte* self, std::size_t count,
                                      std::byte* given) {
  const std::int64_t limit = machine.image.host.fuel;
  for (; count > 0; --count, self += machine.size) {
    sbl_monster& base = *reinterpret_cast<sbl_monster*>(self);
    if (entry == SBL_ENTRY_START) {
      base.id = sbl::peek(given);
      base.entity = base.id + 1;
    }
    // See call_tick_again.
    if (entry == SBL_ENTRY_TICK) machine.full_fuel = limit - sbl::peek<std::int64_t>(given);
    run_steps(machine, self, 1);
    if (entry == SBL_ENTRY_TICK) sbl::poke(given, limit - machine.fuel);
    if (entry == SBL_ENTRY_START) fuel_of_last_start() = limit - machine.fuel;
    if (entry == SBL_ENTRY_STOP && base.status == SBL_RUNNING) base.status = SBL_STOPPED;
  }
}

[[gnu::always_inline]] inline void run_in(Scratch& scratch, const Image::KindCode& which, std::uint32_t entry,
                                          void* monsters, std::size_t count, void* host, const void* arguments) {
  Machine machine(which, entry, host, scratch);
  Base* const bases = machine.first_bases;
  bases[-2].machine = &machine;
  // The verifier lets nothing write to the constants or to the arguments.
  auto* const given = static_cast<std::byte*>(const_cast<void*>(arguments));
  bases[Slot::stack].bytes = scratch.stack.data();
  bases[Slot::constants].bytes = const_cast<std::byte*>(machine.image.descriptors.constants.data());
  bases[Slot::first_reference].bytes = given != nullptr ? given : scratch.stack.data();
  auto* const first = static_cast<std::byte*>(monsters);
  if (entry == SBL_ENTRY_TICK ? given != nullptr : entry < SBL_ENTRY_EVENT)
    return run_one_by_one(machine, entry, first, count, given);
  if (entry == SBL_ENTRY_TICK && which.idle_path) machine.idle_path = &*which.idle_path;
  run_steps(machine, first, count);
}

struct GiveBack {
  void operator()(std::atomic<bool>* is_in_use) const { is_in_use->store(false, std::memory_order_release); }
};
using Loan = std::unique_ptr<std::atomic<bool>, GiveBack>;

/// No two threads that exist at once have the same.
const void* this_thread() { return &fuel_of_last_start(); }

[[gnu::noinline, gnu::cold]] void run_in_other_scratch(const Image::KindCode& which, std::uint32_t entry,
                                                       void* monsters, std::size_t count, void* host,
                                                       const void* arguments) {
  const Image& image = *which.image;
  if (const void* nobody = nullptr; image.owner.load() == nobody)
    image.owner.compare_exchange_strong(nobody, this_thread());
  const Loan loan(image.is_shared_in_use.exchange(true, std::memory_order_acquire) ? nullptr : &image.is_shared_in_use);
  const std::unique_ptr<Scratch> temporary =
      loan ? nullptr : std::make_unique<Scratch>(image.file.routines[which.kind->entries[entry]].needs);
  run_in(loan ? image.shared_scratch : *temporary, which, entry, monsters, count, host, arguments);
}

[[gnu::always_inline]] inline void run_in_any_scratch(const Image::KindCode& which, std::uint32_t entry, void* monsters,
                                                      std::size_t count, void* host, const void* arguments) {
  const Image& image = *which.image;
  if (image.owner.load(std::memory_order_relaxed) != this_thread() ||
      image.is_own_in_use.load(std::memory_order_acquire)) [[unlikely]]
    return run_in_other_scratch(which, entry, monsters, count, host, arguments);
  image.is_own_in_use.store(true, std::memory_order_relaxed);
  const Loan loan(&image.is_own_in_use);
  run_in(image.own_scratch, which, entry, monsters, count, host, arguments);
}

[[gnu::noinline]] void run_any_entry(const Image::KindCode& which, std::uint32_t entry, void* monsters,
                                     std::size_t count, void* host, const void* arguments) {
  if (entry < which.entries.size() && count > 0) run_in_any_scratch(which, entry, monsters, count, host, arguments);
}

[[gnu::noinline]] void tick_alone(const Image::KindCode& which, void* monster, void* host) {
  run_in_any_scratch(which, SBL_ENTRY_TICK, monster, 1, host, nullptr);
}

}  // namespace

void run_entry(const void* code, std::uint32_t entry, void* monsters, std::size_t count, void* host,
               const void* arguments) {
  const Image::KindCode& which = *static_cast<const Image::KindCode*>(code);
  if (entry != SBL_ENTRY_TICK || count != 1 || arguments != nullptr)
    return run_any_entry(which, entry, monsters, count, host, arguments);
  // A world ticks alone each monster that can call the game.
  if (static_cast<sbl_monster*>(monsters)->status != SBL_RUNNING) return;
  if (!which.idle_path || !which.idle_path->take(static_cast<std::byte*>(monsters))) tick_alone(which, monsters, host);
}

std::int64_t& fuel_of_last_start() {
  thread_local std::int64_t used = 0;
  return used;
}

[[gnu::noinline]] bool Machine::fault(Descriptors::Fault fault) {
  self->status = SBL_TRAPPED;
  self->trap = image.descriptors.trap_for(fault);
  next = nullptr;
  return false;
}

}  // namespace gfc::runtime::bytecode
