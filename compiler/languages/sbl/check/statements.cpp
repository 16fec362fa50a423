#include "languages/sbl/check/statements.h"

#include "languages/sbl/check/calls.h"
#include "languages/sbl/check/choices.h"
#include "languages/sbl/check/operators.h"
#include "languages/sbl/check/tests.h"
#include "languages/sbl/codes.h"
#include "support/text.h"

namespace gfc::sbl {

using ir::Op;
using syntax::Statement;
using StatementKind = Statement::Kind;

void Statements::block(std::span<const Statement> statements) {
  body_.open_block();
  for (const Statement& statement : statements) {
    const bool was_reachable = out_.can_run();
    const std::size_t constants_before = constant_conditions_;
    lower(statement);
    // What only a constant rules out is meant for another value of it.
    if (was_reachable && !out_.can_run() && constant_conditions_ == constants_before &&
        &statement != &statements.back())
      program_.warnings.add_unreachable((&statement + 1)->span, statement.span);
  }
  body_.close_block();
}

void Statements::lower(const Statement& statement) {
  program_.throw_if_cancelled();
  out_.at(statement.span);
  switch (statement.kind) {
    case StatementKind::variable: return variable(*statement.variable);
    case StatementKind::assignment: return assignment(statement);
    case StatementKind::expression: return expression(statement.expressions.front());
    case StatementKind::if_: return conditional(statement);
    case StatementKind::match: return lower_match(body_, *this, statement);
    case StatementKind::choose: return lower_choose(body_, *this, statement);
    case StatementKind::while_:
    case StatementKind::loop: return while_loop(statement);
    case StatementKind::repeat:
    case StatementKind::for_: return counted_loop(statement);
    case StatementKind::race:
    case StatementKind::together: return fork(statement);
    case StatementKind::wait:
    case StatementKind::wait_until: return wait(statement);
    case StatementKind::goto_:
    case StatementKind::interrupt: return change_state(statement);
    case StatementKind::break_:
    case StatementKind::continue_: return leave_loop(statement);
    case StatementKind::return_: return return_from(statement);
    case StatementKind::stop: ++body_.flow.pauses; return out_.emit({Op::stop});
    case StatementKind::send: return lower_send(body_, statement);
    case StatementKind::expect: return lower_expect(body_, statement);
    case StatementKind::declaration:
      body_.report(codes::sbl::misplaced, statement.span, "{}",
                   statement.word.text == "on"
                       ? "a handler belongs in a monster, or in a state outside any block"
                       : "a function belongs in a file, a monster or a test, outside any block");
      return;
    case StatementKind::guard:
      body_.report(codes::sbl::misplaced, statement.span,
                   "a `when` guard belongs in a monster, or at the top of a state; here, use `if` or `wait until`");
      return;
    case StatementKind::broken: return;
  }
}

Statements::Initial Statements::initial(const syntax::Variable& variable, std::optional<Type> required) {
  const std::optional<Type> declared = required == Type::none ? std::nullopt : required;
  if (!variable.value && variable.keyword.text == "let") {
    body_
        .report(codes::sbl::not_assignable, variable.name.span, "`{}` is a `let`, so it needs its value here",
                variable.name.text)
        .guess("make it a `var`, which starts at zero", variable.keyword.span, "var");
    return {};
  }
  if (!variable.value) return {declared};
  const Value value = expressions_.value(*variable.value, declared);
  return {required != Type::none || !value ? declared : value->type, value};
}

void Statements::variable(const syntax::Variable& variable) {
  const auto [type, value] =
      initial(variable, variable.type ? program_.resolve(*variable.type, body_.site) : Type::none);
  // A test may well have no more to say of a monster that it spawns.
  if (!body_.site.is_inherited() && !(type && program_.handles.contains(*type)))
    program_.warnings.expect_use(variable.name, "variable");
  if (body_.kind == Body::Kind::test && body_.is_at_top()) return declare_test_variable(body_, variable, type, value);
  const bool is_mutable = variable.keyword.text == "var";
  if (!type) return body_.declare(variable.name, std::nullopt, is_mutable, &variable);
  // A constant `let` needs no storage, and a fresh temporary no copy.
  if (value && (out_.adopt(*value, variable.name.text) || (!is_mutable && value->is_constant()))) {
    return body_.declare(variable.name, value, is_mutable, &variable);
  }
  const Operand local = out_.local({*type, std::string(variable.name.text)});
  out_.at(variable.name.span);
  out_.emit(value ? ir::Instruction{Op::copy, local, {*value}} : ir::Instruction{Op::zero, local});
  body_.declare(variable.name, local, is_mutable, &variable);
}

void Statements::assignment(const Statement& statement) {
  const syntax::Expression &left = statement.expressions[0], &right = statement.expressions[1];
  const syntax::Expression& head = left.kind == syntax::Expression::Kind::access ? left.operands.front() : left;
  const Symbol* named = head.kind == syntax::Expression::Kind::name ? body_.find(head.word.text).item : nullptr;
  const bool was_unread = named != nullptr && named->site.file == nullptr && !program_.warnings.is_used(named->name);
  const auto target = expressions_.locate(left);
  // Giving a local a value is no use of it.
  if (was_unread && target && target->place.root.is_local()) program_.warnings.forget_use(named->name);
  if (!target) {
    expressions_.value(right);
    return;
  }
  if (!target->symbol || !target->symbol->is_mutable) {
    Diagnostic& diagnostic = body_.report(codes::sbl::not_assignable, left.span,
                                          "`{}` cannot be changed; only a `var` can", excerpt(left.span.text()));
    if (!target->symbol) return;
    diagnostic.relate(target->symbol->name.span, "it is declared here");
    const syntax::Variable* declaration = target->symbol->declaration;
    if (declaration != nullptr && declaration->keyword.text == "let")
      diagnostic.guess("make it a `var`", declaration->keyword.span, "var");
    return;
  }
  const Type type = program_.module.type_of(target->place);
  const bool is_plain = statement.word.text == "=";
  Value value = expressions_.value(right, is_plain ? std::optional(type) : std::nullopt);
  if (!is_plain) {
    // The target is read only now, so that no change made while the right side waited is lost.
    const syntax::Word op{statement.word.text.substr(0, 1), statement.word.span};
    value = convert(body_, apply_binary(body_, op, out_.load(target->place), value), type, right.span);
  }
  out_.at(statement.word.span);
  if (value) out_.store(target->place, *value);
}

void Statements::expression(const syntax::Expression& expression) {
  using Form = syntax::Expression::Kind;
  if (lower_map(body_, expression)) return;
  const bool is_sound = expressions_.any(expression).has_value();
  const bool is_chain = expression.kind == Form::chain;
  const bool may_act = expression.kind == Form::call || expression.kind == Form::command ||
                       expression.kind == Form::spawn ||
                       (is_chain && (expression.marks.back().text == "and" || expression.marks.back().text == "or"));
  if (!is_sound || may_act) return;
  Diagnostic& diagnostic =
      body_.report(codes::sbl::no_effect, expression.span, "this value is worked out and never used");
  if (is_chain && expression.marks.back().text == "==")
    diagnostic.guess("to assign, write `=`", expression.marks.back().span, "=");
}

void Statements::branch_on(const syntax::Expression& condition, Label if_true, Label if_false) {
  const Value value = expressions_.value(condition, Type::boolean);
  if (value && value->is_constant()) ++constant_conditions_;
  out_.branch(value ? *value : out_.local({Type::boolean}), if_true, if_false);
}

void Statements::conditional(const Statement& statement) {
  const Label after = out_.label();
  for (std::size_t i = 0; i < statement.expressions.size(); ++i) {
    const Label inside = out_.label(), otherwise = i + 1 < statement.blocks.size() ? out_.label() : after;
    branch_on(statement.expressions[i], inside, otherwise);
    out_.begin(inside);
    block(statement.blocks[i]);
    out_.jump(after);
    if (otherwise != after) out_.begin(otherwise);
  }
  if (statement.blocks.size() > statement.expressions.size()) block(statement.blocks.back());
  out_.begin(after);
}

bool Statements::loop_body(const Statement& statement, Label next_turn, Label exit) {
  out_.at(statement.span);
  out_.emit({Op::spend});
  loops_.push_back({next_turn, exit, body_.branch_depth});
  block(statement.blocks.front());
  const bool has_break = loops_.back().has_break;
  loops_.pop_back();
  out_.at(statement.span);
  return has_break;
}

void Statements::while_loop(const Statement& statement) {
  const Label head = out_.label(), exit = out_.label();
  out_.begin(head);
  const syntax::Expression* condition =
      statement.kind == StatementKind::while_ ? &statement.expressions.front() : nullptr;
  const bool is_unconditional =
      condition == nullptr || (condition->kind == syntax::Expression::Kind::boolean && condition->number != 0);
  if (!is_unconditional) {
    const Label inside = out_.label();
    branch_on(*condition, inside, exit);
    out_.begin(inside);
  }
  const Flow& flow = body_.flow;
  const std::size_t ways_out = flow.pauses + returns_;
  const std::ptrdiff_t calls = std::ssize(flow.calls);
  if (!loop_body(statement, head, exit) && is_unconditional && flow.pauses + returns_ == ways_out &&
      !body_.site.is_inherited())
    program_.warnings.add_closed_loop(statement.span, {flow.calls.begin() + calls, flow.calls.end()});
  out_.jump(head);
  out_.begin(exit);
}

void Statements::counted_loop(const Statement& statement) {
  const bool is_for = statement.kind == StatementKind::for_;
  const auto bound = [&](const syntax::Expression& written) {
    return expressions_.value(written, Type::integer).value_or(Operand::integer(0));
  };
  // `repeat` counts down to zero, so that it has one word to keep across a wait and not two.
  const Operand first = bound(statement.expressions.front());
  const Operand end = is_for ? bound(statement.expressions.back()) : Operand::integer(0);
  const Operand counter = out_.local({Type::integer, std::string(is_for ? statement.word.text : "turns")});
  const Label head = out_.label(), inside = out_.label(), next_turn = out_.label(), exit = out_.label();
  out_.emit({Op::copy, counter, {first}});
  out_.begin(head);
  out_.branch(is_for ? out_.compute(Op::less, {counter, end}) : out_.compute(Op::less, {end, counter}), inside, exit);
  out_.begin(inside);
  body_.open_block();
  if (is_for) body_.declare(statement.word, counter, false, nullptr);
  loop_body(statement, next_turn, exit);
  body_.close_block();
  out_.begin(next_turn);
  out_.emit({Op::add, counter, {counter, Operand::integer(is_for ? 1 : -1)}});
  out_.jump(head);
  out_.begin(exit);
}

void Statements::leave_loop(const Statement& statement) {
  const std::string_view keyword = statement.kind == StatementKind::break_ ? "break" : "continue";
  if (loops_.empty()) {
    body_.report(codes::sbl::misplaced, statement.span, "`{}` needs a loop around it", keyword);
  } else if (loops_.back().branch_depth != body_.branch_depth) {
    body_.report(codes::sbl::misplaced, statement.span, "`{}` cannot leave a branch of a `race` or a `together`",
                 keyword);
  } else {
    loops_.back().has_break = loops_.back().has_break || statement.kind == StatementKind::break_;
    out_.jump(statement.kind == StatementKind::break_ ? loops_.back().exit : loops_.back().next_turn);
  }
}

void Statements::return_from(const Statement& statement) {
  const Type type = out_.result_type();
  const bool has_value = !statement.expressions.empty();
  ir::Instruction instruction{Op::return_};
  ++returns_;
  if (body_.branch_depth != 0) {
    body_.report(codes::sbl::misplaced, statement.span, "`return` cannot leave a branch of a `race` or a `together`");
    return;
  }
  if (!body_.has_known_result) {
    if (has_value) expressions_.value(statement.expressions.front());
  } else if (has_value && type == Type::none) {
    body_.report(codes::sbl::wrong_type, statement.expressions.front().span,
                 "nothing can be returned here; a function declares its result with `-> type`");
  } else if (!has_value && type != Type::none) {
    body_.report(codes::sbl::wrong_type, statement.span, "this `return` needs {}", program_.describe(type));
  } else if (const Value value = has_value ? expressions_.value(statement.expressions.front(), type) : std::nullopt) {
    instruction.operands = {*value};
  }
  out_.at(statement.span);
  out_.emit(std::move(instruction));
}

void Statements::wait(const Statement& statement) {
  body_.may_wait(statement.span, "`wait`");
  const auto wait_for = [&](Operand ticks) {
    if (!ticks.is_constant() || ticks.as_integer() > 0) ++body_.flow.pauses;
    out_.at(statement.span);
    out_.emit({Op::wait, {}, {ticks}});
  };
  const Operand one_tick = Operand::integer(1);
  if (statement.expressions.empty()) return wait_for(one_tick);
  if (statement.kind == StatementKind::wait)
    return wait_for(expressions_.value(statement.expressions.front(), Type::integer).value_or(one_tick));
  const Label test = out_.label(), not_yet = out_.label(), after = out_.label();
  out_.begin(test);
  branch_on(statement.expressions.front(), after, not_yet);
  out_.begin(not_yet);
  wait_for(one_tick);
  out_.jump(test);
  out_.begin(after);
}

void Statements::fork(const Statement& statement) {
  const bool is_race = statement.kind == StatementKind::race;
  if (!body_.may_wait(statement.span, is_race ? "`race`" : "`together`")) return;
  std::vector<Label> labels(statement.blocks.size() + 1);
  for (Label& label : labels) label = out_.label();
  out_.terminate({is_race ? Op::race : Op::together}, labels);
  ++body_.branch_depth;
  std::size_t ending_branches = 0;
  for (std::size_t i = 0; i < statement.blocks.size(); ++i) {
    out_.begin(labels[i]);
    block(statement.blocks[i]);
    if (out_.can_run()) ++ending_branches;
    out_.emit({Op::join});
  }
  --body_.branch_depth;
  out_.begin(labels.back());
  if (ending_branches < (is_race ? 1 : statement.blocks.size())) out_.rule_out();
}

void Statements::change_state(const Statement& statement) {
  const bool is_goto = statement.kind == StatementKind::goto_;
  ir::Monster* monster = body_.monster();
  std::uint32_t state = 0;
  if (monster != nullptr) program_.observer.seek_member(body_.site.owner->states, statement.word);
  if (!is_goto && body_.kind != Body::Kind::guard && body_.kind != Body::Kind::handler) {
    body_.report(codes::sbl::misplaced, statement.span,
                 "`interrupt` belongs in a `when` guard or a handler; here, use `goto` or call an action");
  } else if (monster == nullptr) {
    body_.report(codes::sbl::misplaced, statement.span, "`goto` names a state, so it belongs inside a monster");
  } else if (const auto& states = body_.site.owner->states.members; !states.contains(statement.word.text)) {
    body_.report_unknown("state", statement.word, program_.diagnostics.candidates(states));
  } else if (state = states.at(statement.word.text); !is_goto && monster->states[state].is_final) {
    body_
        .report(codes::sbl::misplaced, statement.word.span, "`{}` is final, so nothing can go on after it",
                statement.word.text)
        .fix("write `goto`", statement.span, "goto");
  } else {
    body_.flow.states.push_back(state);
    monster->states[state].interrupts = monster->states[state].interrupts || !is_goto;
  }
  ++body_.flow.pauses;
  // Nothing comes back to a guard or a handler in the same tick, so their changes of state are in no cycle.
  if (body_.kind != Body::Kind::guard && body_.kind != Body::Kind::handler) out_.emit({Op::spend});
  out_.emit({is_goto ? Op::goto_ : Op::interrupt,
             {},
             {Operand::constant(monster != nullptr ? monster->state_type : Type::integer, state)}});
}

}  // namespace gfc::sbl
