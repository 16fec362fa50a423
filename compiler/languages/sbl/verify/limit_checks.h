#pragma once

#include "core/diagnostics.h"
#include "ir/call_graph.h"
#include "languages/sbl/lower/lower.h"

namespace gfc::sbl {

/// Holds a lowered module to the limits on calls, the stack and a monster's size. The module must outlive it.
class LimitChecker {
 public:
  explicit LimitChecker(const ir::Module& module);

  void check_recursion(Diagnostics& diagnostics) const;
  /// Of stacks and monsters. Only for a module without errors, so `diagnostics` must have none.
  void check_sizes(Diagnostics& diagnostics) const;
  /// Both checks for each test with its stand-ins in place, up to the first error. The module itself must have passed.
  void check_tests(std::span<const Test> tests, const std::stop_token& cancellation, Diagnostics& diagnostics) const;

 private:
  /// What the longest chain of calls from a function takes, with and without its own locals.
  struct Stack {
    std::uint64_t bytes = 0;
    std::uint64_t callees_bytes = 0;
    std::uint64_t calls = 0;
  };

  void check_stacks(Diagnostics& diagnostics) const;
  /// By function: whether it is sure to break no limit as a stand-in, wherever its extern is called.
  std::vector<bool> harmless_stand_ins() const;

  const ir::Module& module_;
  ir::CallGraph graph_;
  /// By function.
  std::vector<Stack> stacks_;
};

}  // namespace gfc::sbl
