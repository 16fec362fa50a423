#include "debugger/trigger.h"

#include <algorithm>

#include "debugger/lines.h"
#include "debugger/value_text.h"
#include "support/text.h"

namespace gfc::debugger {
namespace {

struct EventsOfTrigger {
  using enum Event::Kind;
  using Kinds = std::vector<Event::Kind>;

  Kinds operator()(const AtLine& /*line*/) const { return {statement}; }
  Kinds operator()(const OnState& /*state*/) const { return {state_entered}; }
  Kinds operator()(const OnChange& /*change*/) const { return {assigned, host_has_run, state_entered, step_ends}; }
  Kinds operator()(OnTrap /*trap*/) const { return {trap}; }
  Kinds operator()(OnFailedExpect /*expect*/) const { return {failed_expect}; }
};

bool is_named(const OnState& wanted, const ir::Monster& monster, const ir::State& state) {
  const std::string_view name = trimmed(wanted.name);
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos) return name == state.name;
  const std::string_view kind = name.substr(0, dot);
  return name.substr(dot + 1) == state.name &&
         (kind == monster.name || std::ranges::find(monster.ancestors, kind) != monster.ancestors.end());
}

/// The names of the kinds that can run the code at this place, or with no place, of all.
std::vector<std::string> kinds_at(const DebuggedProgram& program, Span place) {
  const sbl::Program& typed = program.compiled->program();
  const sbl::Monster* owner = place.file != nullptr ? typed.vantage_at(place).site.owner : nullptr;
  if (owner == nullptr) return names_in(program.module->monsters);
  std::vector<std::string> names{typed.tables.monsters[owner->index].name};
  for (const sbl::Monster* heir : owner->descendants()) names.push_back(typed.tables.monsters[heir->index].name);
  return names;
}

}  // namespace

Trigger::Trigger(Breakpoint breakpoint, std::span<const DebuggedProgram> programs, const View& view, Position now)
    : breakpoint_(std::move(breakpoint)), set_at_(now) {
  Scopes scopes;
  if (const auto* line = std::get_if<AtLine>(&breakpoint_.trigger)) {
    for (const DebuggedProgram& program : programs) place(*line, program, scopes);
    if (statements_.empty())
      placement_.problem = "no statement starts on this line, or after it in the same block of code";
  } else if (const auto* state = std::get_if<OnState>(&breakpoint_.trigger)) {
    for (const DebuggedProgram& program : programs) place(*state, program, scopes);
    if (scopes.empty()) placement_.problem = formatted("there is no state `{}`", excerpt(state->name));
  } else if (const auto* change = std::get_if<OnChange>(&breakpoint_.trigger)) {
    watch_ = Watch::from(*change);
    if (!watch_) placement_.problem = formatted("`{}` stands for no variable", excerpt(change->variable));
    if (const std::optional<Subject> owner = watch_ ? watch_->owner_in(view) : std::nullopt)
      scopes.emplace_back(&view.code().compiled(), EvaluationScope{{}, owner->kind->monster->name});
  }
  if (!trimmed(breakpoint_.hit_count).empty()) {
    hit_count_ = HitCount::parse(breakpoint_.hit_count);
    if (!hit_count_) placement_.problem = "a hit count reads like `3`, `>= 3`, `< 3` or `% 3`";
  }
  if (placement_.problem.empty()) check_expressions(scopes);
  if (!placement_.problem.empty()) return;
  for (const Event::Kind kind : std::visit(EventsOfTrigger(), breakpoint_.trigger))
    heeded_ |= 1U << static_cast<unsigned>(kind);
}

void Trigger::place(const AtLine& line, const DebuggedProgram& program, Scopes& scopes) {
  const std::optional<Span> statement = statement_for(*program.module, line);
  if (!statement) return;
  if (statements_.empty()) placement_.place = *statement;
  statements_.push_back(*statement);
  for (std::string& kind : kinds_at(program, *statement))
    scopes.emplace_back(program.compiled, EvaluationScope{*statement, std::move(kind)});
}

void Trigger::place(const OnState& state, const DebuggedProgram& program, Scopes& scopes) {
  for (const ir::Monster& monster : program.module->monsters) {
    for (const ir::State& each : monster.states) {
      const ir::Function& body = program.module->functions[each.body];
      if (body.is_test || !is_named(state, monster, each)) continue;
      if (scopes.empty()) placement_.place = body.span;
      scopes.emplace_back(program.compiled, EvaluationScope{start_of_body(body), monster.name});
    }
  }
}

