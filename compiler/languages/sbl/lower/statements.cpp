// Lowers statements.

#include <algorithm>
#include <cmath>
#include <utility>

#include "languages/sbl/lower/writers.h"
#include "languages/sbl/typed/collections.h"

namespace gfc::sbl {
namespace {

using ir::Mark;
using ir::Op;

template <typename Form, typename... Forms>
constexpr bool is_one_of = (std::is_same_v<Form, Forms> || ...);

/// Has a case of `write` for each form of a statement. Each is also given the statement's first token.
class StatementWriter {
 public:
  explicit StatementWriter(FunctionWriter& function)
      : function_(function), out_(function.out), effects_(function.effects), flow_(function.whole.flow) {}

  void write(const typed::Block& statements) {
    const std::size_t outer_defers = function_.pending_defers.size();
    for (const typed::Statement& statement : statements) {
      if (function_.whole.cancellation.stop_requested()) return;
      const bool could_run = out_.can_run();
      const std::size_t constants_before = constant_conditions_;
      out_.at(statement.start);
      std::visit(
          [&](const auto& form) {
            mark(form, statement.start);
            write(form, statement.start);
          },
          statement.form);
      // What only a constant rules out is meant for another value of it.
      if (could_run && !out_.can_run() && constant_conditions_ == constants_before && &statement != &statements.back())
        flow_.unreachable.push_back({(&statement + 1)->start, statement.start});
    }
    run_defers_down_to(outer_defers);
    function_.pending_defers.resize(outer_defers);
  }

 private:
  using Label = ir::Builder::Label;

  struct Loop {
    Label next_turn;
    Label exit;
    bool has_break = false;
    /// How many `defer`s are pending around it.
    std::size_t outer_defers = 0;
  };

  /// A statement that decides among arms marks itself, and so does a `while`, whose mark lies inside the loop.
  template <typename Form>
  void mark(const Form& /*form*/, Span start) {
    constexpr bool polls = is_one_of<Form, typed::WaitUntil, typed::WaitFor>;
    if constexpr (!is_one_of<Form, typed::Nothing, typed::If, typed::Match, typed::Choose, typed::While>)
      out_.mark({polls ? Mark::Kind::polling_statement : Mark::Kind::statement, start});
  }

  /// Gives the mark for its first arm.
  Mark mark_decision(Span start, std::size_t arms, bool can_skip_arms) {
    const bool is_guard = function_.kind == CodeKind::guard && std::exchange(is_first_decision_, false);
    const Mark::Kind kind = is_guard ? Mark::Kind::guard : Mark::Kind::statement;
    return {.kind = Mark::Kind::arm,
            .span = start,
            .decision = out_.mark({kind, start, static_cast<std::uint32_t>(arms), can_skip_arms})};
  }

  /// Leaves `arm` as the mark for the next.
  void mark_arm(Mark& arm) {
    out_.mark(arm);
    ++arm.arm;
  }

  /// A `return`, a `goto` and a trap need not do this: flattening runs what is pending for them.
  void run_defers_down_to(std::size_t count) {
    if (function_.pending_defers.size() > count) function_.keep_deferred_locals();
    for (std::size_t left = function_.pending_defers.size(); left > count && out_.is_reachable(); --left) {
      const Label after = out_.label();
      out_.terminate({Op::run_deferred}, {after});
      out_.begin(after);
    }
  }

  void write(const typed::Defer& defer, Span start) {
    const Label body = out_.label(), after = out_.label();
    const ir::LocalId first_own_local = out_.local_count();
    const std::size_t first_use = function_.locals_in_defers.size();
    out_.terminate({Op::defer}, {body, after});
    out_.begin(body);
    ++function_.defer_depth;
    write(defer.body);
    out_.at(start);
    out_.emit({Op::end_deferred});
    out_.begin(after);

    std::vector<Operand>& used = function_.pending_defers.emplace_back();
    std::ranges::copy_if(std::span(function_.locals_in_defers).subspan(first_use), std::back_inserter(used),
                         [&](Operand local) { return local.bits < first_own_local; });
    std::ranges::sort(used, {}, &Operand::bits);
    used.erase(std::ranges::unique(used).begin(), used.end());
    if (--function_.defer_depth == 0) function_.locals_in_defers.clear();
  }

