// Checks calls and commands: it finds the callee, and matches the arguments to its parameters.

#include <algorithm>

#include "core/decimal_comma.h"
#include "ir/abi/c_names.h"
#include "languages/sbl/check/advice.h"
#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/check/declarations.h"
#include "languages/sbl/typed/builtins.h"

namespace gfc::sbl {
namespace {

/// Those of the monster come first, and so hide the file's.
std::vector<const Callable*> overloads_of(const BodyChecker& body, std::string_view name) {
  std::vector<const Callable*> overloads;
  for (const Scope* scope : scopes_at(body.site))
    std::ranges::copy(scope->overloads(name), std::back_inserter(overloads));
  return overloads;
}

/// The last operand of an expression, as it is written; `path` gets the nodes that hold it.
template <typename Node>
Node& last_operand(Node& expression, std::vector<Node*>& path) {
  for (Node* node = &expression;;) {
    auto* chain = std::get_if<syntax::Chain>(&node->form);
    auto* unary = std::get_if<syntax::Unary>(&node->form);
    if (node->is_parenthesised || (chain == nullptr && unary == nullptr)) return *node;
    path.push_back(node);
    node = chain != nullptr ? &chain->links.back().operand : &*unary->operand;
  }
}

/// Whether what was parsed as a command is only a name, followed by labels that are the outer command's.
bool is_only_a_name(BodyChecker& body, const syntax::Expression& inner, const Callable& outer) {
  const auto* command = inner.as<syntax::Call>();
  if (command == nullptr || !command->is_command() || inner.is_parenthesised) return false;
  const std::string_view name = command->callee.text(), label = command->first_label();
  body.depend_on(name);
  if (std::ranges::count(overloads_of(body, name), label, &Callable::first_label) != 0) return false;
  const auto has_label = [&](const syntax::Parameter& parameter) { return parameter.label.text() == label; };
  return body.find(name).item != nullptr || std::ranges::any_of(outer.declaration->parameters, has_label);
}

/// The grammar cannot tell `look for player within 8` from `move to position of player`, and reads both with an inner
/// command. This hands the labels back where the inner word is no command.
syntax::Call regrouped(BodyChecker& body, syntax::Call command, const Callable& callee) {
  while (true) {
    std::vector<syntax::Expression*> path;
    syntax::Expression& inner = last_operand(command.arguments.back().value, path);
    if (!is_only_a_name(body, inner, callee)) return command;
    syntax::Call tail = std::get<syntax::Call>(std::move(inner.form));
    inner.span = tail.callee;
    inner.form.emplace<syntax::Name>().name = tail.callee;
    for (syntax::Expression* holder : path) holder->span.end = tail.callee.end;
    std::ranges::move(tail.arguments, std::back_inserter(command.arguments));
  }
}

/// Checks the arguments of one call, whose callee is known.
class ArgumentChecker {
 public:
  ArgumentChecker(BodyChecker& body, const syntax::Call& call, Span span, const Callable& callee)
      : body_(body),
        call_(call),
        name_(call.callee.text()),
        span_(span),
        callee_(callee),
        declaration_(*callee.declaration),
        matched_(callee.parameters.size()) {}

  /// Gives a typed::Call, or an error.
  typed::Expression check(bool is_super = false) {
    return callee_.is_broken || !is_allowed() ? error_with() : check_arguments(is_super);
  }

  /// The same, wherever the call stands.
  typed::Expression check_arguments(bool is_super = false) {
    if (callee_.is_broken || !(call_.is_command() ? match_labels() : match_positions())) return error_with();
    std::vector<typed::Expression> arguments(matched_.size());
    const std::size_t outer_depth =
        std::exchange(body_.command_depth, body_.command_depth + (call_.is_command() ? 1 : 0));
    for (std::size_t i = 0; i < matched_.size(); ++i) {
      const Callable::Parameter& parameter = callee_.parameters[i];
      if (callee_.is_constructor() && matched_[i] != nullptr) body_.program.uses.add(declaration_.parameters[i].name);
      arguments[i] = matched_[i] != nullptr    ? check_argument(*matched_[i], *parameter.type)
                     : parameter.default_value ? typed::Expression{span_, *parameter.type, typed::Default{}}
                                               : error_with();
    }
    body_.command_depth = outer_depth;
    if (std::ranges::any_of(arguments, &typed::Expression::is_error)) return error_in(std::move(arguments));
    return {call_.callee, *callee_.result,
            typed::Call{is_super ? nullptr : &callee_, std::move(arguments),
                        std::ranges::is_sorted(order_) ? std::vector<std::uint32_t>() : order_}};
  }

