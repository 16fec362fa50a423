#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/source.h"

/// What a user asks to stop at.
namespace gfc::debugger {

/// A monster's id. A test has one too, and a script has that of its role.
using ThreadId = std::uint32_t;

/// Stops before a statement. If none starts on the line, it moves to the next line of that function that has one.
struct AtLine {
  /// As the SourceFile has it.
  Path file;
  std::uint32_t line = 0;
  /// Chooses among the statements of the line. 0 takes the first, or the body of a guard that is written on one line.
  std::uint32_t column = 0;

  bool operator==(const AtLine&) const = default;
};

/// Stops when a monster enters a state, such as `patrol` or `Guard.patrol`. The latter takes in the heirs of `Guard`.
struct OnState {
  std::string name;

  bool operator==(const OnState&) const = default;
};

/// Stops just after a monster's variable, or a part of it, has been given another value.
struct OnChange {
  /// From `Debugger::watchable`. It is plain text, and means the same in another run of the program.
  std::string variable;

  bool operator==(const OnChange&) const = default;
};

struct OnTrap {
  bool operator==(const OnTrap&) const = default;
};

struct OnFailedExpect {
  bool operator==(const OnFailedExpect&) const = default;
};

struct Breakpoint {
  /// The caller's own number for it, which a Stop gives back.
  std::uint32_t id = 0;
  std::variant<AtLine, OnState, OnChange, OnTrap, OnFailedExpect> trigger;
  /// SBL that gives a bool. For an OnChange, it sees the members of the monster that has the variable. Each of these
  /// three may be empty.
  std::string condition;
  /// `3` or `== 3` for the third hit, `>= 3`, `> 3`, `<= 3`, `< 3`, or `% 3` for every third. Hits are counted away
  /// from the moment at which the breakpoint was set, so going backwards, `3` is the third last before that moment.
  std::string hit_count;
  /// Text with expressions in braces. It is written to the output, going forwards, and the breakpoint never stops.
  std::string log_message;

  bool operator==(const Breakpoint&) const = default;
};

/// What became of a breakpoint.
struct Placement {
  /// Why it can never be hit. Empty if it can.
  std::string problem;
  /// The statement or the state, for a breakpoint that has one.
  Span place;
};

}  // namespace gfc::debugger
