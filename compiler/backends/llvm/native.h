#pragma once

#include <memory>
#include <string>

#include "ir/abi/executable.h"
#include "ir/debug_info.h"

namespace gfc::codegen {

class Cache;

enum class Form { object, assembly, llvm_text };

/// What compiling may use to take less time. Neither makes any difference to the result.
struct Resources {
  unsigned threads = 1;
  /// Null for none. It keeps only objects.
  Cache* cache = nullptr;
};

/// The LLVM triple for what `--target` was given: a short name, or a triple. Throws Failure for one that gfc cannot
/// compile for.
std::string target_triple(const std::string& name);

/// Compiles a flat module for any processor of the target's kind. The same module gives the same bytes.
std::string compile(const ir::Module& flat, Form form, const std::string& target = "host",
                    ir::DebugInfo debug_info = ir::DebugInfo::none, const Resources& resources = {});

/// Compiles a flat module for this very processor. `externs` must hold all that it calls.
std::unique_ptr<ir::Executable> jit_compile(const ir::Module& flat, const ir::Externs& externs);

}  // namespace gfc::codegen
