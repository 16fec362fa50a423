#pragma once

#include "dap/fields.h"
#include "debugger/debugger.h"
#include "engine/scenario.h"
#include "project/project.h"

namespace gfc::dap {

/// The program that a `launch` names, compiled and ready for its first tick.
struct Debuggee {
  /// Throws Failure for arguments that cannot be met.
  explicit Debuggee(const Fields& launch);

  /// The folder that the client gave as `cwd`. Empty if it gave none.
  Path workspace;
  Project project;
  std::vector<AnalysedUnit> units;
  /// Absent for scripts.
  std::optional<engine::Scenario> scenario;
  /// Why the program cannot run, if it cannot. There is then no debugger.
  std::vector<Diagnostic> errors;
  std::optional<debugger::Debugger> debugger;

  bool is_recording() const { return scenario && scenario->is_recording; }
  /// Null unless it is a test, or the recording of one.
  const sbl::Test* test() const { return scenario ? scenario->test : nullptr; }
};

}  // namespace gfc::dap
