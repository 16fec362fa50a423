#include "reference/actor.h"

#include <algorithm>
#include <ranges>

#include "reference/walker.h"
#include "support/format.h"

namespace gfc::test::reference {
namespace {

const sbl::Monster& monster_named(const sbl::Program& program, std::string_view name) {
  return *std::ranges::find(program.monsters, name, [](const sbl::Monster& each) { return each.written->name.text(); });
}

}  // namespace

Actor::Actor(Stage& its_stage, const sbl::Program& its_program, std::string_view its_kind, std::uint32_t its_id,
             const NamedValues& parameters, Rules& used)
    : stage(its_stage),
      program(its_program),
      kind(monster_named(its_program, its_kind)),
      id(its_id),
      used_(used),
      current_{outline().start} {
  initialise(parameters);
}

void Actor::initialise(const NamedValues& parameters) {
  const ir::Module& tables = program.tables;
  for (const ir::FieldId field : tables.extern_variables)
    variables[tables.fields[field].name] = zero_value(tables, tables.fields[field].type);
  for (const sbl::Callable::Parameter& parameter : kind.states[current_.state].callable->parameters)
    current_.arguments.push_back(constant_value(tables, *parameter.default_value));
  for (const sbl::Symbol* symbol : kind.value_slots) {
    const std::string name(symbol->name.text());
    if (!symbol->is_parameter()) continue;
    variables[name] = parameters.contains(name) ? parameters.at(name)
                                                : constant_value(tables, tables.fields[symbol->storage].default_value);
  }
  Walker walker(*this, reaction_, Frame());
  for (const sbl::Symbol* symbol : kind.value_slots) {
    if (symbol->kind != sbl::Symbol::Kind::variable || symbol->is_parameter()) continue;
    const Box<sbl::typed::Expression>& first = symbol->initialiser->value;
    variables[std::string(symbol->name.text())] =
        first ? walker.value(*first).run_to_end() : zero_value(tables, *symbol->type);
  }
}

Player::Portrait Actor::portrait() const { return {outline().states[current_.state].name, status_, trap_, variables}; }

Value Actor::property(sbl::typed::Property which) const {
  using enum sbl::typed::Property;
  switch (which) {
    case self: return Value::of(this->id + 1);
    case tick: return {ticks_};
    case state: return Value::of(current_.state);
    case stopped: return Value::of(status_ != SBL_RUNNING);
    default: return Value::of(this->id);
  }
}

Value Actor::member(const sbl::Symbol& symbol) const {
  if (symbol.kind != sbl::Symbol::Kind::constant) return variables.find(symbol.name.text())->second;
  const sbl::Symbol& own = symbol.site.owner != nullptr ? *kind.value(symbol.name.text()) : symbol;
  return constant_value(program.tables, *own.constant);
}

bool Actor::is_in_group(std::uint32_t group) const {
  std::optional<std::uint32_t> around = outline().states[current_.state].group;
  while (around && around != group) around = outline().groups[*around].parent;
  return around.has_value();
}

std::vector<Actor::Level> Actor::levels() const {
  std::vector<Level> all{{&kind.states[current_.state], "state"}};
  if (is_final()) return all;
  for (auto group = outline().states[current_.state].group; group; group = outline().groups[*group].parent)
    all.insert(all.begin(), {&kind.groups[*group], "group"});
  all.insert(all.begin(), {&kind.reactions, "monster"});
  return all;
}

void Actor::tick() {
  catching_traps([&] { test_guards(); });
  catching_traps([&] { run_body(); });
  if (status_ == SBL_RUNNING) ++ticks_;
}

void Actor::test_guards() {
  for (const auto [reactions, level] : levels()) {
    for (const sbl::Guard& guard : reactions->guards) {
      if (!react(*guard.body, {nullptr, current_.arguments}, level == "state")) continue;
      return use_rule(formatted("a {}'s guard changes the state", level));
    }
  }
}

void Actor::deliver(std::string_view event, const Values& arguments) {
  catching_traps([&] {
    const auto listen = [&](const Visit& visit, const char* rule) {
      if (visit.body == nullptr) return;
      visit.body->for_each([&](Strand& strand) {
        if (!strand.listener || strand.listener->event != event) return;
        use_rule(strand.listener->heard ? "`wait for` ignores a second event" : rule);
        if (!strand.listener->heard) strand.listener->heard = arguments;
      });
    };
    listen(current_, "`wait for` hears an event");
    if (paused_) listen(*paused_, "a paused `wait for` hears an event");

    const std::vector<Level> all = levels();
    for (const auto [reactions, level] : std::views::reverse(all)) {
      for (const sbl::Callable* handler : reactions->handlers) {
        if (handler->declared_at().text() != event) continue;
        use_rule(formatted("a {}'s handler runs", level));
        react(*handler->body, frame_for(*handler, arguments, current_.arguments), true);
        return;
      }
    }
  });
}

void Actor::stop() {
  catching_traps([&] {
    halt();
    abandon_all("removal");
  });
}

bool Actor::react(const sbl::Body& body, Frame frame, bool can_restart) {
  try {
    Walker(*this, reaction_, std::move(frame)).block(body.statements).run_to_end();
    return false;
  } catch (const Departure& departure) {
    abandon(&reaction_, "leaving a guard or a handler");
    return depart(departure, can_restart);
  }
}

void Actor::run_body() {
  for (bool goes_on = true; goes_on && status_ == SBL_RUNNING;) {
    if (current_.body == nullptr) {
      const sbl::Callable& state = *kind.states[current_.state].callable;
      current_.body = std::make_unique<Strand>();
      if (!current_.arguments.empty()) use_rule("a state has arguments");
      Walker(*this, *current_.body, Frame{&state, current_.arguments}).start(state.body->statements);
    }
    try {
      const bool began_earlier = current_.body->has_run;
      goes_on = current_.body->step() && end_body(began_earlier);
    } catch (const Departure& departure) {
      use_rule("a body changes the state");
      depart(departure, true);
    }
  }
}

bool Actor::end_body(bool began_earlier) {
  current_.body.reset();
  if (is_final()) {
    use_rule("a final state ends");
    halt();
    return false;
  }
  if (!paused_) {
    use_rule(began_earlier ? "a body starts again at once" : "a body starts again in the next tick");
    return began_earlier;
  }
  use_rule("an interrupt ends");
  current_ = *std::exchange(paused_, {});
  tell_calls(current_.body.get(), ir::Hook::resume);
  return true;
}

bool Actor::depart(const Departure& departure, bool can_restart) {
  if (departure.kind == Departure::Kind::stop) {
    abandon_all("`stop`");
    return true;
  }
  if (departure.state == current_.state) {
    use_rule(can_restart ? "a state names itself" : "a shared guard names the current state");
    if (!can_restart) return false;
  }
  if (departure.kind == Departure::Kind::interrupt) return interrupt(departure);
  if (paused_) use_rule("a `goto` abandons a paused state");
  abandon_all("`goto`");
  current_ = {departure.state, departure.arguments};
  return true;
}

bool Actor::interrupt(const Departure& departure) {
  if (departure.state == (paused_ ? paused_->state : current_.state)) {
    use_rule("an interrupt by the paused state does nothing");
    return false;
  }
  if (paused_) {
    abandon(current_.body.get(), "a second interrupt");
  } else {
    tell_calls(current_.body.get(), ir::Hook::suspend);
    paused_ = std::move(current_);
  }
  current_ = {departure.state, departure.arguments};
  return true;
}

void Actor::tell_calls(Strand* strand, ir::Hook hook) {
  if (strand != nullptr) strand->for_each([&](const Strand& each) { tell_call(each, hook); });
}

void Actor::tell_call(const Strand& strand, ir::Hook hook) {
  if (!strand.call) return;
  const sbl::syntax::Function& declared = *strand.call->declaration;
  if ((hook == ir::Hook::cancel ? declared.cancellable : declared.suspendable).empty()) return;
  use_rule(formatted("an extern action hears `{}`", name_of(hook)));
  stage.hear(id, hook, strand.call->record);
}

void Actor::abandon_branches(Strand& strand, std::string_view cause) {
  for (; !strand.branches.empty(); strand.branches.pop_back()) abandon(&strand.branches.back(), cause);
}

void Actor::abandon(Strand* strand, std::string_view cause) {
  if (strand == nullptr) return;
  tell_call(*strand, ir::Hook::cancel);
  strand->call.reset();
  abandon_branches(*strand, cause);
  if (!strand->deferred.empty()) use_rule(formatted("{} runs a `defer`", cause));
  run_deferred(*this, *strand, 0);
}

void Actor::abandon_all(std::string_view cause) {
  abandon(&reaction_, cause);
  abandon(current_.body.get(), cause);
  if (paused_) abandon(paused_->body.get(), cause);
  current_.body.reset();
  paused_.reset();
}

void Actor::catching_traps(const std::function<void()>& work) {
  if (status_ != SBL_RUNNING) return;
  try {
    return work();
  } catch (const Trap& trap) {
    status_ = SBL_TRAPPED;
    trap_ = describe(trap.reason);
  }
  // A `defer` that traps is no longer pending, so each attempt gets further.
  for (;;) {
    try {
      return abandon_all("a trap");
    } catch (const Trap&) {
      use_rule("a `defer` traps after a trap");
    }
  }
}

}  // namespace gfc::test::reference
