#pragma once

#include "ir/builder.h"

namespace gfc::ir {

/// Whether a guard's condition is a few instructions that nobody could tell had run: no calls, traps or branches.
bool can_speculate(const Module& module, const Function& guard);

/// Writes a copy of such a condition, and gives its value.
Operand speculate(Builder& out, const Function& guard);

}  // namespace gfc::ir
