#pragma once

#include "agree/agreement.h"
#include "ir/module.h"

namespace gfc::test {

/// Takes the calls of the host out of the module's last monster, so that `tick_all` may reorder a crowd of them, and
/// holds that to `tick` on each in turn, byte for byte. So it does the steps with which a world runs it. The first
/// extern var must be an int, and the first event take one.
void compare_crowd(const ir::Module& module, std::uint32_t seed, Agreement& agreement);

}  // namespace gfc::test
