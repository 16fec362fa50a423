#pragma once

#include "base/diagnostics.h"
#include "ir/module.h"
#include "sbl/syntax.h"

namespace gfc::sbl {

struct Options {
  /// Ticks a second, for `0.5s`.
  std::int64_t tick_rate = 25;
  std::string extern_prefix = "sbl_";
};

/// Resolves names, checks types and lowers to the IR, in one pass. The module is sound only if there were no errors.
ir::Module check(const syntax::File& file, const Options& options, Diagnostics& diagnostics);

}  // namespace gfc::sbl
