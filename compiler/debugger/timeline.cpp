#include "debugger/timeline.h"

#include <algorithm>
#include <utility>

namespace gfc::debugger {
namespace {

/// Either of these takes a few milliseconds to run again.
constexpr std::uint32_t ticks_between_checkpoints = 256;
constexpr std::uint64_t events_between_checkpoints = 50'000;

std::vector<Diagnostic> failures_of(const engine::Session& session) {
  if (const std::optional<Diagnostic> failure = session.failure()) return {*failure};
  return session.traps();
}

}  // namespace

Timeline::Timeline(const engine::Scenario& scenario) : scenario_(scenario) {
  // The virtual machine starts at once, and its probes give the addresses of locals.
  engine::Session::Setup setup{engine::Engine::interpreter};
  setup.instrument = [&scenario](ir::Module module) {
    module.probing = scenario.is_recording ? ir::Probing::everything : ir::Probing::editable;
    return module;
  };
  setup.listen = std::bind_front(&Timeline::hear_entry, this);
  setup.probe = [this](sbl_monster& monster, std::uint32_t note, std::span<const sbl_value> values) {
    hear_probe(monster, note, values);
  };
  setup.on_load = [this] {
    calls_.locals = {};
    note_earlier_traps();
  };
  session_ = scenario.start(std::move(setup));
  follow_code();
  note_earlier_traps();
  keep_checkpoint();
  go_to(start());
}

std::optional<Subject> Timeline::find(sbl_entity entity) const {
  std::optional<engine::Session::Monster> found = entity == sbl::test_entity ? session_->tester() : std::nullopt;
  if (!found) found = session_->find(entity);
  return found ? std::optional(Subject{found->base, &code_->kind(session_->kind_of(*found))}) : std::nullopt;
}

Timeline::Outcome Timeline::advance(Observer& observer, const Pause& pause) {
  return has_ended() ? Outcome::ended : play({here_, {UINT32_MAX, Position::after_all}, &observer, true}, pause);
}

Timeline::Outcome Timeline::go_to(Position position, const Pause& pause) {
  return play({position, position, nullptr, true}, pause);
}

std::optional<Position> Timeline::review(Position from, Position to, Observer& observer) {
  return from < to && play({from, to, &observer}, {}) == Outcome::ended ? std::optional(now_) : std::nullopt;
}

Position Timeline::checkpoint_by(Position position) const {
  const std::optional<engine::Session::Snapshot> recorded = session_->recorded_snapshot(position.tick);
  return {std::max(checkpoints_.latest_by(position.tick).snapshot.tick, recorded ? recorded->tick : 0), 0};
}

void Timeline::alter(Alteration alteration) {
  alterations_.erase(alterations_.upper_bound(here_), alterations_.end());
  alterations_.emplace(here_, std::move(alteration));
  checkpoints_.forget_after(here_.tick);
  last_tick_.reset();
  can_go_on_ = false;
  go_to(here_);
}

Timeline::Outcome Timeline::play(Pass pass, const Pause& pause) {
  pass_ = pass;
  restore_by(pass.from.tick);
  for (;;) {
    now_ = {session_->tick(), 0};
    const Checkpoints::Checkpoint& last = checkpoints_.latest_by(now_.tick);
    const std::uint32_t age = now_.tick - last.snapshot.tick;
    const bool is_due = age >= ticks_between_checkpoints ||
                        events_since_checkpoint_ >= std::max<std::uint64_t>(events_between_checkpoints, last.bytes);
    if (age > 0 && (is_due || now_.tick == pass.from.tick)) keep_checkpoint();
    if (age == 0) events_since_checkpoint_ = 0;
    observer_ = nullptr;
    calls_.begin_step();
    apply_alterations();
    if (const bool has_arrived = now_ >= pass.to; has_arrived || (now_ > here_ && pause && pause())) {
      end_pass();
      return has_arrived ? Outcome::arrived : Outcome::paused;
    }
    can_go_on_ = false;
    const bool goes_on = step();
    if (pass_.is_over) return Outcome::arrived;
    can_go_on_ = goes_on;
    if (goes_on) continue;
    last_tick_ = now_.tick;
    now_.ordinal = Position::after_all;
    apply_alterations();
    end_pass();
    if (pass.moves) ending_ = {failures_of(*session_), session_->divergence()};
    return Outcome::ended;
  }
}

/// A recording's own snapshots lack the locals that monsters no longer need, so they are used only to go far.
void Timeline::restore_by(std::uint32_t tick) {
  const Checkpoints::Checkpoint& own = checkpoints_.latest_by(tick);
  const bool can_stay = can_go_on_ && session_->tick() <= tick && session_->tick() >= own.snapshot.tick;
  const std::uint32_t nearest = can_stay ? session_->tick() : own.snapshot.tick;
  std::optional<engine::Session::Snapshot> recorded;
  if (tick - nearest > ticks_between_checkpoints) recorded = session_->recorded_snapshot(tick);
  const bool jumps = recorded && recorded->tick > nearest;
  if (can_stay && !jumps) return;
  can_go_on_ = false;
  session_->restore(jumps ? *recorded : own.snapshot);
  can_go_on_ = true;
  follow_code();
  calls_.locals = jumps ? RememberedLocals() : own.locals;
  note_earlier_traps();
}

void Timeline::keep_checkpoint() {
  std::vector<engine::Session::Monster> monsters = session_->monsters();
  if (const std::optional<engine::Session::Monster> test = session_->tester()) monsters.push_back(*test);
  calls_.locals.keep_only(monsters);
  checkpoints_.add(session_->snapshot(), calls_.locals);
  events_since_checkpoint_ = 0;
}

bool Timeline::step() {
  observer_ = now_.tick >= pass_.from.tick ? pass_.observer : nullptr;
  if (observer_ != nullptr) observer_->look_afresh(*this);
  has_host_run_ = false;
  moved_early_.clear();
  const bool goes_on = session_->step();
  calls_.end_runs();
  follow_code();
  // No probe tells of a trap in an initial value.
  const std::vector<engine::Session::Monster> survivors = session_->monsters();
  for (const engine::Session::Monster& each : survivors) {
    if (each.base->status == SBL_TRAPPED && !trapped_.contains(each.base->id))
      raise_trap({each.base, &code_->kind(session_->kind_of(each))});
  }
  raise({.kind = Event::Kind::step_ends, .survivors = survivors});
  events_since_checkpoint_ += now_.ordinal;
  return goes_on;
}

void Timeline::end_pass(Subject concerned) {
  pass_.is_over = true;
  if (!pass_.moves) return;
  moment_ = std::make_unique<Moment>(*session_, *code_, calls_, concerned);
  here_ = now_;
  ending_ = {};
}

void Timeline::apply_alterations() {
  for (auto [each, end] = alterations_.equal_range(now_); each != end; ++each) {
    const Alteration& change = each->second;
    sbl_monster& monster = *const_cast<sbl_monster*>(find(change.monster).value().data);
    if (change.local) {
      calls_.set_local(monster, change.local->first, change.local->second, change.offset, change.bytes);
    } else {
      std::ranges::copy(change.bytes, reinterpret_cast<std::byte*>(&monster) + change.offset);
    }
    if (observer_ != nullptr) observer_->look_afresh(*this);
  }
}

void Timeline::follow_code() {
  const engine::Session::Code& current = session_->code();
  code_ = &codes_.try_emplace(&current, current).first->second;
}

void Timeline::hear_probe(const sbl_monster& monster, std::uint32_t note, std::span<const sbl_value> values) {
  using Kind = ir::Probe::Kind;
  // The tick must run to its end, but nothing is kept of the rest of it.
  if (pass_.is_over) return;
  if (&code_->code() != &session_->code()) follow_code();
  const ProbeSite& site = code_->site(note);
  const Kind kind = site.probe.kind;
  if (std::exchange(has_host_run_, false) || kind == Kind::run_begins || kind == Kind::run_ends)
    raise({Event::Kind::host_has_run, running()});
  // A built-in function has no probes, so its trap shows at the next one.
  const bool has_trapped = monster.status == SBL_TRAPPED && !trapped_.contains(monster.id);
  if (has_trapped && kind != Kind::trapped) raise_trap(running());
  const Subject before = running();
  calls_.follow(*code_, site, monster, values);
  const Subject self = kind == Kind::run_ends ? before : running();
  switch (kind) {
    case Kind::mark:
      raise({site.mark->is_step() ? Event::Kind::statement : Event::Kind::body_begins, self, site.mark});
      break;
    case Kind::run_begins:
      if (site.begins_tick && starts_first_state(self)) raise({Event::Kind::state_entered, self});
      break;
    case Kind::run_ends:
      has_host_run_ = !calls_.runs().empty();
      raise({Event::Kind::run_ends, self});
      break;
    case Kind::state_entered:
      if (code_->read(monster, ir::builtin::ticks) == 0 && !calls_.runs().back().is_tick)
        moved_early_.insert(monster.id);
      raise({Event::Kind::state_entered, self});
      break;
    case Kind::field_written: raise({Event::Kind::assigned, self}); break;
    case Kind::host_call: has_host_run_ = true; break;
    case Kind::trapped: raise_trap(self); break;
    case Kind::call:
    case Kind::local_written: break;
  }
}

void Timeline::hear_entry(const engine::TraceEntry& entry) {
  using Kind = engine::TraceEntry::Kind;
  const std::span<const Activation> stack = calls_.calls_of(entry.id);
  // The code that a reload has replaced is not probed.
  const Subject self = stack.empty() ? Subject() : running();
  if (entry.kind == Kind::failure) raise({Event::Kind::failed_expect, self, nullptr, entry.span, entry.text});
  if (entry.kind == Kind::print)
    raise({Event::Kind::print, self, nullptr, stack.empty() ? Span() : stack.back().place(), entry.text, entry.who});
}

/// No `goto` leads to the state that a monster is spawned in, which a test may choose.
bool Timeline::starts_first_state(const Subject& monster) const {
  return code_->read(*monster.data, ir::builtin::ticks) == 0 && !moved_early_.contains(monster.data->id) &&
         (scenario_.test != nullptr || std::cmp_equal(monster.data->state, monster.kind->monster->start));
}

void Timeline::raise(const Event& event) {
  if (pass_.is_over) return;
  ++now_.ordinal;
  bool stops = false;
  if (observer_ != nullptr && now_ > pass_.from) {
    stops = observer_->see(event, now_, *this);
  } else if (observer_ != nullptr) {
    observer_->pass(event, *this);
  }
  if (!alterations_.empty()) apply_alterations();
  if (stops || now_ == pass_.to) end_pass(event.monster);
}

void Timeline::raise_trap(const Subject& monster) {
  trapped_.insert(monster.data->id);
  // A world makes a monster trap in order to stop it, if the game removes it during one of its own calls.
  const std::vector<engine::Session::Monster> present = session_->monsters();
  if (!monster.kind->is_test && std::ranges::count(present, monster.data, &engine::Session::Monster::base) == 0) return;
  const sbl_type& type = code_->code().executable->type_of(*monster.kind->monster);
  const auto [place, reason] = session_->trap_of({const_cast<sbl_monster*>(monster.data), &type, monster.data->entity});
  raise({Event::Kind::trap, monster, nullptr, place, reason});
}

/// Those of a run's first monsters are news in its first tick.
void Timeline::note_earlier_traps() {
  trapped_.clear();
  if (session_->tick() == 0) return;
  for (const engine::Session::Monster& each : session_->monsters()) {
    if (each.base->status == SBL_TRAPPED) trapped_.insert(each.base->id);
  }
}

}  // namespace gfc::debugger
