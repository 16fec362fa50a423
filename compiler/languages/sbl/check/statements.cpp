// Checks statements.

#include "core/decimal_comma.h"
#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/check/declarations.h"

namespace gfc::sbl {
namespace {

/// Has a case for each form of a statement.
class StatementChecker {
 public:
  using Form = typed::Statement::Form;

  StatementChecker(BodyChecker& body, Span start) : body_(body), program_(body.program), start_(start) {}

  Form operator()(const syntax::Variable& variable) { return check_declaration(body_, variable); }
  Form operator()(const syntax::Match& match) { return check_match(body_, match, start_); }
  Form operator()(const syntax::Send& send) { return check_send(body_, send); }
  Form operator()(const syntax::Expect& expect) { return check_expect(body_, expect, start_); }
  Form operator()(syntax::Stop /*stop*/) { return body_.defer_depth > 0 ? Form(leaves_branch()) : typed::Stop{}; }
  Form operator()(syntax::Broken /*broken*/) { return typed::Nothing{}; }

  Form operator()(syntax::Misplaced /*misplaced*/) {
    const std::string_view keyword = start_.text();
    return misplaced(
        keyword == "when"
            ? "a `when` guard belongs in a monster or a group, or at the top of a state; here, use `if` or `wait until`"
        : keyword == "on" ? "a handler belongs in a monster or a group, or in a state outside any block"
                          : "a function belongs in a file, a monster or a test, outside any block");
  }

  Form operator()(const syntax::Assignment& assignment) {
    typed::Expression target = check_target(*assignment.target);
    if (target.is_error()) return error_with(std::move(target), check_value(body_, *assignment.value));
    if (!require_mutable(body_, target, assignment.target->span)) return error_with(std::move(target));

    const std::string_view op = assignment.op.text();
    typed::Expression value = check_value(body_, *assignment.value, op == "=" ? type_of(target) : std::nullopt);
    CheckedOperation checked{{nullptr, assignment.op}, type_of(value)};
    if (op != "=")
      checked = check_operation(body_, *find_operator(op.substr(0, 1)), assignment.op, target.type, type_of(value));
    if (!checked.result || !require_convertible(body_, *checked.result, target.type, assignment.value->span))
      return error_with(std::move(target), std::move(value));
    if (target.type != Type::integer) body_.checker.divisions.make_float(program_.tables, value);
    return typed::Assignment{Box(std::move(target)), checked.operation, Box(std::move(value))};
  }

  Form operator()(const syntax::Expression& written) {
    if (check_map(body_, written)) return typed::Nothing{};
    if (const auto* call = written.as<syntax::Call>(); call != nullptr && call->callee.text() == "assert" &&
                                                       !has_own_assert() && call->arguments.size() == 1 &&
                                                       !call->is_command())
      return typed::Assert{check_value(body_, call->arguments.front().value, Type::boolean)};
    typed::Expression expression = check_any(body_, written);
    const auto* chain = written.as<syntax::Chain>();
    const Span last_op = chain != nullptr ? chain->links.back().op : Span();
    const bool may_act = written.as<syntax::Call>() != nullptr || written.as<syntax::Spawn>() != nullptr ||
                         written.as<syntax::Method>() != nullptr || last_op.text() == "and" || last_op.text() == "or";
    if (expression.is_error() || may_act) return expression;
    const bool could_be_result = body_.result && program_.converts(expression.type, *body_.result);
    Diagnostic& diagnostic =
        body_.report(codes::sbl::no_effect, written.span, "this value is worked out and never used{}",
                     could_be_result ? "; to give it as the result, write `return`" : "");
    if (could_be_result) diagnostic.guess("write `return`", written.span.at_start(), "return ");
    if (last_op.text() == "==") diagnostic.guess("to assign, write `=`", last_op, "=");
    return expression;
  }

