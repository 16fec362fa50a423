#pragma once

#include "ir/module.h"

namespace gfc::ir {

/// Turns a module that is within the limits into plain code over flat frames, so that the rules of time are written
/// here once, and an engine needs only arithmetic, memory, branches and calls.
///
/// Every flat function gets the monster, the host and its frame implicitly, and returns an outcome (outcome.h). Its
/// parameters are a reference to the work left in this tick, a reference to its result if it has one, and then its own,
/// unless it waits: then its caller stores those in its frame. Each monster gains its entry points (scheduler.cpp)
/// and its schema (ir/schema/). The module is verified before and after.
Module flatten(const Module& module);

}  // namespace gfc::ir
