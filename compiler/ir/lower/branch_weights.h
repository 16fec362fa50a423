#pragma once

#include <cstdint>

/// The `target` of a flat `branch` is a guess of how often in a hundred it goes to its first successor, or 0.
namespace gfc::ir::branch_weight {

inline constexpr std::uint32_t certain = 100;
inline constexpr std::uint32_t of_no_trap = 99;
inline constexpr std::uint32_t of_a_guard = 5;
inline constexpr std::uint32_t of_waking = 5;

}  // namespace gfc::ir::branch_weight