 private:
  /// A command's last argument takes in the operators after it, as in `position of player - here`.
  typed::Expression check_argument(const syntax::Expression& argument, Type type) {
    Diagnostics& diagnostics = body_.checker.diagnostics;
    const std::size_t earlier = diagnostics.count();
    typed::Expression value = check_value(body_, argument, type);
    const auto* chain = argument.as<syntax::Chain>();
    if (diagnostics.count() != earlier && call_.is_command() && &argument == &call_.arguments.back().value &&
        chain != nullptr && !argument.is_parenthesised)
      offer_parentheses(diagnostics.last(), *chain, argument.span);
    return value;
  }

  void offer_parentheses(Diagnostic& diagnostic, const syntax::Chain& chain, Span whole) const {
    auto link = std::ranges::find(chain.links, diagnostic.span, &syntax::Link::op);
    if (diagnostic.span == whole) link = chain.links.begin();
    if (diagnostic.code != &codes::sbl::wrong_type || link == chain.links.end()) return;
    const Span last = link == chain.links.begin() ? chain.first->span : link[-1].operand.span;
    diagnostic.fixes.push_back(
        {formatted("to apply `{}` to what `{}` gives, put the command in parentheses", link->op.text(), name_),
         {{call_.callee.at_start(), "("}, {last.at_end(), ")"}}});
  }

  bool is_allowed() {
    return !declaration_.can_wait() || body_.can_wait() ||
           body_.may_wait(call_.callee, formatted("the action `{}`", name_));
  }

  Diagnostic& wrong(Span span, const std::string& problem) {
    return body_.report(codes::sbl::wrong_arguments, span, "{}; it is called as `{}`", problem, usage(callee_))
        .relate(declaration_.name, "it is declared here");
  }

  bool match_positions() {
    const std::vector<syntax::Argument>& given = call_.arguments;
    if (given.size() > matched_.size()) {
      Diagnostic& diagnostic = wrong(given[matched_.size()].value.span,
                                     formatted("`{}` takes {}", name_, counted(matched_.size(), "argument")));
      mention_decimal_comma(diagnostic, given.front().value.span.through(given.back().value.span));
      return false;
    }
    for (std::size_t i = 0; i < given.size(); ++i) {
      if (!given[i].name.empty()) return match_names(i);
      matched_[i] = &given[i].value;
      if (!declaration_.ignores_arguments && matched_[i]->is_literal())
        body_.program.literal_arguments.push_back({matched_[i]->span, declaration_.parameters[i].name});
    }
    if (!given.empty() && callee_.parameters[given.size() - 1].has_default) warn_of_decimal_commas(body_, call_);
    return is_complete();
  }

  /// The declaration that has the names of the parameters.
  const syntax::Function& named() const {
    return declaration_.ignores_arguments ? *body_.program.events.at(declaration_.name.text())->declaration
                                          : declaration_;
  }

  /// For the arguments from `first` on.
  bool match_names(std::size_t first) {
    const std::vector<syntax::Parameter>& parameters = named().parameters;
    for (std::uint32_t i = 0; i < first; ++i) order_.push_back(i);
    for (const auto& [label, value, name] : std::span(call_.arguments).subspan(first)) {
      if (name.empty()) {
        wrong(value.span, "an argument after one with a name needs a name too");
        return false;
      }
      const auto parameter =
          std::ranges::find(parameters, name.text(), [](const syntax::Parameter& each) { return each.name.text(); });
      if (parameter == parameters.end()) {
        std::vector<std::string> names;
        names.reserve(parameters.size());
        for (const syntax::Parameter& each : parameters) names.emplace_back(each.name.text());
        wrong(name, formatted("`{}` has no `{}`", name_, excerpt(name.text()))).suggest_declared(names);
        return false;
      }
      body_.checker.refer(name, parameter->name);
      if (std::exchange(matched_[order_.emplace_back(parameter - parameters.begin())], &value) != nullptr) {
        wrong(name, formatted("`{}` is given twice", name.text()));
        return false;
      }
    }
    return is_complete();
  }

