#include "languages/sbl/check/calls.h"

#include <algorithm>
#include <utility>

#include "core/decimal_comma.h"
#include "ir/abi/c_names.h"
#include "languages/sbl/check/builtins.h"
#include "languages/sbl/check/expressions.h"
#include "languages/sbl/check/monsters.h"
#include "languages/sbl/check/signatures.h"
#include "languages/sbl/codes.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

using syntax::Expression;

/// Those of the monster come first, and so hide the file's.
std::vector<const Callable*> overloads_of(const Body& body, std::string_view name) {
  std::vector<const Callable*> overloads;
  for (const Scope* scope : scopes_at(body.site)) {
    const auto found = scope->functions.find(name);
    if (found != scope->functions.end()) overloads.insert(overloads.end(), found->second.begin(), found->second.end());
  }
  return overloads;
}

/// The last operand of an expression, as it is written; `path` gets the nodes that hold it.
template <typename Node>
Node& last_operand(Node& expression, std::vector<Node*>& path) {
  Node* node = &expression;
  for (; !node->is_parenthesised && (node->kind == Expression::Kind::chain || node->kind == Expression::Kind::unary);
       node = &node->operands.back()) {
    path.push_back(node);
  }
  return *node;
}

/// Whether what was parsed as a command is only a name, followed by labels that are the outer command's.
bool is_only_a_name(Body& body, const Expression& inner, const Callable& outer) {
  if (inner.kind != Expression::Kind::command || inner.is_parenthesised) return false;
  const std::string_view label = inner.marks.front().text;
  if (std::ranges::count(overloads_of(body, inner.word.text), label, &Callable::first_label) != 0) return false;
  const auto has_label = [&](const syntax::Variable& parameter) { return parameter.keyword.text == label; };
  return body.find(inner.word.text).item != nullptr || std::ranges::any_of(outer.declaration->parameters, has_label);
}

/// The grammar cannot tell `look for player within 8` from `move to position of player`, and reads both with an inner
/// command. This hands the labels back where the inner word is no command.
Expression regrouped(Body& body, Expression command, const Callable& callee) {
  while (true) {
    std::vector<Expression*> path;
    Expression& inner = last_operand(command.operands.back(), path);
    if (!is_only_a_name(body, inner, callee)) return command;
    Expression tail = std::exchange(inner, {Expression::Kind::name, inner.word.span, inner.word});
    for (Expression* holder : path) holder->span.end = tail.word.span.end;
    std::ranges::move(tail.marks, std::back_inserter(command.marks));
    std::ranges::move(tail.operands, std::back_inserter(command.operands));
  }
}

class Call {
 public:
  Call(Body& body, const Expression& call, Callable& callee)
      : body_(body),
        call_(call),
        callee_(callee),
        declaration_(*callee.declaration),
        arguments_(callee.parameters.size()) {}

  Value lower() {
    std::optional<std::vector<Operand>> operands = lower_arguments();
    if (!operands) return std::nullopt;
    body_.out.at(call_.word.span);
    if (!declaration_.body) {
      if (declaration_.can_wait()) ++body_.flow.pauses;
      return body_.out.call(ir::Op::call_extern, *callee_.id, std::move(*operands), *callee_.result);
    }
    return body_.out.call(ir::Op::call, body_.flow.calls.emplace_back(body_.program.function_of(callee_)),
                          std::move(*operands), *callee_.result);
  }