  Form operator()(const syntax::If& written) {
    typed::If result;
    for (const syntax::Arm& arm : written.arms) result.arms.push_back(check_conditional(body_, arm));
    if (written.otherwise) result.otherwise = check_block(body_, *written.otherwise);
    return result;
  }

  Form operator()(const syntax::Choose& written) {
    typed::Choose result;
    for (const syntax::Case& arm : written.arms) {
      result.arms.push_back({check_value(body_, arm.heads.front(), Type::real)});
      if (arm.heads.size() == 1) continue;
      mention_decimal_comma(body_.report(codes::sbl::syntax, arm.heads[1].span, "an arm of a `choose` has one weight"),
                            arm.heads.front().span.through(arm.heads.back().span));
    }
    for (std::size_t i = 0; i < written.arms.size(); ++i)
      result.arms[i].body = check_block(body_, written.arms[i].body);
    return result;
  }

  Form operator()(const syntax::While& loop) {
    const auto* literal = loop.condition ? loop.condition->as<syntax::Literal>() : nullptr;
    const bool is_true = literal != nullptr && literal->kind == syntax::Literal::Kind::boolean && literal->number != 0;
    typed::While result;
    if (loop.condition && !is_true) result.condition = boxed(*loop.condition, Type::boolean);
    result.body = loop_body(loop.body);
    return result;
  }

  Form operator()(const syntax::Repeat& loop) {
    return typed::Repeat{boxed(*loop.count, Type::integer), loop_body(loop.body)};
  }

  Form operator()(const syntax::For& loop) {
    if (!loop.to) return for_each(loop);
    typed::For result{nullptr, boxed(*loop.from, Type::integer), boxed(*loop.to, Type::integer)};
    body_.open_block(loop.body.span);
    result.counter = &body_.declare_local(loop.counter, Type::integer, loop.body.span.at_start());
    result.body = loop_body(loop.body);
    body_.close_block();
    return result;
  }

  Form operator()(syntax::LoopExit exit) {
    if (body_.loops.empty()) return misplaced(formatted("`{}` needs a loop around it", start_.text()));
    if (body_.loops.back() != body_.branch_depth) return leaves_branch();
    return typed::LoopExit{exit.is_break};
  }

  Form operator()(const syntax::Return& written) {
    if (body_.branch_depth != 0) return leaves_branch();
    const std::optional<Type> type = body_.result;
    if (written.value && type != Type::none) return typed::Return{boxed(*written.value, type)};
    if (written.value) {
      body_.report(codes::sbl::wrong_type, written.value->span,
                   "nothing can be returned here; a function declares its result with `-> type`");
    } else if (type && type != Type::none) {
      body_.report(codes::sbl::wrong_type, start_, "this `return` needs {}", program_.describe(*type));
    }
    return typed::Return{};
  }

  Form operator()(const syntax::Wait& wait) {
    body_.may_wait(start_, "`wait`");
    if (!wait.ticks) return typed::Wait{{start_, Type::integer, typed::Literal{Operand::integer(1)}}};
    const Span span = wait.ticks->span;
    typed::Expression ticks = check_any(body_, *wait.ticks, Type::integer);
    if (ticks.type == Type::boolean) {
      body_.report(codes::sbl::wrong_type, span, "`wait` takes a number of ticks; for a condition, write `wait until`")
          .guess("write `wait until`", start_.at_end(), " until");
      return typed::Wait{error_with(std::move(ticks))};
    }
    if (ticks.type != Type::real) return typed::Wait{require_value(body_, std::move(ticks), span, Type::integer)};
    const bool is_number = wait.ticks->as<syntax::Literal>() != nullptr && !wait.ticks->is_parenthesised &&
                           span.text().find_first_of("eE") == std::string_view::npos;
    const std::string seconds = is_number ? formatted("{}s", span.text()) : formatted("int(({}) * 1s)", span.text());
    body_
        .report(codes::sbl::wrong_type, span, "`wait` takes a whole number of ticks; for seconds, write `{}`",
                excerpt(seconds))
        .guess("wait that many seconds", span, seconds);
    return typed::Wait{error_with(std::move(ticks))};
  }

