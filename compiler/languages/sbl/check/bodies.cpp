// Checks whole bodies, or lets an heir share them.

#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/check/declarations.h"

namespace gfc::sbl {
namespace {

CodeKind code_kind_of(const syntax::Function& function) {
  switch (function.kind) {
    case syntax::Function::Kind::action: return CodeKind::action;
    case syntax::Function::Kind::state: return CodeKind::state;
    case syntax::Function::Kind::handler: return CodeKind::handler;
    default: return CodeKind::function;
  }
}

const Body& check_function_body(Checker& checker, const Callable& callable) {
  const syntax::Function& written = *callable.declaration;
  const Span extent = written.body->span;
  BodyChecker body(checker, callable.site, code_kind_of(written), written.name);
  body.result = callable.result;
  body.keyword = written.start;
  body.replaced_function = callable.replaced;
  body.enter_state(body.kind == CodeKind::state ? &callable : callable.state);
  body.open_block(extent);
  for (std::size_t i = 0; body.kind != CodeKind::state && i < written.parameters.size(); ++i)
    body.declare_local(written.parameters[i].name, callable.parameters[i].type, extent.at_start());
  return body.finish(check_block(body, *written.body), extent);
}

const Body& check_guard_body(Checker& checker, const syntax::Guard& guard, const Site& site, const Callable* state) {
  BodyChecker body(checker, site, CodeKind::guard, guard.heading);
  body.enter_state(state);
  typed::If conditional;
  conditional.arms.push_back(check_conditional(body, guard.arm));
  typed::Block statements;
  statements.push_back({guard.heading, std::move(conditional)});
  return body.finish(std::move(statements), guard.arm.body.span);
}

/// The body that an ancestor has for this text, if it will do, and else the one that `check_anew` gives. `callable` is
/// null for a guard.
const Body& shared_or_checked(Checker& checker, const syntax::Block& written, const Site& site,
                              const Callable* callable, const auto& check_anew) {
  Program& program = checker.program;
  if (site.is_inherited()) {
    const SharedBodies::Original* original = checker.shared_bodies.share(written, *site.owner, callable, program);
    if (original == nullptr) return check_anew();
    if (original->dependencies.calls_super) checker.require_body(*callable->replaced);
    return *original->body;
  }
  if (site.owner == nullptr || site.owner->heirs.empty()) return check_anew();

  Dependencies dependencies;
  const std::size_t first_reference = program.references.size();
  checker.dependencies = &dependencies;
  const Body& body = check_anew();
  checker.dependencies = nullptr;
  checker.shared_bodies.offer(written,
                              {&body, callable, std::move(dependencies), first_reference, program.references.size()});
  return body;
}

}  // namespace

void check_required_bodies(Checker& checker) {
  for (auto& required = checker.required_bodies; !required.empty(); required.pop_front()) {
    Callable& callable = checker.edit(*required.front());
    if (callable.body != nullptr) continue;
    callable.body = &shared_or_checked(checker, *callable.declaration->body, callable.site, &callable,
                                       [&]() -> const Body& { return check_function_body(checker, callable); });
  }
}

void check_guards(Checker& checker, const syntax::Reactions& written, const Site& site, Reactions& reactions,
                  const Callable* state) {
  for (const syntax::Guard& guard : written.guards) {
    const auto check_anew = [&]() -> const Body& { return check_guard_body(checker, guard, site, state); };
    reactions.guards.push_back({guard.heading, &shared_or_checked(checker, guard.arm.body, site, nullptr, check_anew)});
  }
}

}  // namespace gfc::sbl
