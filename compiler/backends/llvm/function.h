#pragma once

#include "backends/llvm/data.h"

namespace gfc::codegen {

class Dwarf;

/// The parameters that every function takes before its own.
enum ImplicitParameter : unsigned { self_parameter, host_parameter, frame_parameter, implicit_parameter_count };

/// Writes the body of `functions[id]`. `dwarf` is null if no debug information is wanted.
void lower_function(const ir::Module& flat, ir::FunctionId id, const std::vector<llvm::Function*>& functions,
                    Data& data, Dwarf* dwarf);

}  // namespace gfc::codegen