  Form operator()(const syntax::WaitFor& wait) {
    bool is_sound = body_.may_wait(start_, "`wait`");
    if (is_sound && body_.test() != nullptr) {
      is_sound = false;
      misplaced("a test receives no events; `wait until` a monster's variable or state has changed");
    }
    if (!wait.has_parentheses && !program_.events.contains(wait.event.text()) &&
        body_.find(wait.event.text()).item != nullptr) {
      body_.report(codes::sbl::wrong_type, wait.event,
                   "`wait for` takes an event, but `{0}` is a value; write `wait until {0}`, or `wait {0}` for ticks",
                   wait.event.text());
      return typed::Wait{error_with()};
    }
    const Callable* event = find_event(body_, wait.event);
    if (event != nullptr && !event->is_broken && wait.has_parentheses &&
        wait.names.size() != event->parameters.size()) {
      body_
          .report(codes::sbl::wrong_arguments, wait.event,
                  "this names all of the event's arguments, as in `{}`, or has no parentheses", usage(*event))
          .relate(event->declared_at(), "the event is declared here");
      event = nullptr;
    }
    is_sound = is_sound && event != nullptr && !event->is_broken;
    typed::WaitFor result{event};
    for (const Span name : wait.names) {
      const std::optional<Type> type = is_sound ? event->parameters[result.arguments.size()].type : std::nullopt;
      result.arguments.push_back(name.text() == "_" ? nullptr : &body_.declare_local(name, type, wait.names.back()));
    }
    return is_sound ? Form(std::move(result)) : typed::Wait{error_with()};
  }

  Form operator()(const syntax::Defer& written) {
    ++body_.defer_depth;
    ++body_.branch_depth;
    typed::Defer result{check_block(body_, written.body)};
    --body_.branch_depth;
    --body_.defer_depth;
    return result;
  }

  Form operator()(const syntax::Assert& written) {
    const syntax::Expression& condition = written.condition;
    if (!condition.is_parenthesised || !has_own_assert())
      return typed::Assert{check_value(body_, condition, Type::boolean)};
    return check_call(body_, {start_, {{{}, condition}}}, start_.through(condition.span));
  }

  Form operator()(const syntax::WaitUntil& wait) {
    body_.may_wait(start_, "`wait`");
    return typed::WaitUntil{check_value(body_, wait.condition, Type::boolean)};
  }

  Form operator()(const syntax::Fork& fork) {
    if (!body_.may_wait(start_, fork.is_race ? "`race`" : "`together`")) return typed::Nothing{};
    typed::Fork result{fork.is_race};
    ++body_.branch_depth;
    for (const syntax::Block& branch : fork.branches) result.branches.push_back(check_block(body_, branch));
    --body_.branch_depth;
    return result;
  }

  Form operator()(const syntax::Transition& transition) {
    const Span name = transition.state.callee;
    const Monster* monster = body_.monster();
    std::optional<std::uint32_t> state;
    body_.depend_on(name.text());
    if (monster != nullptr && monster->state_type.members.contains(name.text())) {
      state = monster->state_type.members.at(name.text());
      body_.checker.refer(name, monster->state_type.member_names[*state]);
    }
    if (body_.defer_depth > 0) return leaves_branch();
    if (transition.is_interrupt && body_.kind != CodeKind::guard && body_.kind != CodeKind::handler) {
      misplaced("`interrupt` belongs in a `when` guard or a handler; here, use `goto` or call an action");
    } else if (monster == nullptr) {
      misplaced("`goto` names a state, so it belongs inside a monster");
    } else if (!state && monster->group_indices.contains(name.text())) {
      body_.report(codes::sbl::wrong_type, name, "`{}` is a group; name one of the states in it", name.text());
    } else if (!state) {
      body_.report_unknown("state", name, body_.checker.diagnostics.candidates(monster->state_type.members));
    } else if (transition.is_interrupt && program_.tables.monsters[monster->index].states[*state].is_final) {
      body_.report(codes::sbl::misplaced, name, "`{}` is final, so nothing can go on after it", name.text())
          .fix("write `goto`", start_, "goto");
    }
    typed::Transition result{transition.is_interrupt, state};
    const Callable* target = state ? monster->states[*state].callable : nullptr;
    if (target != nullptr && (!target->parameters.empty() || !transition.state.arguments.empty())) {
      body_.depend_on_states();
      result.call = Box(check_arguments(body_, transition.state, name, *target));
    }
    return result;
  }

