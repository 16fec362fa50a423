#pragma once

#include <gfc/bytecode.h>

#include "ir/instructions.h"

/// What the pure instructions give, by the definition in gfc/detail/arithmetic.h.
namespace gfc::ir {

/// For any pure instruction. `type` is that of its last operand, which is a scalar.
runtime::bytecode::Op operation_for(Op op, Type type);

/// For any but `select`. `type` is the operands'. An only operand is given twice, and an int's divisor is not zero. A
/// NaN may have any bits.
std::uint32_t evaluate(Op op, Type type, std::uint32_t a, std::uint32_t b);

/// For scalar constants, whose NaNs are canonical. Nothing for an int divided by zero.
std::optional<std::uint32_t> evaluate(Op op, const std::vector<Operand>& operands);

}  // namespace gfc::ir
