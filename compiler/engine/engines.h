#pragma once

#include <memory>
#include <span>

#include <gfc/jit.h>

#include "core/diagnostics.h"
#include "ir/abi/executable.h"

namespace gfc::engine {

/// `tiered` starts on the interpreter, and changes to the JIT's code if it runs for long enough: see TieredCode.
enum class Engine { jit, interpreter, tiered };

/// The flat module must outlive the result, and `externs` must hold all that it calls.
std::unique_ptr<ir::Executable> load(const ir::Module& flat, const ir::Externs& externs, Engine engine);

ir::Externs externs_from(std::span<const gfc_extern> functions);
/// What scripts call.
ir::Externs stage_externs();

/// An error for each function of the host's that the flat module calls and `externs` lacks. `advice` ends the message.
std::vector<Diagnostic> undefined_externs(const ir::Module& flat, const ir::Externs& externs, std::string_view advice);

template <typename Function>
void* address_of(Function* function) {
  return reinterpret_cast<void*>(function);
}

}  // namespace gfc::engine
