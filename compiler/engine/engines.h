#pragma once

#include <memory>
#include <span>

#include <gfc/jit.h>

#include "core/diagnostics.h"
#include "ir/abi/executable.h"

namespace gfc::engine {

enum class Engine { jit, interpreter };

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