 private:
  Box<typed::Expression> boxed(const syntax::Expression& written, std::optional<Type> wanted) {
    return Box(check_value(body_, written, wanted));
  }

  typed::Nothing misplaced(std::string_view message) {
    body_.report(codes::sbl::misplaced, start_, "{}", message);
    return {};
  }

  bool has_own_assert() {
    body_.depend_on("assert");
    return find_function(body_.site, "assert", "").item != nullptr;
  }

  Form for_each(const syntax::For& loop) {
    typed::Expression items = check_value(body_, *loop.from);
    const ir::Types& types = program_.tables.types;
    if (!items.is_error() && !types.is_array(items.type) && !types.is_list(items.type)) {
      Diagnostic& diagnostic =
          body_.report(codes::sbl::wrong_type, loop.from->span,
                       "`for` goes through an array, a list or a range such as `0..3`, but this is {}",
                       program_.describe(items.type));
      if (items.type == Type::integer) diagnostic.guess("count from 0", loop.from->span.at_start(), "0..");
      items = error_with(std::move(items));
    }
    const std::optional<Type> element = items.is_error() ? std::nullopt : std::optional(types[items.type].element);
    body_.open_block(loop.body.span);
    typed::ForEach result{&body_.declare_local(loop.counter, element, loop.body.span.at_start()),
                          Box(std::move(items))};
    result.body = loop_body(loop.body);
    body_.close_block();
    return result;
  }

  typed::Nothing leaves_branch() {
    if (body_.defer_depth > 0)
      return misplaced(formatted("`{}` cannot be used in a `defer`, which runs when its block is already being left",
                                 start_.text()));
    return misplaced(formatted("`{}` cannot leave a branch of a `race` or a `together`", start_.text()));
  }

  typed::Block loop_body(const syntax::Block& block) {
    body_.loops.push_back(body_.branch_depth);
    typed::Block checked = check_block(body_, block);
    body_.loops.pop_back();
    return checked;
  }

  /// Giving a local a value is no use of it.
  typed::Expression check_target(const syntax::Expression& written) {
    const auto* access = written.as<syntax::Access>();
    const auto* head = (access != nullptr ? *access->base : written).as<syntax::Name>();
    const Symbol* named = head != nullptr ? body_.find(head->name.text()).item : nullptr;
    const bool was_unread = named != nullptr && named->kind == Symbol::Kind::local && !program_.uses.has(named->name);
    typed::Expression target = check_place(body_, written);
    if (was_unread && symbol_of(target) == named) program_.uses.remove(named->name);
    return target;
  }

  BodyChecker& body_;
  Program& program_;
  /// The statement's first token.
  Span start_;
};

}  // namespace

typed::Block check_block(BodyChecker& body, const syntax::Block& block) {
  typed::Block checked;
  checked.reserve(block.statements.size());
  body.open_block(block.span);
  for (const syntax::Statement& statement : block.statements) {
    if (body.checker.is_cancelled()) break;
    checked.push_back({statement.start, std::visit(StatementChecker(body, statement.start), statement.form)});
  }
  body.close_block();
  return checked;
}

typed::Arm check_conditional(BodyChecker& body, const syntax::Arm& arm) {
  return {check_value(body, arm.head, Type::boolean), check_block(body, arm.body)};
}

}  // namespace gfc::sbl
