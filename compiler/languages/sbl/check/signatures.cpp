// Checks the signatures of functions, and writes them for messages.

#include <algorithm>

#include "languages/sbl/check/declarations.h"

namespace gfc::sbl {
namespace {

using FunctionKind = syntax::Function::Kind;

/// The first thing that is wrong with a function's labels and defaults.
std::optional<RelatedPlace> fault_in(const syntax::Function& function) {
  const std::vector<syntax::Parameter>& parameters = function.parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const syntax::Parameter& parameter = parameters[i];
    const bool has_label = !parameter.label.text().empty();
    if (has_label && (function.kind == FunctionKind::event || function.kind == FunctionKind::handler))
      return RelatedPlace{parameter.label, "an event's parameters have no labels"};
    if (has_label && function.kind == FunctionKind::state)
      return RelatedPlace{parameter.label, "a state's parameters have no labels"};
    if (has_label == parameters.front().label.text().empty()) {
      return RelatedPlace{parameter.name, "either all of a function's parameters have labels, or none does"};
    }
    if (has_label && i == 0 && parameter.default_value) {
      return RelatedPlace{parameter.default_value->span,
                          "a command's first argument is never left out, so it cannot have a default"};
    }
    if (!has_label && function.kind != FunctionKind::structure && i > 0 && parameters[i - 1].default_value &&
        !parameter.default_value) {
      return RelatedPlace{parameter.name, "a parameter after one with a default needs a default too"};
    }
  }
  if (!function.cancellable.empty() && function.kind != FunctionKind::action)
    return RelatedPlace{function.cancellable, "only an `action` can be cancelled, since a `fn` ends at once"};
  if (!function.suspendable.empty() && function.kind != FunctionKind::action)
    return RelatedPlace{function.suspendable, "only an `action` can be suspended, since a `fn` ends at once"};
  return std::nullopt;
}

/// It also takes over the defaults that it does not give itself, which inherited calls rely on.
void hold_to_replaced(Checker& checker, Callable& callable) {
  const Callable& replaced = *callable.replaced;
  callable.is_broken = callable.is_broken || replaced.is_broken;
  if (callable.is_broken) return;
  if (callable.declaration->kind != replaced.declaration->kind || callable.result != replaced.result ||
      !has_same_parameters(callable, replaced)) {
    checker.diagnostics
        .report(codes::sbl::bad_override, callable.declared_at(), "this must keep the signature that it replaces: `{}`",
                declaration_text(checker.program, replaced))
        .relate(replaced.declared_at(), "it replaces this");
    callable.is_broken = true;
    return;
  }
  for (std::size_t i = 0; i < callable.parameters.size(); ++i) {
    if (!callable.parameters[i].has_default) callable.parameters[i] = replaced.parameters[i];
  }
}

}  // namespace

Callable* declare_function(Checker& checker, const syntax::Function& written, const Site& site, Scope& scope) {
  Callable& callable = checker.add(Callable{&written, site});
  const std::string_view label = callable.first_label();
  callable.qualified_name =
      formatted("{}{}{}{}", site.owner != nullptr ? checker.program.tables.monsters[site.owner->index].name + "." : "",
                written.name.text(), label.empty() ? "" : ".", label);
  std::vector<const Callable*>& overloads = scope.functions[written.name.text()];
  const auto earlier = std::ranges::find(overloads, label, &Callable::first_label);
  if (earlier == overloads.end()) {
    overloads.push_back(&callable);
  } else if ((*earlier)->site.author == site.author) {
    checker.report_duplicate(written.name, (*earlier)->declared_at());
    return nullptr;
  } else {
    callable.replaced = std::exchange(*earlier, &callable);
    checker.edit(*callable.replaced).qualified_name += ".super";
  }
  if (site.owner != nullptr) take_slot(callable, checker.edit(*site.owner).function_slots);
  return &callable;
}

void resolve_signature(Checker& checker, Callable& callable) {
  const syntax::Function& function = *callable.declaration;
  for (const syntax::Parameter& written : function.parameters) {
    Callable::Parameter& parameter = callable.parameters.emplace_back(
        Callable::Parameter{checker.resolve(written.type, callable.site), static_cast<bool>(written.default_value)});
    if (written.default_value)
      parameter.default_value = checker.evaluate(*written.default_value, parameter.type, callable.site, "a default");
    callable.is_broken = callable.is_broken || !parameter.type;
  }
  callable.result = function.result ? checker.resolve(*function.result, callable.site)
                    : function.kind == FunctionKind::action && !function.body ? Type::boolean
                                                                              : Type::none;
  const auto fault = fault_in(function);
  if (fault) checker.diagnostics.report(codes::sbl::bad_signature, fault->span, "{}", fault->message);
  callable.is_broken = callable.is_broken || fault || !callable.result;
  if (callable.replaced != nullptr && function.kind != FunctionKind::handler) hold_to_replaced(checker, callable);
}

bool has_same_parameters(const Callable& first, const Callable& second) {
  const auto label = [](const syntax::Parameter& parameter) { return parameter.label.text(); };
  return std::ranges::equal(first.parameters, second.parameters, {}, &Callable::Parameter::type,
                            &Callable::Parameter::type) &&
         std::ranges::equal(first.declaration->parameters, second.declaration->parameters, {}, label, label);
}

std::string usage(const Callable& callable) {
  std::vector<std::string> parts;
  for (const syntax::Parameter& parameter : callable.declaration->parameters) {
    const std::string part =
        formatted("{}{}{}", parameter.label.text(), parameter.label.text().empty() ? "" : " ", parameter.name.text());
    parts.push_back(parameter.default_value ? "[" + part + "]" : part);
  }
  const std::string_view name = callable.declaration->name.text();
  return callable.first_label().empty() ? formatted("{}({})", name, joined(parts, ", "))
                                        : formatted("{} {}", name, joined(parts, " "));
}

std::string declaration_text(const Program& program, const Callable& callable) {
  const syntax::Function& written = *callable.declaration;
  std::vector<std::string> parameters;
  parameters.reserve(written.parameters.size());
  for (const syntax::Parameter& parameter : written.parameters) {
    parameters.push_back(formatted("{}{}{}: {}", parameter.label.text(), parameter.label.text().empty() ? "" : " ",
                                   parameter.name.text(),
                                   program.name_of(*callable.parameters[parameters.size()].type)));
  }
  return formatted("{} {}({}){}",
                   written.kind == FunctionKind::function ? "fn"
                   : written.kind == FunctionKind::action ? "action"
                   : written.kind == FunctionKind::state  ? "state"
                                                          : "on",
                   written.name.text(), joined(parameters, ", "),
                   written.result ? " -> " + program.name_of(*callable.result) : "");
}

}  // namespace gfc::sbl
