#pragma once

#include "debugger/debugger.h"
#include "engine/scenario.h"
#include "languages/sbl/language.h"
#include "project/disk.h"
#include "support/analysed.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {

using debugger::Direction;
using debugger::Step;
using StopReason = debugger::Stop::Reason;

/// Drives a debugger, and says in short texts what it shows.
class DebuggerDriver {
 public:
  explicit DebuggerDriver(debugger::Debugger& driven) : debugger_(driven) {
    driven.on_output = [this](const debugger::Output& output) {
      const std::uint32_t line = output.place.file != nullptr ? output.place.start().line : 0;
      said.push_back(formatted("{} {}:{} {}", output.tick, output.who, line, output.text));
    };
  }

  debugger::Debugger* operator->() const { return &debugger_; }

  debugger::Breakpoint at_line(std::uint32_t line, std::uint32_t column = 0) const {
    return {line, debugger::AtLine{debugger_.sources().back()->path(), line, column}};
  }
  debugger::Breakpoint on_change(std::string_view path, debugger::ThreadId thread = 0) const {
    return {1, debugger_.watchable(debugger::FrameId{thread}, path).trigger};
  }
  void break_at(const std::vector<debugger::Breakpoint>& breakpoints) const {
    for (const debugger::Placement& each : debugger_.set_breakpoints(breakpoints)) EXPECT_EQ(each.problem, "");
  }

  /// "tick:line" in a thread, and else the tick after "start", "end" or "tick".
  std::string place_of(const debugger::Stop& stop) const {
    if (stop.thread)
      return formatted("{}:{}", debugger_.tick(), debugger_.stack(*stop.thread).front().place.start().line);
    const char* word = stop.reason == StopReason::start ? "start" : stop.reason == StopReason::end ? "end" : "tick";
    return formatted("{} {}", word, debugger_.tick());
  }
  std::string resume(Direction direction = Direction::forwards) const { return place_of(debugger_.resume(direction)); }
  /// These give the places with spaces between them.
  std::string resume(int times, Direction direction = Direction::forwards) const {
    return repeated_moves(times, [&] { return debugger_.resume(direction); });
  }
  std::string step(int times, Step kind, Direction direction = Direction::forwards,
                   debugger::ThreadId thread = 0) const {
    return repeated_moves(times, [&] { return debugger_.step(thread, kind, direction); });
  }

  /// "name:line" for each frame.
  std::vector<std::string> stack(debugger::ThreadId thread = 0) const {
    std::vector<std::string> rows;
    for (const debugger::StackFrame& frame : debugger_.stack(thread))
      rows.push_back(formatted("{}:{}", frame.name, frame.place.start().line));
    return rows;
  }
  /// "a = 1; b = 2".
  std::string list(const debugger::VariableId& parent) const {
    std::vector<std::string> entries;
    for (const debugger::Variable& each : debugger_.variables(parent))
      entries.push_back(each.name + " = " + each.value);
    return joined(entries, "; ");
  }
  std::string locals(debugger::FrameId frame = {}) const { return list({frame, debugger::Scope::locals}); }
  std::string members(debugger::ThreadId thread = 0) const { return list({{thread}, debugger::Scope::monster}); }
  std::string value(std::string_view expression, debugger::FrameId frame = {}) const {
    return debugger_.evaluate(frame, expression).value;
  }

  /// "tick who:line text" for each output.
  std::vector<std::string> said;

 private:
  std::string repeated_moves(int times, const std::function<debugger::Stop()>& move) const {
    std::vector<std::string> places;
    for (; times > 0; --times) places.push_back(place_of(move()));
    return joined(places, " ");
  }

  debugger::Debugger& debugger_;
};

/// A run of the source's first test if it has one, and else of its last monster.
struct DebuggedRun {
  DebuggedRun(const std::string& source, std::optional<std::uint32_t> ticks, std::uint32_t count)
      : analysed("m.sbl", source), scenario(scenario_for(sbl::compiled_of(analysed.behaviour()), ticks, count)) {}

  static engine::Scenario scenario_for(const sbl::Compiled& compiled, std::optional<std::uint32_t> ticks,
                                       std::uint32_t count) {
    if (!compiled.tests.empty()) return engine::Scenario::of_test(compiled, compiled.tests.front(), 0);
    Disk disk;
    Diagnostics diagnostics;
    return engine::Scenario::of_cast(compiled, engine::choose_cast(compiled, {.count = count}, disk, diagnostics), 0,
                                     ticks);
  }

  Analysed analysed;
  engine::Scenario scenario;
  debugger::Debugger debugger{scenario};
};

class Debugged : public DebuggedRun, public DebuggerDriver {
 public:
  explicit Debugged(const std::string& source, std::optional<std::uint32_t> ticks = 100, std::uint32_t count = 1)
      : DebuggedRun(source, ticks, count), DebuggerDriver(debugger) {}
};

inline constexpr debugger::ThreadId test_thread = sbl::test_entity - 1;

/// Why the debugger refuses to do it.
inline std::string refusal_to(const std::function<void()>& request) {
  try {
    request();
  } catch (const debugger::Refusal& refusal) {
    return refusal.what();
  }
  return "it is not refused";
}

}  // namespace gfc::test