  /// One for each parameter.
  std::optional<std::vector<Operand>> lower_arguments() {
    if (callee_.is_broken || !is_allowed() || !(call_.marks.empty() ? match_positions() : match_labels()))
      return std::nullopt;
    std::vector<Operand> operands;
    const std::size_t outer_depth =
        std::exchange(body_.command_depth, body_.command_depth + (call_.marks.empty() ? 0 : 1));
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      const Callable::Parameter& parameter = callee_.parameters[i];
      const Value operand =
          arguments_[i] != nullptr ? lower_argument(*arguments_[i], *parameter.type) : parameter.default_value;
      if (operand) operands.push_back(*operand);
    }
    body_.command_depth = outer_depth;
    return operands.size() == arguments_.size() ? std::optional(std::move(operands)) : std::nullopt;
  }

 private:
  /// A command's last argument takes in the operators after it, as in `position of player - here`.
  Value lower_argument(const Expression& argument, Type type) {
    Diagnostics& diagnostics = body_.program.diagnostics;
    const std::size_t earlier = diagnostics.count();
    const Value value = Expressions(body_).value(argument, type);
    if (diagnostics.count() == earlier || call_.marks.empty() || &argument != &call_.operands.back() ||
        argument.kind != Expression::Kind::chain || argument.is_parenthesised) {
      return value;
    }
    Diagnostic& diagnostic = diagnostics.last();
    const auto op = std::ranges::find(argument.marks, diagnostic.span, &syntax::Word::span);
    if (diagnostic.code != &codes::sbl::wrong_type || (op == argument.marks.end() && diagnostic.span != argument.span))
      return value;
    const std::size_t cut = op == argument.marks.end() ? 0 : op - argument.marks.begin();
    diagnostic.fixes.push_back({formatted("to apply `{}` to what `{}` gives, put the command in parentheses",
                                          argument.marks[cut].text, call_.word.text),
                                {{call_.word.span.at_start(), "("}, {argument.operands[cut].span.at_end(), ")"}}});
    return value;
  }

  bool is_allowed() {
    return !declaration_.can_wait() || body_.can_wait() ||
           body_.may_wait(call_.word.span, formatted("the action `{}`", call_.word.text));
  }

  Diagnostic& wrong(Span span, const std::string& problem) {
    return body_.report(codes::sbl::wrong_arguments, span, "{}; it is called as `{}`", problem, usage(callee_))
        .relate(declaration_.name.span, "it is declared here");
  }

  bool match_positions() {
    if (call_.operands.size() > arguments_.size()) {
      Diagnostic& diagnostic =
          wrong(call_.operands[arguments_.size()].span,
                formatted("`{}` takes {}", call_.word.text, counted(arguments_.size(), "argument")));
      mention_decimal_comma(diagnostic, call_.operands.front().span.through(call_.operands.back().span));
      return false;
    }
    for (std::size_t i = 0; i < call_.operands.size(); ++i) {
      arguments_[i] = &call_.operands[i];
      if (!declaration_.ignores_arguments)
        body_.program.observer.pass_by_position(call_.operands[i], declaration_.parameters[i]);
    }
    if (!call_.operands.empty() && callee_.parameters[call_.operands.size() - 1].has_default)
      warn_of_decimal_commas(body_, call_);
    return is_complete();
  }

  bool match_labels() {
    const std::vector<syntax::Variable>& parameters = declaration_.parameters;
    auto next = parameters.begin();
    for (std::size_t i = 0; i < call_.marks.size(); ++i) {
      const syntax::Word& label = call_.marks[i];
      const auto has_label = [&](const syntax::Variable& parameter) { return parameter.keyword.text == label.text; };
      next = std::find_if(next, parameters.end(), has_label);
      if (next != parameters.end()) {
        arguments_[next++ - parameters.begin()] = &call_.operands[i];
      } else if (std::ranges::any_of(parameters, has_label)) {
        wrong(label.span, formatted("`{}` is repeated or out of order", label.text));
        return false;
      } else {
        Diagnostic& diagnostic = wrong(label.span, formatted("`{}` has no label `{}`", call_.word.text, label.text));
        if (body_.command_depth > 0) {
          diagnostic.fixes.push_back({"to give the label to the outer command, put this one in parentheses",
                                      {{call_.word.span.at_start(), "("}, {call_.operands[i - 1].span.at_end(), ")"}}});
        }
        return false;
      }
    }
    return is_complete();
  }

  bool is_complete() {
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      if (arguments_[i] != nullptr || callee_.parameters[i].has_default) continue;
      const syntax::Function& named =
          declaration_.ignores_arguments ? *body_.program.events.at(declaration_.name.text)->declaration : declaration_;
      wrong(call_.span, formatted("`{}` needs its `{}`", call_.word.text, named.parameters[i].name.text));
      return false;
    }
    return true;
  }

  Body& body_;
  const Expression& call_;
  Callable& callee_;
  const syntax::Function& declaration_;
  /// By parameter; null where one is left out.
  std::vector<const Expression*> arguments_;
};

void report_no_match(Body& body, const Expression& call, const std::vector<const Callable*>& overloads) {
  if (std::ranges::any_of(overloads, &Callable::is_broken) || body.program.may_also_declare(call.word.text, body.site))
    return;
  std::vector<std::string> usages;
  usages.reserve(overloads.size());
  for (const Callable* overload : overloads) usages.push_back(formatted("`{}`", usage(*overload)));
  if (const auto builtin = builtin_usage(call.word.text); builtin && usages.empty())
    usages.push_back(formatted("`{}`", *builtin));
  if (!usages.empty()) {
    body.report(codes::sbl::wrong_arguments, call.marks.empty() ? call.span : call.marks.front().span,
                "`{}` is called as {}", call.word.text, listed(usages, "or"));
    return;
  }
  std::vector<std::string> names = builtin_names();
  for (const Scope* scope : scopes_at(body.site))
    std::ranges::move(body.program.diagnostics.candidates(scope->functions), std::back_inserter(names));
  body.report_unknown(call.marks.empty() ? "function" : "command", call.word, names);
}

