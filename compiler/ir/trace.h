#pragma once

#include "ir/module.h"

namespace gfc::ir {

/// The same module, but noting each event, change of state, send and call of an extern. It does nothing else
/// differently. Not for a flat one.
Module traced(Module module);

/// `hurt({}, {})`.
std::string pattern_of(const Event& event);

}  // namespace gfc::ir
