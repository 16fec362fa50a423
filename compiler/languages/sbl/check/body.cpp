#include "languages/sbl/check/body.h"

#include <algorithm>

#include "languages/sbl/codes.h"
#include "languages/sbl/verify/frame_bounds.h"

namespace gfc::sbl {

Body::Body(Program& whole, const Site& where, Kind body_kind, std::string name, Span span, Type result)
    : program(whole), site(where), kind(body_kind), out(whole.module, std::move(name), span, result), span_(span) {
  program.throw_if_cancelled();
}

void Body::close_block() {
  for (const std::string_view name : blocks_.back()) {
    locals_[name].pop_back();
    if (locals_[name].empty()) locals_.erase(name);
  }
  blocks_.pop_back();
}

void Body::declare(const syntax::Word& name, Value value, bool is_mutable, const syntax::Variable* declaration) {
  std::vector<Local>& declarations = locals_[name.text];
  if (!declarations.empty() && declarations.back().block == blocks_.size()) {
    program.report_duplicate(name, declarations.back().symbol.name.span);
  }
  declarations.push_back({{Symbol::Kind::variable, declaration, name, value, is_mutable}, blocks_.size()});
  blocks_.back().push_back(name.text);
  program.observer.declare_local(declarations.back().symbol);
}

std::vector<Symbol> Body::locals() const {
  std::vector<Symbol> visible;
  visible.reserve(locals_.size());
  for (const auto& [name, declarations] : locals_) visible.push_back(declarations.back().symbol);
  return visible;
}

Found<Symbol> Body::find(std::string_view name) {
  if (const auto local = locals_.find(name); local != locals_.end()) return {&local->second.back().symbol};
  return find_value(site, name);
}

std::vector<std::string> Body::visible_values() const {
  std::vector<std::string> names = program.diagnostics.candidates(locals_);
  for (const Scope* scope : scopes_at(site))
    std::ranges::move(program.diagnostics.candidates(scope->values), std::back_inserter(names));
  if (site.owner != nullptr)
    std::ranges::move(program.diagnostics.candidates(site.owner->states.members), std::back_inserter(names));
  return names;
}

bool Body::may_wait(Span span, std::string_view what) {
  if (can_wait()) return true;
  if (kind == Kind::guard || kind == Kind::handler) {
    const std::string_view noun = kind == Kind::guard ? "guard" : "handler";
    report(codes::sbl::cannot_wait, span,
           "{} can wait, but a {} must finish within its tick; `goto` or `interrupt` a state that does this", what,
           noun)
        .relate(span_, formatted("the {} starts here", noun));
    return false;
  }
  Diagnostic& diagnostic =
      report(codes::sbl::cannot_wait, span, "{} can wait, but a `fn` must finish within its tick", what)
          .relate(span_, "this is a `fn`");
  if (keyword) diagnostic.guess("declare it as an `action`, which can wait", *keyword, "action");
  return false;
}

Diagnostic& Body::with_heir(Diagnostic& diagnostic) const {
  if (!site.is_inherited()) return diagnostic;
  return diagnostic.relate(site.owner->written->name.span, "it goes wrong in this monster, which inherits it");
}

void Body::finish(ir::FunctionId id) {
  out.emit({ir::Op::return_});
  program.module.functions[id] = out.finish();
  if (program.drops_code) cut_down(program.module, program.module.functions[id]);
  program.warnings.add_flow(id, std::move(flow));
}

}  // namespace gfc::sbl
