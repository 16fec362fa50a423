#pragma once

#include "debugger/remembered_locals.h"

namespace gfc::debugger {

/// A monster, live or copied, with its kind.
struct Subject {
  const sbl_monster* data = nullptr;
  const MonsterKind* kind = nullptr;
};

/// Follows the probes of a step, and so knows which calls are running, and what their locals hold.
class CallTracker {
 public:
  /// One call of an entry point. An extern, or a test's `send`, can start another monster's inside it.
  struct Run {
    Subject monster;
    std::uint32_t id = 0;
    bool is_tick = false;
    std::size_t first_call = 0;
    std::uint64_t serial = 0;
    /// The last probe of the run that it is inside of.
    const ProbeSite* outer_site = nullptr;
  };

  void begin_step();
  void follow(const CodeMap& code, const ProbeSite& site, const sbl_monster& monster,
              std::span<const sbl_value> values);
  /// For the runs that the virtual machine has cut off.
  void end_runs();

  /// From the outermost.
  std::span<const Run> runs() const { return runs_; }
  /// The calls of the monster's innermost run, from the outermost. None if it is not running.
  std::span<const Activation> calls_of(std::uint32_t monster) const;
  /// Whether the monster has had its turn in the step that is under way.
  bool has_ticked(const Subject& monster) const;

  /// Null if its value is no longer known.
  const std::byte* find_local(const sbl_monster& monster, const Activation& call, std::uint32_t index) const;
  /// Changes a part of a local, wherever the code will read it from.
  void set_local(sbl_monster& monster, const Activation& call, std::uint32_t index, std::uint32_t offset,
                 std::span<const std::byte> bytes);

  RememberedLocals locals;

 private:
  void end_run();
  Activation& enter(const ProbeSite& site);
  void push_call(const Routine& routine);
  void remember(const ir::Types& types, const Activation& call, std::uint32_t index, std::span<const sbl_value> values);

  std::vector<Run> runs_;
  /// Those of all the runs, and the last probe in the innermost.
  std::vector<Activation> calls_;
  const ProbeSite* last_site_ = nullptr;
  std::uint64_t runs_begun_ = 0;
  /// A test has its turn first, and then the monsters have theirs in id order.
  bool has_test_ticked_ = false;
  std::optional<std::uint32_t> last_to_tick_;
};

}  // namespace gfc::debugger
