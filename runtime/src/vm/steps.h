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

inline void go_on(const Step* next, Base* bases, std::int32_t slice, std::uint32_t result = 0) {
  next->run(next, bases, slice - 1, result);
}

/// Pays for its steps, and says where the next one starts.
void end_chain(const Step* next, Base* bases, std::int32_t slice);

/// Like `go_on`, but it may end the chain.
inline void go_to(const Step* next, Base* bases, std::int32_t slice) {
  if (slice <= 0) [[unlikely]]
    return end_chain(next, bases, slice);
  go_on(next, bases, slice);
}

/// Two calls, so that the processor guesses the branch, which it does sooner than the target of a jump.
inline void go_either_way(bool holds, const Step* step, Base* bases, std::int32_t slice) {
  if (holds) return go_to(step->targets[0], bases, slice);
  return go_to(step->targets[1], bases, slice);
}

template <bool is_bool>
std::uint32_t load(const std::byte* address) {
  return is_bool ? std::uint32_t{*address != std::byte{}} : sbl::peek(address);
}

template <bool is_bool>
void store(std::byte* address, std::uint32_t bits) {
  is_bool ? sbl::poke(address, static_cast<std::uint8_t>(bits)) : sbl::poke(address, bits);
}

/// Gives the step of a computation its fastest function. The next step has been decoded. It stays even if this one does
/// its work, since it may be the target of a jump. `before` is the instruction that always runs just before, or null.
void specialise(Step& step, const Instruction* before, const Image& image);

}  // namespace gfc::runtime::bytecode
