#pragma once

#include "ir/module.h"

/// Machine code is made in *pieces*, each of which can be compiled alone and cached. A piece holds a monster or a few
/// small ones, or else *linked* functions: those that many monsters share, and the parts of a large one. Any other
/// function is copied into each piece that calls it, where it can be inlined.
namespace gfc::ir {

/// It depends on nothing but the module, and an edit of one monster seldom changes where the others go.
struct PiecePlan {
  struct Members {
    /// Unique in the module.
    std::string name;
    std::vector<std::size_t> monsters;
    std::vector<FunctionId> functions;
  };

  explicit PiecePlan(const Module& flat);

  std::vector<Members> pieces;
  /// By function: the one that is called in its place, which is itself unless it has a linked twin.
  std::vector<FunctionId> stand_ins;
  /// By function: its unique name if it is linked, and otherwise empty.
  std::vector<std::string> link_names;
  /// By function: whether it can come to call the host.
  std::vector<bool> calls_host;
};

}  // namespace gfc::ir
