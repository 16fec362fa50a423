#include "sbl/body.h"

#include <algorithm>

#include "sbl/codes.h"

namespace gfc::sbl {

Body::Body(Program& whole, Scope& names, Kind body_kind, std::string name, Span span, Type result)
    : program(whole), scope(names), kind(body_kind), out(whole.module, std::move(name), span, result), span_(span) {}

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
}

Symbol* Body::find(std::string_view name) {
  if (const auto local = locals_.find(name); local != locals_.end()) return &local->second.back().symbol;
  for (Scope* names = &scope; names != nullptr; names = names->outer) {
    if (const auto found = names->values.find(name); found != names->values.end()) return &found->second;
    // A monster's state hides a value of the file.
    if (names->states.contains(name)) break;
  }
  return nullptr;
}

std::vector<std::string> Body::visible_values() const {
  std::vector<std::string> names = program.diagnostics.candidates(locals_);
  for (const Scope* each = &scope; each != nullptr; each = each->outer) {
    std::ranges::move(program.diagnostics.candidates(each->values), std::back_inserter(names));
    std::ranges::move(program.diagnostics.candidates(each->states), std::back_inserter(names));
  }
  return names;
}

bool Body::may_wait(Span span, std::string_view what) {
  if (kind == Kind::action || kind == Kind::state) return true;
  if (kind == Kind::guard) {
    report(codes::sbl::cannot_wait, span,
           "{} can wait, but a guard must finish within its tick; `goto` a state that does this", what)
        .relate(span_, "the guard starts here");
  } else {
    report(codes::sbl::cannot_wait, span, "{} can wait, but a `fn` must finish within its tick", what)
        .relate(span_, "declare this as an `action`, which can wait");
  }
  return false;
}

}  // namespace gfc::sbl
