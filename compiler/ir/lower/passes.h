#pragma once

#include "ir/builder.h"
#include "ir/lower/layout.h"
#include "ir/lower/walkers.h"
#include "ir/module.h"

namespace gfc::ir {

/// The steps of `flatten` that have files of their own.

/// Gives the monster at `index` in the flat module its entry points: `initialise`; `tick`, which tests the guards,
/// steps the body and changes state; a receiver for each event, which takes its arguments; and `stop`.
void add_entry_points(const Module& source, const Layout& layout, const WalkerPlan& walkers, std::size_t index,
                      Module& flat);

/// Whether a guard's condition is a few instructions that nobody could tell had run: no calls, traps or branches.
bool can_speculate(const Module& module, const Function& guard);

/// Writes a copy of such a condition, and gives its value.
Operand speculate(Builder& out, const Function& guard);

/// By local of a flat function: whether it is a scalar that needs no address, since one instruction gives it as its
/// result, and only that block reads it.
std::vector<bool> block_temporaries(const Module& flat, const Function& function);

}  // namespace gfc::ir
