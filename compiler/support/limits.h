#pragma once

#include <cstddef>

namespace gfc::limits {

inline constexpr std::size_t kibibyte = 1024;
inline constexpr std::size_t mebibyte = 1024 * kibibyte;

inline constexpr std::size_t source_bytes = 32 * mebibyte;
inline constexpr std::size_t nesting = 256;
inline constexpr std::size_t monster_bytes = mebibyte;
/// The locals along one chain of calls, which live on the game's stack.
inline constexpr std::size_t stack_bytes = 64 * kibibyte;
/// A call takes some of that stack even if it has no locals.
inline constexpr std::size_t call_depth = 32 * kibibyte;
inline constexpr std::size_t errors_shown_per_file = 100;

}  // namespace gfc::limits
