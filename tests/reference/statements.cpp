#include <stdexcept>

#include "languages/sbl/typed/operators.h"
#include "reference/walker.h"

namespace gfc::test::reference {
namespace {

Task<Flow> block_with_own(Walker walker, const typed::Block& statements) {
  co_return co_await walker.block(statements);
}

/// One that traps or changes the state is put last, so that it is abandoned first.
bool step_branch(std::list<Strand>& branches, std::list<Strand>::iterator branch) {
  try {
    return branch->step();
  } catch (...) {
    branches.splice(branches.end(), branches, branch);
    throw;
  }
}

}  // namespace

void run_deferred(Actor& actor, Strand& strand, std::size_t left) {
  while (strand.deferred.size() > left) {
    const Strand::Deferred last = strand.deferred.back();
    strand.deferred.pop_back();
    Walker(actor, strand, last).block(*last.body).run_to_end();
  }
}

void Walker::start(const typed::Block& statements) const { strand_.start(block_with_own(*this, statements)); }

Task<Flow> Walker::block(const typed::Block& statements) {
  const auto run_any = [this](const auto& form) -> Task<Flow> {
    if constexpr (requires { this->run(form); }) return this->run(form);
    throw std::logic_error("the reference does not run this kind of statement");
  };
  const std::size_t pending = strand_.deferred.size();
  Flow flow = Flow::onward;
  for (std::size_t i = 0; i < statements.size() && flow == Flow::onward; ++i)
    flow = co_await std::visit(run_any, statements[i].form);
  if (strand_.deferred.size() > pending) {
    actor_.use_rule(flow == Flow::onward    ? "a block's end runs a `defer`"
                    : flow == Flow::return_ ? "`return` runs a `defer`"
                                            : "`break` or `continue` runs a `defer`");
  }
  run_deferred(actor_, strand_, pending);
  co_return flow;
}

Task<Flow> Walker::run(const typed::Declaration& declaration) {
  Value first = zero_value(tables(), *declaration.variable->type);
  if (declaration.value) first = co_await value(*declaration.value);
  frame_->locals[declaration.variable->slot] = first;
  co_return Flow::onward;
}

Task<Flow> Walker::run(const typed::Assignment& assignment) {
  Place target = co_await place(*assignment.target);
  const Value given = co_await value(*assignment.value);
  Value& stored = contents(target);
  stored = assignment.operation.op != nullptr ? operate(assignment.operation.op->spelling, stored, given) : given;
  co_return Flow::onward;
}

Task<Flow> Walker::run(const typed::Expression& expression) {
  co_await value(expression);
  co_return Flow::onward;
}

Task<Flow> Walker::run(const typed::If& choice) {
  for (const typed::Arm& arm : choice.arms) {
    if ((co_await value(arm.head)).is_true()) co_return co_await block(arm.body);
  }
  if (choice.otherwise) co_return co_await block(*choice.otherwise);
  co_return Flow::onward;
}

Task<Flow> Walker::run(const typed::Match& match) {
  const Value subject = co_await value(*match.subject);
  for (const typed::Match::Case& each : match.cases) {
    const Values patterns = co_await values(each.patterns);
    if (each.has_wildcard || std::ranges::count(patterns, subject) != 0) co_return co_await block(each.body);
  }
  co_return Flow::onward;
}

Task<bool> Walker::turn(const typed::Block& body, Flow& flow) {
  const Flow ended = co_await block(body);
  flow = ended == Flow::return_ ? ended : Flow::onward;
  co_return ended == Flow::onward || ended == Flow::continue_;
}

Task<Flow> Walker::run(const typed::While& loop) {
  Flow flow = Flow::onward;
  do {
    if (loop.condition && !(co_await value(*loop.condition)).is_true()) break;
  } while (co_await turn(loop.body, flow));
  co_return flow;
}

Task<Flow> Walker::run(const typed::Repeat& loop) {
  Flow flow = Flow::onward;
  for (std::int32_t left = (co_await value(*loop.count)).word; left > 0; --left) {
    if (!co_await turn(loop.body, flow)) break;
  }
  co_return flow;
}

Task<Flow> Walker::run(const typed::For& loop) {
  Flow flow = Flow::onward;
  const std::int32_t from = (co_await value(*loop.from)).word;
  const std::int32_t to = (co_await value(*loop.to)).word;
  for (std::int32_t counter = from; counter < to; ++counter) {
    frame_->locals[loop.counter->slot] = {counter};
    if (!co_await turn(loop.body, flow)) break;
  }
  co_return flow;
}

Task<Flow> Walker::run(const typed::ForEach& loop) {
  Flow flow = Flow::onward;
  const Value items = co_await value(*loop.items);
  for (const Value& item : items.parts) {
    frame_->locals[loop.element->slot] = item;
    if (!co_await turn(loop.body, flow)) break;
  }
  co_return flow;
}

Task<Flow> Walker::run(const typed::Fork& fork) {
  std::list<Strand>& branches = strand_.branches;
  for (const typed::Block& branch : fork.branches) Walker(*this, branches.emplace_back()).start(branch);
  for (;; co_await strand_.next_tick()) {
    for (auto branch = branches.begin(); branch != branches.end();) {
      const bool has_ended = step_branch(branches, branch);
      branch = has_ended ? branches.erase(branch) : std::next(branch);
      if (has_ended && fork.is_race) break;
    }
    if (fork.is_race ? branches.size() < fork.branches.size() : branches.empty()) break;
  }
  actor_.use_rule(fork.is_race ? "a `race` ends" : "a `together` ends");
  actor_.abandon_branches(strand_, "a lost race");
  co_return Flow::onward;
}

Task<Flow> Walker::run(const typed::Wait& wait) {
  for (std::int32_t left = (co_await value(wait.ticks)).word; left > 0; --left) co_await strand_.next_tick();
  co_return Flow::onward;
}

Task<Flow> Walker::run(const typed::WaitUntil& wait) {
  while (!(co_await value(wait.condition)).is_true()) co_await strand_.next_tick();
  co_return Flow::onward;
}

Task<Flow> Walker::run(const typed::WaitFor& wait) {
  strand_.listener = {wait.event->declared_at().text()};
  while (!strand_.listener->heard) co_await strand_.next_tick();
  for (std::size_t i = 0; i < wait.arguments.size(); ++i) {
    if (wait.arguments[i] != nullptr) frame_->locals[wait.arguments[i]->slot] = (*strand_.listener->heard)[i];
  }
  strand_.listener.reset();
  co_return Flow::onward;
}

Task<Flow> Walker::run(const typed::Defer& defer) {
  strand_.deferred.push_back({&defer.body, frame_});
  co_return Flow::onward;
}

Task<Flow> Walker::run(const typed::Assert& assertion) {
  if (!(co_await value(assertion.condition)).is_true()) throw Trap(ir::TrapReason::failed_assertion);
  co_return Flow::onward;
}

Task<Flow> Walker::run(const typed::Transition& transition) {
  Values given;
  if (transition.call)
    given = co_await arguments(*transition.call->as<typed::Call>(), *actor_.kind.states[*transition.state].callable);
  throw Departure(transition.is_interrupt ? Departure::Kind::interrupt : Departure::Kind::goto_, *transition.state,
                  given);
}

Task<Flow> Walker::run(const typed::LoopExit& exit) { co_return exit.is_break ? Flow::break_ : Flow::continue_; }

Task<Flow> Walker::run(const typed::Stop& /*stop*/) {
  actor_.halt();
  throw Departure(Departure::Kind::stop);
}

Task<Flow> Walker::run(const typed::Return& exit) {
  if (exit.value) frame_->result = co_await value(*exit.value);
  co_return Flow::return_;
}

Task<Flow> Walker::run(const typed::Send& send) {
  const Value target = co_await value(*send.target);
  const Values given = co_await arguments(send.event, *send.event.callee);
  actor_.stage.send(actor_.id, target.word, send.event.callee->declared_at().text(), given);
  co_return Flow::onward;
}

}  // namespace gfc::test::reference
