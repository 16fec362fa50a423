#pragma once

#include <map>

#include "ir/module.h"

namespace gfc::ir {

/// Which `defer`s of a function are pending where. Each is known by the first of its blocks.
///
/// A branch of a fork starts with none, and so do the blocks of a `defer`: what is pending around those is run by the
/// code that started them.
struct Defers {
  struct Deferred {
    /// The block after its last.
    BlockId end;
    /// The one that is pending beneath it.
    std::optional<BlockId> outer;
    Span span;
  };

  explicit Defers(const Function& function);

  /// The one that became pending last.
  std::optional<BlockId> pending_in(BlockId block) const { return pending.empty() ? std::nullopt : pending[block]; }

  std::map<BlockId, Deferred> all;
  /// By block. Empty if the function has no `defer`.
  std::vector<std::optional<BlockId>> pending;
};

}  // namespace gfc::ir
