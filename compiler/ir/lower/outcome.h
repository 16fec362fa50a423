#pragma once

#include <cstdint>

/// What a flat function returns. A positive outcome asks to be called again that many ticks later. A negative one
/// unwinds to the scheduler, which alone applies the rules for changing state.
namespace gfc::ir::outcome {

inline constexpr std::int32_t finished = 0;
/// The monster has stopped or trapped, and its status says which.
inline constexpr std::int32_t halted = -1;

/// The complement of these is twice the state plus two, and one more for an interrupt.
constexpr std::int32_t go_to(std::uint32_t state) { return ~static_cast<std::int32_t>(2 * state + 2); }
constexpr std::int32_t interrupt(std::uint32_t state) { return go_to(state) - 1; }

}  // namespace gfc::ir::outcome
