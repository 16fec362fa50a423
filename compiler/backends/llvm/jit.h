#pragma once

#include <functional>
#include <memory>
#include <span>

#include "ir/abi/executable.h"

namespace gfc::codegen {

/// What another engine has made for a module, and the host already knows by address.
struct KnownDescriptors {
  /// For each of the module's monsters.
  std::span<const sbl_type> types;
  std::span<const sbl_event> events;
  decltype(sbl_program::log) log;
};

/// Compiles code that can take over from that engine, since it spawns, sends and logs with the known descriptors. It
/// asks `is_abandoned` between passes, and gives null soon after that is first true.
std::unique_ptr<ir::Executable> jit_compile_successor(const ir::Module& flat, const ir::Externs& externs,
                                                      const KnownDescriptors& known,
                                                      std::function<bool()> is_abandoned);

}  // namespace gfc::codegen
