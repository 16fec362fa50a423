#pragma once

#include "ir/instructions.h"

/// What the IR keeps of the source for debuggers and coverage, and the probes by which those watch code run. None of it
/// is an instruction before flattening, so it cannot change a monster's layout, its schema or what it pays for work.
namespace gfc::ir {

/// A place in the source that control passes.
struct Mark {
  enum class Kind : std::uint8_t {
    /// The start of a function. A state's body passes it again each time that it starts over.
    entry,
    statement,
    /// A `wait until` or a `wait for`, which looks again in each tick, but passes its mark only once.
    polling_statement,
    /// The test of a guard.
    guard,
    /// A later part of a statement: the condition of an `else if`, or the step of a counted loop to its next turn.
    continuation,
    /// One of the blocks among which an `if`, a guard, a `match`, a `choose` or a `while` decides.
    arm,
  };

  Kind kind;
  /// An arm has that of its statement.
  Span span;
  /// For a statement or a guard that decides: how many arms are written, and whether it can take none. An arm that a
  /// constant rules out has no mark.
  std::uint32_t arms = 0;
  bool can_skip_arms = false;
  /// For an arm: the index of its statement's mark, and its own among that statement's arms.
  std::uint32_t decision = 0, arm = 0;

  /// Whether a debugger can stop at it.
  bool is_step() const { return kind != Kind::entry && kind != Kind::arm; }
};

/// A parameter or a local that the source names.
struct NamedLocal {
  /// Where it is declared, and the text in which it can be used.
  Span name, scope;
  /// A local of the function, or the value of a constant `let`.
  Operand value;
  bool is_mutable = false;
};

/// Which probes flattening writes. A monster is initialised without a host, so that has none. The last two levels, for
/// the debugger, have every kind, but only the marks that are steps or that start a state's body.
enum class Probing : std::uint8_t {
  none,
  /// The kinds `mark` and `state_entered`.
  marks,
  everything,
  /// The optimiser also leaves each local in its own place, so that the host can change it through the address that a
  /// `local_written` gave, until its function returns or waits.
  editable,
};

/// What a note of the kind `probe` tells of.
struct Probe {
  enum class Kind : std::uint8_t {
    mark,
    /// A `goto` or an `interrupt` has put the monster in a state.
    state_entered,
    /// The host has called an entry point of a running monster, and that is about to return.
    run_begins,
    run_ends,
    /// The instruction calls a function of the source. It comes again whenever a call that waits goes on or is dropped.
    call,
    /// The instruction is about to call or poll an extern, to print, send or spawn, or to report a failed `expect`.
    host_call,
    /// Its values are the whole local, and then the path to the part that the instruction wrote.
    local_written,
    /// The instruction has stored to a variable of this monster, or of another. A list's method has only one.
    field_written,
    /// The monster has trapped in the instruction.
    trapped,
  };

  Kind kind = Kind::mark;
  /// In the module before flattening. They are not set for the three kinds that entry points have.
  FunctionId function = 0;
  InstructionId instruction;
  /// Into the function's marks, or for `local_written` its named locals. For `run_begins`, into the module's
  /// monsters.
  /// For `run_ends`, it is 1 if the entry point is `tick`.
  std::uint32_t index = 0;
};

}  // namespace gfc::ir