Value lower_super(Body& body, const Expression& call) {
  if (body.replaced_function != nullptr) return Call(body, call, *body.replaced_function).lower();
  Symbol* replaced = body.replaced_value;
  if (replaced == nullptr) {
    if (body.site.owner == nullptr || !body.site.owner->lacks_parent)
      body.report(codes::sbl::misplaced, call.word.span, "`super` calls what this replaces, but this replaces nothing");
    return std::nullopt;
  }
  if (!call.operands.empty()) {
    body.report(codes::sbl::wrong_arguments, call.span, "the value that this replaces is `super()`");
    return std::nullopt;
  }
  if (replaced->kind == Symbol::Kind::constant) return body.program.value_of(*replaced, call.span);
  // Each use is lowered anew, so two in every generation would double the work each time.
  if (std::exchange(replaced->progress, Symbol::Progress::done) == Symbol::Progress::done) {
    body.report(codes::sbl::misplaced, call.span, "a variable's value can use `super()` only once");
    return std::nullopt;
  }
  std::optional<Type> type;
  const Value value = first_value(body, *replaced, type);
  if (value || !type) return value;
  const Operand zero = body.out.local({*type});
  body.out.emit({ir::Op::zero, zero});
  return zero;
}

}  // namespace

Value lower_call(Body& body, const Expression& call) {
  const std::string_view first_label = call.marks.empty() ? "" : call.marks.front().text;
  Callable* callee = body.program.choose(find_function(body.site, call.word.text, first_label), call.word);
  if (callee == nullptr) {
    if (call.marks.empty() && call.word.text == "super") return lower_super(body, call);
    if (call.marks.empty() && builtin_usage(call.word.text)) return lower_builtin(body, call);
    report_no_match(body, call, overloads_of(body, call.word.text));
    return std::nullopt;
  }
  body.program.warnings.note_use(callee->original().declaration->name);
  if (body.kind == Body::Kind::constant || body.kind == Body::Kind::initialiser) {
    body.report(codes::sbl::not_constant, call.word.span,
                "`{}` cannot be called before the monster runs; only built-in functions can", call.word.text);
    return std::nullopt;
  }
  // Regrouping copies the whole command, which few need.
  std::vector<const Expression*> path;
  if (!call.marks.empty() && is_only_a_name(body, last_operand(call.operands.back(), path), *callee)) {
    return Call(body, regrouped(body, call, *callee), *callee).lower();
  }
  return Call(body, call, *callee).lower();
}

void lower_send(Body& body, const syntax::Statement& send) {
  ir::Module& module = body.program.module;
  const Expression& call = send.expressions.back();
  if (send.expressions.size() == 1) {
    body.report(codes::sbl::syntax, call.span, "`send` needs to know who gets the event, as in `send self.{}(…)`",
                excerpt(call.word.text))
        .guess("send it to this monster", call.span.at_start(), "self.");
    return;
  }
  const Value target = Expressions(body).value(send.expressions.front(), Type::entity);
  const auto event = body.program.events.find(call.word.text);
  if (event == body.program.events.end())
    return body.report_unknown("`extern event` named", call.word,
                               body.program.diagnostics.candidates(body.program.events));
  body.program.observer.refer(call.word.span, event->second->declared_at());
  std::optional<std::vector<Operand>> operands = Call(body, call, *event->second).lower_arguments();
  if (!target || !operands) return;
  if (!module.send_count && body.kind != Body::Kind::test)
    module.send_count = module.add_field({std::string(ir::send_count_member), Type::integer});
  operands->insert(operands->begin(), *target);
  body.out.at(send.span);
  body.out.emit({ir::Op::send, {}, std::move(*operands), *event->second->id});
}

std::optional<std::string> usage_of(const Body& body, std::string_view name) {
  const std::vector<const Callable*> overloads = overloads_of(body, name);
  return overloads.empty() ? builtin_usage(name) : usage(*overloads.front());
}

}  // namespace gfc::sbl
