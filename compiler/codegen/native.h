#pragma once

#include <string>

#include "ir/module.h"

namespace gfc::codegen {

enum class Form { object, assembly, llvm_text };

/// Compiles a flat module at O2 for any processor of the host's kind. The same module gives the same bytes.
std::string compile(const ir::Module& flat, Form form);

}  // namespace gfc::codegen
