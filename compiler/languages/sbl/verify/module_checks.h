#pragma once

#include <span>

#include "ir/call_graph.h"
#include "ir/lower/frames.h"
#include "languages/sbl/check/check.h"

namespace gfc::sbl {

/// Holds a module to the limits on calls, the stack and a monster's size. The module must outlive it.
class LimitChecker {
 public:
  explicit LimitChecker(const ir::Module& module);

  /// Whether it takes the functions' code to tell that each monster is within the limit.
  bool may_be_too_large() const { return may_be_too_large_; }

  /// Finds recursion, and then, if there has been no error, what is too large.
  void check(bool is_sound, Diagnostics& diagnostics) const;
  /// The same for each test with its stand-ins in place, up to the first error. The module itself must have passed.
  void check_tests(std::span<const Test> tests, const std::stop_token& cancellation, Diagnostics& diagnostics) const;

 private:
  /// What the longest chain of calls from a function takes, with and without its own locals.
  struct Stack {
    std::uint64_t bytes = 0;
    std::uint64_t callees_bytes = 0;
    std::uint64_t calls = 0;
  };

  void check_stacks(Diagnostics& diagnostics) const;
  void check_sizes(Diagnostics& diagnostics) const;
  /// By function: whether it is sure to break no limit as a stand-in, wherever its extern is called.
  std::vector<bool> harmless_stand_ins() const;

  const ir::Module& module_;
  ir::CallGraph graph_;
  /// Both by function.
  std::vector<Stack> stacks_;
  std::vector<ir::Frame> frame_bounds_;
  bool may_be_too_large_;
};

}  // namespace gfc::sbl
