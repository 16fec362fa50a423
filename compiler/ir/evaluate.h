#pragma once

#include "ir/instructions.h"

namespace gfc::ir {

/// The bits that a pure instruction gives for scalar constants: the definition that every engine must agree with.
/// Nothing for an int divided by zero.
std::optional<std::uint32_t> evaluate(Op op, const std::vector<Operand>& operands);

}  // namespace gfc::ir
