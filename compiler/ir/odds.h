#pragma once

#include "ir/builder.h"

/// The `target` of a flat `branch` is a guess of how often in a hundred it goes to its first successor, or 0.
namespace gfc::ir::odds {

inline constexpr std::uint32_t certain = 100;
inline constexpr std::uint32_t of_no_trap = 99;
inline constexpr std::uint32_t of_a_guard = 5;
inline constexpr std::uint32_t of_waking = 5;

/// As Builder::jump_if.
inline void jump_if(Builder& out, Operand condition, Builder::Label target, std::uint32_t percent) {
  if (condition.is_constant()) return out.jump_if(condition, target);
  const Builder::Label otherwise = out.label();
  out.terminate({Op::branch, {}, {condition}, percent}, {target, otherwise});
  out.begin(otherwise);
}

}  // namespace gfc::ir::odds
