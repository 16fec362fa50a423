#pragma once

#include <csignal>

namespace gfc::os {

/// While it exists, this thread takes no signal but those of its own faults. A thread that it starts meanwhile never
/// does.
class BlockedSignals {
 public:
  BlockedSignals();
  BlockedSignals(const BlockedSignals&) = delete;
  BlockedSignals& operator=(const BlockedSignals&) = delete;
  ~BlockedSignals();

 private:
  sigset_t before_{};
};

}  // namespace gfc::os
