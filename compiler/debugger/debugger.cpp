#include "debugger/debugger.h"

#include <algorithm>

#include "debugger/lines.h"
#include "debugger/navigator.h"
#include "debugger/script_scenario.h"
#include "debugger/variables.h"

namespace gfc::debugger {

struct Debugger::State {
  State(const Debugger& owner, engine::Scenario its_scenario)
      : scenario(std::move(its_scenario)), navigator(timeline, owner.on_output, owner.should_pause) {}

  /// The one that is running comes first.
  std::vector<DebuggedProgram> programs() const {
    const CodeMap& code = timeline.moment().code();
    std::vector<DebuggedProgram> all{
        {&code.compiled(), code.is_for_scripts() ? &code.code().module : &code.compiled().whole}};
    for (const sbl::Compiled* program : scenario.programs) {
      if (program != &code.compiled()) all.push_back({program, &program->whole});
    }
    return all;
  }

  FrameVariables variables_in(std::optional<FrameId> frame) const {
    const std::vector<Moment::Monster>& monsters = timeline.moment().monsters();
    if (monsters.empty()) {
      frame.reset();
    } else if (!frame) {
      frame = {monsters.front().subject.data->id};
    }
    return {timeline.moment(), frame, !scenario.is_recording};
  }

  engine::Scenario scenario;
  Timeline timeline{scenario};
  Navigator navigator;
};

Debugger::Debugger(const engine::Scenario& scenario) : state_(std::make_unique<State>(*this, scenario)) {}

Debugger::Debugger(const sba::Script& actor, const sba::Script* patient, std::uint32_t seed)
    : Debugger(scenario_of_scripts(actor, patient, seed)) {}

Debugger::~Debugger() = default;

std::vector<const SourceFile*> Debugger::sources() const {
  std::vector<const SourceFile*> files;
  for (const DebuggedProgram& program : state_->programs()) {
    for (const ir::Function& function : program.module->functions) {
      if (!function.marks.empty() && std::ranges::count(files, function.span.file) == 0)
        files.push_back(function.span.file);
    }
  }
  return files;
}

std::vector<Span> Debugger::breakpoint_places(const Path& file) const {
  for (const DebuggedProgram& program : state_->programs()) {
    if (std::vector<Span> places = statements_in(*program.module, file); !places.empty()) return places;
  }
  return {};
}

std::vector<Placement> Debugger::set_breakpoints(const std::vector<Breakpoint>& breakpoints) {
  return state_->navigator.set_breakpoints(breakpoints, state_->programs());
}

Stop Debugger::resume(Direction direction) { return state_->navigator.move(direction, nullptr); }

Stop Debugger::step(ThreadId thread, Step step, Direction direction) {
  StepGoal goal(state_->timeline.moment(), thread, step, direction);
  return state_->navigator.move(direction, &goal);
}

Stop Debugger::go_to_tick(std::uint32_t tick) { return state_->navigator.go_to_tick(tick); }

Stop Debugger::step_to_entry() {
  StepGoal goal;
  return state_->navigator.move(Direction::forwards, &goal);
}

std::uint32_t Debugger::tick() const { return state_->timeline.here().tick; }
std::uint32_t Debugger::first_tick() const { return state_->scenario.first_tick; }
std::optional<std::uint32_t> Debugger::last_tick() const { return state_->timeline.last_tick(); }
bool Debugger::is_recording() const { return state_->scenario.is_recording; }
std::vector<Diagnostic> Debugger::failures() const { return state_->timeline.ending().failures; }

std::vector<Thread> Debugger::threads() const {
  const Moment& moment = state_->timeline.moment();
  std::vector<Thread> all;
  for (const Moment::Monster& monster : moment.monsters()) {
    const auto [data, kind] = monster.subject;
    Thread& thread = all.emplace_back(Thread{data->id, monster.name, "", kind->is_test});
    if (data->status != SBL_RUNNING) {
      thread.state = engine::status_of(*data);
    } else if (!kind->is_test && !moment.code().is_for_scripts()) {
      thread.state = kind->monster->states[data->state].name;
    }
  }
  return all;
}

std::vector<StackFrame> Debugger::stack(ThreadId thread) const {
  const Moment& moment = state_->timeline.moment();
  std::vector<StackFrame> frames;
  for (StackRow& row : stack_of(moment, moment.thread(thread))) frames.push_back(std::move(row.shown));
  return frames;
}

std::vector<Variable> Debugger::variables(const VariableId& parent, std::uint32_t first, std::uint32_t count) const {
  return state_->variables_in(parent.frame).list(parent, first, count);
}

Variable Debugger::evaluate(std::optional<FrameId> frame, std::string_view expression) const {
  return state_->variables_in(frame).evaluate(expression);
}

Variable Debugger::set_variable(const VariableId& parent, std::string_view name, std::string_view expression) {
  state_->navigator.alter(state_->variables_in(parent.frame).alteration_of(parent, name, expression));
  return state_->variables_in(parent.frame).child(parent, name);
}

Watchable Debugger::watchable(const VariableId& parent, std::string_view name) const {
  return state_->variables_in(parent.frame).watchable(parent, name);
}

Watchable Debugger::watchable(std::optional<FrameId> frame, std::string_view path) const {
  return state_->variables_in(frame).watchable(path);
}

}  // namespace gfc::debugger