/// It is enough that they make sense in one of the scopes.
void Trigger::check_expressions(const Scopes& scopes) {
  for (const auto& [program, scope] : scopes) {
    std::string mistake = compile(*program, scope).mistake;
    are_expressions_sound_ = mistake.empty();
    if (are_expressions_sound_ || placement_.problem.empty()) placement_.problem = std::move(mistake);
    if (are_expressions_sound_) return;
  }
}

Trigger::Expressions Trigger::compile(const sbl::Compiled& program, const EvaluationScope& scope) const {
  Expressions compiled;
  try {
    if (!trimmed(breakpoint_.condition).empty())
      compiled.condition = Expression::condition(program, scope, breakpoint_.condition);
    if (!breakpoint_.log_message.empty()) compiled.message.emplace(program, scope, breakpoint_.log_message);
  } catch (const EvaluationError& error) {
    compiled.mistake = error.what();
  }
  return compiled;
}

void Trigger::look_afresh(const View& view) {
  if (watch_) watch_->look_afresh(view);
}

void Trigger::pass(const Event& event, const View& view) {
  if (watch_ && heeds(event.kind)) watch_->notice(event, view);
}

std::optional<Trigger::Hit> Trigger::match(const Event& event, const View& view, Subject& self) {
  using enum Event::Kind;
  if (watch_) {
    std::optional<Watch::Change> change = watch_->notice(event, view);
    if (!change) return std::nullopt;
    self = change->owner;
    return Hit{Stop::Reason::data_breakpoint, event.monster.data != nullptr ? event.monster : self,
               std::move(change->description)};
  }
  if (event.kind == statement) {
    if (std::ranges::find(statements_, event.mark->span) == statements_.end()) return std::nullopt;
    return Hit{Stop::Reason::line_breakpoint, self};
  }
  if (event.kind == trap)
    return Hit{Stop::Reason::trap, self, formatted("{} trapped: {}", view.name_of(self), event.text)};
  if (event.kind == failed_expect) return Hit{Stop::Reason::failed_expect, self, std::string(event.text)};
  const ir::State& state = self.kind->monster->states[self.data->state];
  if (self.kind->is_test || !is_named(std::get<OnState>(breakpoint_.trigger), *self.kind->monster, state))
    return std::nullopt;
  return Hit{Stop::Reason::state_breakpoint, self, formatted("{} enters {}", view.name_of(self), state.name)};
}

const Trigger::Expressions& Trigger::expressions_for(const View& view, const Subject& self, const FrameValues& values) {
  const auto [known, is_new] = expressions_.try_emplace({self.kind, values.place().file, values.place().begin});
  if (is_new) known->second = compile(view.code().compiled(), values.scope());
  return known->second;
}

std::optional<Trigger::Hit> Trigger::see(const Event& event, Position position, const View& view) {
  Subject self = event.monster;
  std::optional<Hit> hit = match(event, view, self);
  if (!hit) return std::nullopt;

  const std::span<const Activation> calls =
      watch_ ? std::span<const Activation>() : view.calls().calls_of(self.data->id);
  const bool enters = event.kind == Event::Kind::state_entered && !watch_;
  const FrameValues values(view, self, calls.empty() ? nullptr : &calls.back(),
                           enters ? start_of_body(*self.kind->bodies[self.data->state]->function) : Span());
  const auto log = [&](std::string text) {
    hit->log = {Output::Kind::log_message, position.tick, view.name_of(hit->monster), values.place(), std::move(text)};
  };
  const Expressions& expressions = expressions_for(view, self, values);
  if (!expressions.mistake.empty() && are_expressions_sound_) return std::nullopt;
  try {
    if (!expressions.mistake.empty()) throw EvaluationError(expressions.mistake);
    if (expressions.condition && !expressions.condition->holds(values)) return std::nullopt;
  } catch (const EvaluationError& error) {
    const std::string complaint = formatted("the breakpoint's condition has no value: {}", error.what());
    if (!breakpoint_.log_message.empty()) log(complaint);
    hit->description += (hit->description.empty() ? "" : "; ") + complaint;
    return hit;
  }
  if (hit_count_) {
    if (position == set_at_) return std::nullopt;
    ++hits;
    if (!hit_count_->takes(position > set_at_ ? hits : 1 - hits)) return std::nullopt;
  }
  if (expressions.message) {
    const auto show = [&](const EvaluatedValue& value) {
      return text_of_value(view, *value.types, value.type, value.bytes.data());
    };
    log(expressions.message->write(values, show));
  }
  return hit;
}

}  // namespace gfc::debugger
