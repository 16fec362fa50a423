#pragma once

#include <memory>

#include "backends/llvm/cache.h"
#include "options/options.h"

namespace gfc::driver {

extern const Option cache_folder_option;
extern const Option no_cache_option;

/// The build cache that the options and the environment ask for, or null for none. It touches no file. Throws Failure
/// for a size that makes no sense.
std::unique_ptr<codegen::Cache> cache_for(const Arguments& arguments);

}  // namespace gfc::driver
