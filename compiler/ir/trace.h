#pragma once

#include "ir/module.h"

namespace gfc::ir {

/// A trace has each event and each change of state, and with `calls` also each send and each call of an extern.
enum class Detail { states, calls };

/// The same module, but noting what it does. It does nothing else differently. Not for a flat one.
Module traced(Module module, Detail detail = Detail::calls);

/// `hurt({}, {})`.
std::string pattern_of(const Event& event);

}  // namespace gfc::ir
