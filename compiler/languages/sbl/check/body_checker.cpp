#include "languages/sbl/check/body_checker.h"

#include <algorithm>

namespace gfc::sbl {

void BodyChecker::close_block() {
  for (const std::string_view name : blocks_.back().names) {
    const auto bindings = bindings_.find(name);
    bindings->second.pop_back();
    if (bindings->second.empty()) bindings_.erase(bindings);
  }
  blocks_.pop_back();
}

Symbol& BodyChecker::declare_local(Span name, std::optional<Type> type, Span after) {
  if (const auto known = bindings_.find(name.text());
      known != bindings_.end() && known->second.back().block == blocks_.size())
    checker.report_duplicate(name, known->second.back().local->name);
  Symbol& local = checker.add(Symbol{.kind = Symbol::Kind::local,
                                     .name = name,
                                     .type = type,
                                     .slot = static_cast<std::uint32_t>(locals_.size()),
                                     .scope = {name.file, after.end, std::max(after.end, blocks_.back().extent.end)}});
  locals_.push_back(&local);
  blocks_.back().names.push_back(name.text());
  bring_into_scope(local);
  return local;
}

void BodyChecker::bring_into_scope(const Symbol& local) {
  bindings_[local.name.text()].push_back({&local, blocks_.size()});
}

void BodyChecker::enter_state(const Callable* owner) {
  state = owner;
  if (state == nullptr || state->arguments.empty()) return;
  depend_on_states();
  for (const Symbol* argument : state->arguments) bring_into_scope(*argument);
}

void BodyChecker::depend_on_states() {
  if (checker.dependencies != nullptr) checker.dependencies->has_state_value = true;
}

Found<Symbol> BodyChecker::find(std::string_view name) {
  if (const auto local = bindings_.find(name); local != bindings_.end()) return {local->second.back().local};
  depend_on(name);
  return find_value(site, name);
}

void BodyChecker::depend_on(std::string_view name) {
  if (checker.dependencies != nullptr) checker.dependencies->names.push_back(name);
}

std::vector<std::string> BodyChecker::visible_values() const {
  Diagnostics& diagnostics = checker.diagnostics;
  std::vector<std::string> names = diagnostics.candidates(bindings_);
  for (const Scope* scope : scopes_at(site))
    std::ranges::move(diagnostics.candidates(scope->values), std::back_inserter(names));
  if (site.owner != nullptr)
    std::ranges::move(diagnostics.candidates(site.owner->state_type.members), std::back_inserter(names));
  return names;
}

bool BodyChecker::may_wait(Span span, std::string_view what) {
  if (can_wait()) return true;
  const std::string problem = what == "`wait`" ? "this waits" : formatted("{} can wait", what);
  if (defer_depth > 0) {
    report(codes::sbl::cannot_wait, span, "{}, but a `defer` must finish at once, since its block is being left",
           problem);
    return false;
  }
  if (kind == CodeKind::guard || kind == CodeKind::handler) {
    const std::string_view noun = kind == CodeKind::guard ? "guard" : "handler";
    report(codes::sbl::cannot_wait, span,
           "{}, but a {} must finish within its tick; `goto` or `interrupt` a state that does this", problem, noun)
        .relate(heading_, formatted("the {} starts here", noun));
    return false;
  }
  Diagnostic& diagnostic = report(codes::sbl::cannot_wait, span, "{}, but a `fn` must finish within its tick", problem)
                               .relate(heading_, "this is a `fn`");
  if (!keyword.empty()) diagnostic.guess("declare it as an `action`, which can wait", keyword, "action");
  return false;
}

bool BodyChecker::is_run_time(Span span, std::string_view what) {
  if (kind != CodeKind::constant && kind != CodeKind::initialiser) return true;
  report(codes::sbl::not_constant, span, "{} cannot be used before the monster runs; move it into a state", what);
  return false;
}

const Body& BodyChecker::finish(typed::Block statements, Span extent) {
  return program.bodies.emplace_back(
      Body{kind, site, extent, replaced_function, std::move(locals_), std::move(statements), state});
}

}  // namespace gfc::sbl
