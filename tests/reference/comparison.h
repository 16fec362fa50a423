#pragma once

#include <cstdint>

#include "agree/agreement.h"

namespace gfc::test::reference {

/// Runs a generated program of the discrete dialect on the compiler's interpreter and on the reference, which walks the
/// typed program, and compares all that their host sees.
void compare_with_reference(std::uint32_t seed, Agreement& agreement);

}  // namespace gfc::test::reference
