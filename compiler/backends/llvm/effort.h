#pragma once

#include <cstddef>

/// LLVM's time grows faster than the size of a function, so a large one gets less of its work. For the same reason only
/// ir/optimise/ inlines, within a budget.
namespace gfc::codegen {

/// Both in flat instructions.
inline constexpr std::size_t largest_optimised = 2'400;
/// If any function is larger, its piece gets the simplest register allocator.
inline constexpr std::size_t largest_allocated_well = 7'000;

}  // namespace gfc::codegen