  void write(const typed::Assert& assertion, Span start) {
    const std::optional<Operand> holds = value_of(assertion.condition);
    out_.at(start);
    if (holds) out_.check(*holds, ir::TrapReason::failed_assertion);
    if (holds == Operand::boolean(false) && assertion.condition.as<typed::Literal>() != nullptr) out_.rule_out();
  }

  void write(typed::Nothing /*nothing*/, Span /*start*/) {}

  void write(const typed::Expression& expression, Span /*start*/) { lower_value(function_, expression); }

  void write(const typed::Declaration& declaration, Span /*start*/) {
    const Symbol& variable = *declaration.variable;
    const std::optional<Operand> value = declaration.value ? value_of(*declaration.value) : std::nullopt;
    if (!variable.type) return;
    if (variable.kind == Symbol::Kind::variable) {
      if (variable.constant) return;
      out_.at(variable.name);
      if (value) out_.store({out_.module().field(variable.storage)}, *value);
      return;
    }
    Operand& local = function_.locals[variable.slot];
    // A fresh temporary needs no copy, and a constant `let` no storage.
    if (value && (out_.adopt(*value, variable.name.text()) || (!variable.is_mutable && value->is_constant()))) {
      local = *value;
      return;
    }
    local = out_.local({*variable.type, std::string(variable.name.text())});
    out_.at(variable.name);
    out_.emit(value ? ir::Instruction{Op::copy, local, {*value}} : ir::Instruction{Op::zero, local});
  }

  void write(const typed::Assignment& assignment, Span /*start*/) {
    ir::Place target = lower_place(function_, *assignment.target);
    Operand value = lower_value_for(function_, target, *assignment.value);
    // The target is read only now, so that no change made while the right side waited is lost.
    if (assignment.operation.op != nullptr)
      value = apply_binary(function_.output(), assignment.operation, out_.load(target), value);
    out_.at(assignment.operation.span);
    out_.store(std::move(target), value);
  }

  void write(const typed::If& conditional, Span start) {
    Mark arm_mark =
        mark_decision(start, conditional.arms.size() + (conditional.otherwise ? 1 : 0), !conditional.otherwise);
    const Label after = out_.label();
    for (const typed::Arm& arm : conditional.arms) {
      const bool is_last = &arm == &conditional.arms.back() && !conditional.otherwise;
      const Label inside = out_.label(), otherwise = is_last ? after : out_.label();
      if (&arm != &conditional.arms.front()) out_.mark({Mark::Kind::continuation, arm.head.span});
      branch_on(arm.head, inside, otherwise);
      write_arm(inside, arm_mark, arm.body, after);
      if (!is_last) out_.begin(otherwise);
    }
    if (conditional.otherwise) {
      mark_arm(arm_mark);
      write(*conditional.otherwise);
    }
    out_.begin(after);
  }

  void write(const typed::Match& match, Span start) {
    Mark arm_mark = mark_decision(start, match.cases.size(), false);
    const Operand subject = value_of(*match.subject).value_or(Operand::integer(0));
    std::vector<Label> arms;
    std::vector<std::pair<Operand, Label>> cases;
    std::optional<Label> wildcard;
    for (const typed::Match::Case& each : match.cases) {
      const Label arm = arms.emplace_back(out_.label());
      if (each.has_wildcard) wildcard = arm;
      for (const typed::Expression& written : each.patterns) {
        if (const std::optional<Operand> pattern = value_of(written)) cases.emplace_back(*pattern, arm);
      }
    }
    const Label after = out_.label();
    out_.at(start);
    // Where the arms name every member, the last can stand for whatever else a damaged value might be.
    out_.switch_on(subject, cases, wildcard.value_or(cases.empty() ? after : cases.back().second));
    for (std::size_t i = 0; i < arms.size(); ++i) write_arm(arms[i], arm_mark, match.cases[i].body, after);
    out_.begin(after);
  }

