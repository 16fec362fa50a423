#pragma once

#include "ir/c_statements.h"

namespace gfc::ir {

/// The definition of a flat function. Forward branches become `if` and `else`, and other jumps `goto`.
std::string write_c_function(const Module& flat, const CFunctions& functions, FunctionId id, CData& data);

}  // namespace gfc::ir
