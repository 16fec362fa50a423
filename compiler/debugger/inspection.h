#pragma once

#include <stdexcept>

#include "debugger/breakpoints.h"

/// What a stopped program shows: threads, stacks and variables.
namespace gfc::debugger {

/// A request that cannot be met. Its message is for the user, and the debugger is as it was.
class Refusal : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

struct Thread {
  ThreadId id;
  /// "Guard 0", "test" or "actor".
  std::string name;
  /// Its state's name, or else "stopped" or "trapped". Empty for a test or a script that is running.
  std::string state;
  bool is_test = false;
};

/// One row of a thread's stack. The innermost comes first.
struct StackFrame {
  /// Such as "patrol", "walk_to (branch 1 of the race, 12 ticks left)" or "patrol (set aside, 3 ticks left)".
  std::string name;
  /// Where it is running or waiting.
  Span place;
  /// An interrupt has paused it.
  bool is_set_aside = false;
  /// For a `wait` with a length: in how many ticks it goes on. It is 0 if that is in the tick that is under way.
  std::optional<std::uint32_t> ticks_left;
};

struct FrameId {
  ThreadId thread = 0;
  /// Into the thread's stack.
  std::uint32_t index = 0;
};

enum class Scope {
  /// The frame's parameters and locals, and the arguments of its state.
  locals,
  /// The monster's variables, with `state` and `tick`. For a script, the puppet's pose and traits.
  monster,
  /// What the arena knows of the monster. Empty in any other world.
  world,
};

/// A scope, a variable, or a part of one. It holds until the debugger next moves.
struct VariableId {
  FrameId frame;
  Scope scope = Scope::locals;
  /// If not empty, the path starts from this expression's value, and not from the scope.
  std::string expression;
  /// The index of a variable in the scope, then of a part in that, and so on.
  std::vector<std::uint32_t> path;
};

struct Variable {
  VariableId id;
  /// "hp", "x" or "[2]".
  std::string name;
  /// As SBL writes it. A long one is cut short with `...`.
  std::string value;
  std::string type;
  /// SBL that gives it in its frame, such as `route[2].x`. Empty if there is none.
  std::string expression;
  /// How many elements or fields it has. The parts of a monster's entity are that monster's variables.
  std::uint32_t part_count = 0;
  /// Its parts are elements, of which there may be many.
  bool has_elements = false;
  bool can_be_set = false;
};

/// A variable that can take a data breakpoint.
struct Watchable {
  OnChange trigger;
  /// "slots of Captain 0".
  std::string description;
};

}  // namespace gfc::debugger