  void write(const typed::Choose& choose, Span start) {
    Mark arm_mark = mark_decision(start, choose.arms.size(), false);
    std::vector<Operand> running_totals;
    Operand total = Operand::real(0);
    for (const typed::Arm& arm : choose.arms) {
      const Operand weight = value_of(arm.head).value_or(Operand::real(1));
      total = running_totals.emplace_back(out_.compute(Op::add, {total, ir::greater(out_, Operand::real(0), weight)}));
    }
    out_.at(start);
    const Operand point = out_.compute(Op::multiply, {ir::random_fraction(out_), total});
    // The point is below a positive total, so where the total is known to be one, an arm is sure to be taken.
    const bool always_picks = total.is_constant() && std::isnormal(total.as_real());
    std::vector<Label> arms;
    for (const Operand& bound : running_totals) {
      out_.jump_if(always_picks && bound == total ? Operand::boolean(true) : out_.compute(Op::less, {point, bound}),
                   arms.emplace_back(out_.label()));
    }
    const Label after = out_.label();
    out_.jump(after);
    for (std::size_t i = 0; i < arms.size(); ++i) write_arm(arms[i], arm_mark, choose.arms[i].body, after);
    out_.begin(after);
  }

  void write(const typed::While& loop, Span start) {
    const Label head = out_.label(), exit = out_.label();
    if (!loop.condition) out_.mark({Mark::Kind::statement, start});
    out_.begin(head);
    if (loop.condition) {
      const Mark arm_mark = mark_decision(start, 1, true);
      const Label inside = out_.label();
      branch_on(*loop.condition, inside, exit);
      out_.begin(inside);
      out_.mark(arm_mark);
    }
    const std::size_t ways_out = effects_.pauses + returns_;
    const std::ptrdiff_t calls = std::ssize(effects_.calls);
    const bool has_break = write_loop_body(loop.body, start, {head, exit});
    if (!loop.condition && !has_break && effects_.pauses + returns_ == ways_out && !function_.site.is_inherited())
      flow_.closed_loops.push_back({start, {effects_.calls.begin() + calls, effects_.calls.end()}});
    out_.jump(head);
    out_.begin(exit);
  }

  /// It counts down to zero, so that it has one word to keep across a wait and not two.
  void write(const typed::Repeat& loop, Span start) {
    const Operand count = value_of(*loop.count).value_or(Operand::integer(0));
    const Operand turns = out_.local({Type::integer, "turns"});
    function_.counters.push_back({turns.bits});
    write_counted_loop(turns, count, Operand::integer(0), -1, loop.body, start);
  }

  void write(const typed::For& loop, Span start) {
    const Operand from = value_of(*loop.from).value_or(Operand::integer(0));
    const Operand to = value_of(*loop.to).value_or(Operand::integer(0));
    const Operand counter = out_.local({Type::integer, std::string(loop.counter->name.text())});
    function_.locals[loop.counter->slot] = counter;
    function_.counters.push_back({counter.bits, from, to});
    write_counted_loop(counter, from, to, 1, loop.body, start);
  }

  void write(const typed::ForEach& loop, Span start) {
    std::optional<Operand> items = value_of(*loop.items);
    const auto* variable = loop.items->as<typed::Variable>();
    const bool is_a_local = items && variable != nullptr && variable->symbol->kind == Symbol::Kind::local &&
                            items == function_.locals[variable->symbol->slot];
    out_.at(start);
    if (is_a_local && variable->symbol->is_mutable) items = out_.load({*items});
    const Operand index = out_.local({Type::integer}), first = Operand::integer(0);
    const Label head = out_.label(), inside = out_.label(), next_turn = out_.label(), exit = out_.label();
    out_.emit({Op::copy, index, {first}});
    out_.begin(head);
    // It is read in each turn, since a patch may shorten the list while the loop waits.
    const Operand length = items ? length_of(out_, {*items}) : out_.local({Type::integer});
    function_.counters.push_back({index.bits, first, length});
    out_.branch(out_.compute(Op::less, {index, length}), inside, exit);
    out_.begin(inside);
    if (items) bind(*loop.element, out_.load(element_of(out_.module(), {*items}, index)));
    write_loop_body(loop.body, start, {next_turn, exit});
    out_.begin(next_turn);
    out_.mark({Mark::Kind::continuation, start});
    out_.emit({Op::add, index, {index, Operand::integer(1)}});
    out_.jump(head);
    out_.begin(exit);
  }

