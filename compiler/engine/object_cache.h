#pragma once

#include <functional>

#include "backends/llvm/cache.h"
#include "ir/behaviour.h"

namespace gfc::engine {

/// Gives the header and the object of a source, without even flattening it, if neither it nor its modules have changed
/// since they were stored. Otherwise it gives what `build` does. That can still find most of its code in the cache.
std::vector<Artifact> cached_outputs(const ir::Behaviour& behaviour, const Arguments& arguments, codegen::Cache* cache,
                                     const std::function<std::vector<Artifact>()>& build);

}  // namespace gfc::engine