  bool match_labels() {
    const std::vector<syntax::Parameter>& parameters = declaration_.parameters;
    auto next = parameters.begin();
    for (std::size_t i = 0; i < call_.arguments.size(); ++i) {
      const Span label = call_.arguments[i].label;
      const auto has_label = [&](const syntax::Parameter& parameter) { return parameter.label.text() == label.text(); };
      next = std::find_if(next, parameters.end(), has_label);
      if (next != parameters.end()) {
        matched_[next++ - parameters.begin()] = &call_.arguments[i].value;
      } else if (std::ranges::any_of(parameters, has_label)) {
        wrong(label, formatted("`{}` is repeated or out of order", label.text()));
        return false;
      } else {
        Diagnostic& diagnostic = wrong(label, formatted("`{}` has no label `{}`", name_, label.text()));
        if (body_.command_depth > 0) {
          diagnostic.fixes.push_back(
              {"to give the label to the outer command, put this one in parentheses",
               {{call_.callee.at_start(), "("}, {call_.arguments[i - 1].value.span.at_end(), ")"}}});
        }
        return false;
      }
    }
    return is_complete();
  }

  bool is_complete() {
    for (std::size_t i = 0; i < matched_.size(); ++i) {
      if (matched_[i] != nullptr || callee_.parameters[i].has_default) continue;
      wrong(span_, formatted("`{}` needs its `{}`", name_, named().parameters[i].name.text()));
      return false;
    }
    return true;
  }