  /// For a value that has just been loaded.
  void bind(const Symbol& local, Operand value) {
    out_.adopt(value, local.name.text());
    function_.locals[local.slot] = value;
  }

  void write(typed::LoopExit exit, Span /*start*/) {
    Loop& loop = loops_.back();
    loop.has_break = loop.has_break || exit.is_break;
    run_defers_down_to(loop.outer_defers);
    out_.jump(exit.is_break ? loop.exit : loop.next_turn);
  }

  void write(const typed::Return& statement, Span start) {
    ++returns_;
    ir::Instruction instruction{Op::return_};
    if (statement.value) instruction.operands = {lower_value(function_, *statement.value)};
    out_.at(start);
    out_.emit(std::move(instruction));
  }

  void write(const typed::Wait& wait, Span start) {
    write_wait(value_of(wait.ticks).value_or(Operand::integer(1)), start);
  }

  void write(const typed::WaitUntil& wait, Span start) {
    const Label test = out_.label(), not_yet = out_.label(), after = out_.label();
    out_.begin(test);
    branch_on(wait.condition, after, not_yet);
    out_.begin(not_yet);
    write_wait(Operand::integer(1), start);
    out_.jump(test);
    out_.begin(after);
  }

  /// The mailbox is emptied after each step of the body, so what is in it after a wait has come since.
  void write(const typed::WaitFor& wait, Span start) {
    const Operand mailbox = out_.module().field(mailbox_for(function_, *wait.event));
    const Label again = out_.label(), arrived = out_.label();
    out_.begin(again);
    write_wait(Operand::integer(1), start);
    out_.branch(out_.element(mailbox, 0), arrived, again);
    out_.begin(arrived);
    for (std::uint32_t i = 0; i < wait.arguments.size(); ++i) {
      if (wait.arguments[i] != nullptr) bind(*wait.arguments[i], out_.element(mailbox, i + 1));
    }
  }

  void write(const typed::Fork& fork, Span /*start*/) {
    std::vector<Label> labels(fork.branches.size() + 1);
    for (Label& label : labels) label = out_.label();
    out_.terminate({fork.is_race ? Op::race : Op::together}, labels);
    ++function_.branch_depth;
    std::size_t ending_branches = 0;
    for (std::size_t i = 0; i < fork.branches.size(); ++i) {
      out_.begin(labels[i]);
      write(fork.branches[i]);
      if (out_.can_run()) ++ending_branches;
      out_.emit({Op::join});
    }
    --function_.branch_depth;
    out_.begin(labels.back());
    function_.keep_deferred_locals();
    if (ending_branches < (fork.is_race ? 1 : fork.branches.size())) out_.rule_out();
  }

  void write(const typed::Transition& transition, Span start) {
    ++effects_.pauses;
    if (!transition.state) return out_.emit({Op::stop});
    ir::Monster& monster = out_.module().monsters[function_.site.owner->index];
    if (transition.call) write_state_arguments(*transition.call, monster.states[*transition.state], start);
    effects_.states.push_back(*transition.state);
    if (transition.is_interrupt) monster.states[*transition.state].interrupts = true;
    // Nothing comes back to a guard or a handler in the same tick, so their changes of state are in no cycle.
    if (function_.kind != CodeKind::guard && function_.kind != CodeKind::handler) out_.emit({Op::spend});
    out_.emit({transition.is_interrupt ? Op::interrupt : Op::goto_,
               {},
               {Operand::constant(monster.state_type, *transition.state)}});
  }

  void write_state_arguments(const typed::Expression& given, const ir::State& state, Span start) {
    const auto* call = given.as<typed::Call>();
    if (call == nullptr) return void(lower_value(function_, given));
    const std::vector<Operand> values = lower_arguments(function_, *call, *call->callee);
    out_.at(start);
    for (std::size_t i = 0; i < values.size(); ++i)
      out_.store({out_.module().field(state.arguments[i].next)}, values[i]);
  }

  void write(typed::Stop /*stop*/, Span /*start*/) {
    ++effects_.pauses;
    out_.emit({Op::stop});
  }

  void write(const typed::Send& send, Span start) {
    const Operand target = lower_value(function_, *send.target);
    std::vector<Operand> operands = lower_arguments(function_, send.event, *send.event.callee);
    operands.insert(operands.begin(), target);
    out_.at(start);
    out_.emit({Op::send, {}, std::move(operands), *send.event.callee->host_id});
  }

