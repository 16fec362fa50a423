#pragma once

#include "ir/module.h"

namespace gfc::ir {

/// For each extern that is replaced, the function that takes its place, with its parameters. Without one, a call gives
/// zero, or for an action without a value true. A function that gives nothing can stand for that, which then succeeds.
using StandIns = std::map<ExternId, std::optional<FunctionId>>;

/// A module with only these monsters, in this order, and the functions that they need. Not for a flat one.
Module select(const Module& module, const std::vector<std::size_t>& monsters, const StandIns& stand_ins = {});

/// These monsters, and then the others that they can come to spawn.
std::vector<std::size_t> with_spawned(const Module& module, std::vector<std::size_t> monsters,
                                      const StandIns& stand_ins = {});

/// By function of a flat module: whether an entry point can come to call it.
std::vector<bool> used_functions(const Module& flat);

/// A function that the host must define.
struct HostFunction {
  /// Without the module's prefix.
  std::string name;
  /// Null for `print`, `send` and their kind.
  const Extern* declared;
  Span first_use;
};
std::vector<HostFunction> host_functions(const Module& flat);

/// Whether any function of a module, flat or not, calls one of the `runtime_externs`.
bool calls_host_function(const Module& module, std::string_view name);

}  // namespace gfc::ir
