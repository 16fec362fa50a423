#pragma once

#include "machine.h"

/// What the functions of the steps share.
namespace gfc::runtime::bytecode {

/// Ending a chain costs a mispredicted branch, but each of its steps takes a frame of the stack unless calls become
/// jumps.
#if defined(__OPTIMIZE__) && !defined(__wasm__)
inline constexpr std::int32_t whole_slice = 512;
#else
inline constexpr std::int32_t whole_slice = 128;
#endif

inline void go_on(const Step* next, Base* bases, std::int32_t slice, Results results = {}) {
  next->run(next, bases, slice - 1, results.word, results.last_real, results.earlier_real);
}

/// Pays for its steps, and says where the next one starts.
void end_chain(const Step* next, Base* bases, std::int32_t slice);

/// Like `go_on`, but it may end the chain. No step that is gone to in this way uses the results.
inline void go_to(const Step* next, Base* bases, std::int32_t slice, Results results = {}) {
  if (slice <= 0) [[unlikely]]
    return end_chain(next, bases, slice);
  go_on(next, bases, slice, results);
}

inline void start_run(Machine& machine, sbl_monster* self, std::int32_t slice) {
  Base* const bases = machine.first_bases;
  machine.self = self;
  // The end of this chain takes the fuel for all of it.
  machine.fuel = machine.full_fuel + whole_slice - slice;
  bases[Slot::self].bytes = reinterpret_cast<std::byte*>(self);
  bases[Slot::frame].bytes = reinterpret_cast<std::byte*>(self) + machine.frame;
  go_to(machine.first, bases, slice);
}

/// Goes straight on to the next monster that is running and has something to do, if there is one.
void finish_run(Machine& machine, std::int32_t slice);

/// For the instructions that need no pattern: those that move many bytes, write to the header, or call or return.
Step::Run function_for(const Instruction& instruction);

}  // namespace gfc::runtime::bytecode