  void write(const typed::Expect& expect, Span /*start*/) {
    for (const typed::Expect::Claim& claim : expect.claims) {
      const std::optional<Comparison> outcome = outcome_of(claim);
      if (!outcome) continue;
      const std::vector<Operand>& sides = outcome->sides;
      out_.at(claim.span);
      // It is not folded, so that what follows an `expect false` is not called unreachable.
      const Operand fails = out_.local({Type::boolean});
      out_.emit({Op::bit_xor, fails, {outcome->holds, Operand::boolean(true)}});
      out_.when(fails, [&] {
        out_.note({ir::Note::Kind::failure, claim.span,
                   sides.empty() ? "this is false" : "this is false: the left side is {}, and the right side is {}"},
                  sides);
        out_.emit({Op::stop});
      });
    }
  }

  /// Absent for an error. It has sides only if the claim is a comparison.
  std::optional<Comparison> outcome_of(const typed::Expect::Claim& claim) {
    if (auto states = claim.comparison ? compare_states(function_, claim.left, *claim.comparison) : std::nullopt)
      return states;
    const std::optional<Operand> left = value_of(claim.left);
    if (!left) return std::nullopt;
    if (!claim.comparison) return Comparison{*left};
    const Operand right = lower_value(function_, claim.comparison->operand);
    return Comparison{apply_binary(function_.output(), claim.comparison->operation, *left, right), {*left, right}};
  }

  /// Absent for an error.
  std::optional<Operand> value_of(const typed::Expression& expression) {
    const Operand value = lower_value(function_, expression);
    return expression.is_error() ? std::nullopt : std::optional(value);
  }

  /// A condition with an error may go either way.
  void branch_on(const typed::Expression& condition, Label if_true, Label if_false) {
    const std::optional<Operand> value = value_of(condition);
    if (value && value->is_constant()) ++constant_conditions_;
    out_.branch(value ? *value : out_.local({Type::boolean}), if_true, if_false);
  }

  void write_arm(Label label, Mark& mark, const typed::Block& body, Label after) {
    out_.begin(label);
    mark_arm(mark);
    write(body);
    out_.jump(after);
  }

  /// Gives whether it has a `break`.
  bool write_loop_body(const typed::Block& body, Span keyword, Loop loop) {
    out_.at(keyword);
    out_.emit({Op::spend});
    loop.outer_defers = function_.pending_defers.size();
    loops_.push_back(loop);
    write(body);
    const bool has_break = loops_.back().has_break;
    loops_.pop_back();
    out_.at(keyword);
    return has_break;
  }

  void write_counted_loop(Operand counter, Operand first, Operand end, int step, const typed::Block& body,
                          Span keyword) {
    const Label head = out_.label(), inside = out_.label(), next_turn = out_.label(), exit = out_.label();
    out_.emit({Op::copy, counter, {first}});
    out_.begin(head);
    out_.branch(step > 0 ? out_.compute(Op::less, {counter, end}) : out_.compute(Op::less, {end, counter}), inside,
                exit);
    out_.begin(inside);
    write_loop_body(body, keyword, {next_turn, exit});
    out_.begin(next_turn);
    out_.mark({Mark::Kind::continuation, keyword});
    out_.emit({Op::add, counter, {counter, Operand::integer(step)}});
    out_.jump(head);
    out_.begin(exit);
  }

  void write_wait(Operand ticks, Span keyword) {
    if (!ticks.is_constant() || ticks.as_integer() > 0) ++effects_.pauses;
    out_.at(keyword);
    out_.emit({Op::wait, {}, {ticks}});
    function_.keep_deferred_locals();
  }

  FunctionWriter& function_;
  ir::Builder& out_;
  ControlFlow::Effects& effects_;
  ControlFlow& flow_;
  std::vector<Loop> loops_;
  bool is_first_decision_ = true;
  /// How many of each have been written.
  std::size_t returns_ = 0;
  std::size_t constant_conditions_ = 0;
};

}  // namespace

void lower_statements(FunctionWriter& function, const typed::Block& statements) {
  StatementWriter(function).write(statements);
}

}  // namespace gfc::sbl
