#pragma once

#include "debugger/inspection.h"
#include "debugger/moment.h"

namespace gfc::debugger {

struct StackRow {
  StackFrame shown;
  /// From the outermost to the row's own. None for a state whose body is neither running nor waiting.
  std::vector<Activation> calls;
};

/// A race makes a tree of a stack. Its rows list each branch from the innermost call out, with a running branch first,
/// and then the race itself. A guard or a handler comes before the body, and what is set aside after it.
std::vector<StackRow> stack_of(const Moment& moment, const Moment::Monster& monster);

}  // namespace gfc::debugger