  BodyChecker& body_;
  const syntax::Call& call_;
  std::string_view name_;
  Span span_;
  const Callable& callee_;
  const syntax::Function& declaration_;
  /// By parameter; null where one is left out.
  std::vector<const syntax::Expression*> matched_;
  /// If any has a name: the parameters that are given, in written order.
  std::vector<std::uint32_t> order_;
};

void report_no_match(BodyChecker& body, const syntax::Call& call, Span span) {
  const std::string_view name = call.callee.text();
  const std::vector<const Callable*> overloads = overloads_of(body, name);
  if (std::ranges::any_of(overloads, &Callable::is_broken) || may_also_declare(name, body.site)) return;
  std::vector<std::string> usages;
  usages.reserve(overloads.size());
  for (const Callable* overload : overloads) usages.push_back(formatted("`{}`", usage(*overload)));
  if (const Builtin* builtin = find_builtin(name); builtin != nullptr && usages.empty())
    usages.push_back(formatted("`{}`", builtin->usage()));
  if (!usages.empty()) {
    body.report(codes::sbl::wrong_arguments, call.is_command() ? call.arguments.front().label : span,
                "`{}` is called as {}", name, listed(usages, "or"));
    return;
  }
  if (const NamedType* type = find_type(body.site, name).item; type != nullptr && type->monster != nullptr) {
    body.report(codes::sbl::wrong_arguments, call.callee, "`{0}` is a monster; to make one, write `spawn {0}(…)`", name)
        .guess("write `spawn`", call.callee.at_start(), "spawn ");
    return;
  }
  if (report_foreign_function(body, call.callee)) return;
  std::vector<std::string> names = names_in(builtins());
  for (const NamedType& type : body.program.structs) {
    if (body.checker.diagnostics.may_search()) names.emplace_back(type.name.text());
    body.checker.diagnostics.note_search(1);
  }
  for (const Scope* scope : scopes_at(body.site))
    std::ranges::move(body.checker.diagnostics.candidates(scope->functions), std::back_inserter(names));
  body.report_unknown(call.is_command() ? "command" : "function", call.callee, names);
}

/// In a state, `super()` passes on the state's own arguments.
typed::Expression forward_arguments(BodyChecker& body, const syntax::Call& call) {
  if (body.state->is_broken || !body.may_wait(call.callee, "`super`")) return error_with();
  std::vector<typed::Expression> arguments;
  arguments.reserve(body.state->arguments.size());
  for (const Symbol* argument : body.state->arguments) {
    if (!argument->type) return error_with();
    arguments.push_back({call.callee, *argument->type, typed::Variable{argument}});
  }
  return {call.callee, Type::none, typed::Call{nullptr, std::move(arguments)}};
}

/// Null unless the name is a struct's.
const NamedType* struct_named(BodyChecker& body, Span name) {
  const Found<NamedType> found = find_type(body.site, name.text());
  return found.item != nullptr && found.item->constructor != nullptr ? body.checker.choose(found, name) : nullptr;
}

typed::Expression check_super(BodyChecker& body, const syntax::Call& call, Span span) {
  if (const Callable* replaced = body.replaced_function) {
    if (body.checker.dependencies != nullptr) body.checker.dependencies->calls_super = true;
    const bool forwards = body.kind == CodeKind::state && call.arguments.empty() && !replaced->parameters.empty();
    typed::Expression checked =
        forwards ? forward_arguments(body, call) : ArgumentChecker(body, call, span, *replaced).check(true);
    if (!checked.is_error()) body.checker.require_body(*replaced);
    return checked;
  }
  const Symbol* replaced = body.defining != nullptr ? body.defining->replaced : nullptr;
  if (replaced != nullptr && call.arguments.empty()) return check_replaced_value(body, *replaced, span);
  if (replaced != nullptr) {
    body.report(codes::sbl::wrong_arguments, span, "the value that this replaces is `super()`");
  } else if (body.site.owner == nullptr || !body.site.owner->lacks_parent) {
    body.report(codes::sbl::misplaced, call.callee, "`super` calls what this replaces, but this replaces nothing{}",
                body.site.author != nullptr && body.site.author->parent != nullptr
                    ? "; its name must be just as the parent has it"
                    : "");
  }
  return error_with();
}

}  // namespace

typed::Expression check_call(BodyChecker& body, const syntax::Call& call, Span span) {
  const std::string_view name = call.callee.text();
  body.depend_on(name);
  const Callable* callee = body.checker.choose(find_function(body.site, name, call.first_label()), call.callee);
  if (callee == nullptr) {
    if (!call.is_command() && name == "super") return check_super(body, call, span);
    if (const NamedType* named = call.is_command() ? nullptr : struct_named(body, call.callee)) {
      body.program.uses.add(named->name);
      if (!body.checker.struct_type(*named, call.callee)) return error_with();
      return check_arguments(body, call, span, *named->constructor);
    }
    if (const Builtin* builtin = call.is_command() ? nullptr : find_builtin(name))
      return check_builtin_call(body, *builtin, call, span);
    report_no_match(body, call, span);
    return error_with();
  }
  body.program.uses.add(callee->original().declared_at());
  if (body.kind == CodeKind::constant || body.kind == CodeKind::initialiser) {
    body.report(codes::sbl::not_constant, call.callee,
                "`{}` cannot be called before the monster runs; only built-in functions can", name);
    return error_with();
  }
  // Regrouping copies the whole command, which few need.
  std::vector<const syntax::Expression*> path;
  if (call.is_command() && is_only_a_name(body, last_operand(call.arguments.back().value, path), *callee))
    return ArgumentChecker(body, regrouped(body, call, *callee), span, *callee).check();
  return ArgumentChecker(body, call, span, *callee).check();
}

typed::Expression check_arguments(BodyChecker& body, const syntax::Call& call, Span span, const Callable& callee) {
  return ArgumentChecker(body, call, span, callee).check_arguments();
}

const Callable* find_event(BodyChecker& body, Span name) {
  const auto event = body.program.events.find(name.text());
  if (event == body.program.events.end()) {
    body.report_unknown("event", name, body.checker.diagnostics.candidates(body.program.events));
    return nullptr;
  }
  body.checker.refer(name, event->second->declared_at());
  body.program.uses.add(event->second->declared_at());
  return event->second;
}

typed::Statement::Form check_send(BodyChecker& body, const syntax::Send& send) {
  Program& program = body.program;
  const Span name = send.event.callee;
  if (!send.target) {
    body.report(codes::sbl::syntax, name, "`send` needs to know who gets the event, as in `send self.{}(…)`",
                excerpt(name.text()))
        .guess("send it to this monster", name.at_start(), "self.");
    return typed::Nothing{};
  }
  typed::Expression target = check_value(body, *send.target, Type::entity);
  const Callable* event = find_event(body, name);
  if (event == nullptr) return error_with(std::move(target));
  typed::Expression call = check_arguments(body, send.event, name, *event);
  if (target.is_error() || call.is_error()) {
    auto* sound = std::get_if<typed::Call>(&call.form);
    return error_with(std::move(target), sound != nullptr ? error_in(std::move(sound->arguments)) : std::move(call));
  }
  if (!program.tables.send_count && body.kind != CodeKind::test)
    program.tables.send_count = program.tables.add_field({std::string(ir::send_count_member), Type::integer});
  return typed::Send{Box(std::move(target)), std::get<typed::Call>(std::move(call.form))};
}

std::optional<std::string> usage_of(const BodyChecker& body, std::string_view name) {
  if (const std::vector<const Callable*> overloads = overloads_of(body, name); !overloads.empty())
    return usage(*overloads.front());
  const Builtin* builtin = find_builtin(name);
  return builtin != nullptr ? std::optional(builtin->usage()) : std::nullopt;
}

void warn_of_decimal_commas(BodyChecker& body, const syntax::Call& call) {
  for (std::size_t i = 1; i < call.arguments.size(); ++i)
    warn_of_decimal_comma(call.arguments[i - 1].value.span, call.arguments[i].value.span, body.checker.diagnostics);
}

}  // namespace gfc::sbl
