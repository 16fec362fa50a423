#pragma once

#include <unordered_map>

#include "debugger/code_map.h"

namespace gfc::debugger {

/// One call of a routine, which may be running or waiting.
struct Activation {
  const Routine* routine = nullptr;
  ir::InstructionId at;
  /// Null before the first.
  const ir::Mark* statement = nullptr;
  /// Where its frame lies in the monster, if it has one.
  std::uint32_t frame = 0;
  /// For one that is running, how many runs its own is inside of.
  std::optional<std::uint32_t> run;

  Span place() const { return statement != nullptr ? statement->span : routine->function->span; }
};

/// A copy of what was last written to each named local. A monster keeps only the locals that it will read again, and
/// the virtual machine's stack is gone by the time that the debugger stops, but a user wants to see them all.
class RememberedLocals {
 public:
  struct Local {
    /// Empty until it is written.
    std::vector<std::byte> bytes;
    /// Where the running code has it, which is good only during the run that has this serial number.
    std::byte* address = nullptr;
    std::uint64_t run_serial = 0;
  };

  /// `index` is among the routine's named locals.
  Local& at(std::uint32_t monster, const Activation& call, std::uint32_t index);
  /// Null if it has not been written since the debugger began to look.
  const Local* find(std::uint32_t monster, const Activation& call, std::uint32_t index) const;

  /// Forgets what no monster of these can be waiting with. They are in id order.
  void keep_only(const std::vector<engine::Session::Monster>& monsters);
  std::size_t size_in_bytes() const;

 private:
  /// SBL has no recursion, so a call that waits is known by its monster and its frame, and any other by its run.
  struct Key {
    const Routine* routine;
    std::uint32_t owner, frame;

    bool operator==(const Key&) const = default;
  };
  struct KeyHash {
    std::size_t operator()(const Key& key) const {
      constexpr std::size_t spread = 8191;
      return (key.routine->id * spread + key.frame) * spread + key.owner;
    }
  };

  static Key key_for(std::uint32_t monster, const Activation& call);

  std::unordered_map<Key, std::vector<Local>, KeyHash> calls_;
};

}  // namespace gfc::debugger
