#pragma once

#include <span>

#include "ir/lower/frames.h"

namespace gfc::ir {

struct WaitPlace {
  BlockId block;
  const Instruction* instruction;
};

/// A local that may be read after some wait.
struct KeptValue {
  LocalId local;
  /// Its first write. Null for a parameter.
  const Instruction* definition;
  /// A hash of how it is computed, which no number and no text has a part in.
  std::uint64_t derivation;
  /// As indices of the waits.
  std::vector<runtime::sbl::Slot::Points> live;
};

/// `waits` are the function's, in block order.
std::vector<KeptValue> kept_values(const Module& module, const Function& function, const Frame& frame,
                                   std::span<const WaitPlace> waits);

/// `patrol` for `Guard.state.patrol`.
inline std::string_view unqualified(std::string_view name) { return name.substr(name.rfind('.') + 1); }

}  // namespace gfc::ir
