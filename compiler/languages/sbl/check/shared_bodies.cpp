#include "languages/sbl/check/shared_bodies.h"

#include <algorithm>

namespace gfc::sbl {
namespace {

bool is_same_constant(const ir::Module& tables, Operand first, Operand second) {
  if (first.type != second.type || !tables.types.is_aggregate(first.type)) return first == second;
  return std::ranges::equal(tables.aggregates[first.bits], tables.aggregates[second.bits],
                            [&](Operand a, Operand b) { return is_same_constant(tables, a, b); });
}

/// Whether a call that is right for one is right for the other, with the same type. Either may be null.
bool is_called_alike(const Callable* first, const Callable* second) {
  if (first == nullptr || second == nullptr) return first == second;
  const auto shape = [](const Callable::Parameter& parameter) {
    return std::tuple(parameter.type, parameter.has_default, parameter.default_value.has_value());
  };
  return first->is_broken == second->is_broken && first->result == second->result &&
         std::ranges::equal(first->parameters, second->parameters, {}, shape, shape);
}

/// Compares what a name means in a monster and in an heir of it.
class NameComparison {
 public:
  NameComparison(const ir::Module& tables, const Monster& ancestor, const Monster& heir)
      : tables_(tables), ancestor_(ancestor), heir_(heir) {}

  bool means_the_same(std::string_view name, bool needs_constants) const {
    return is_same_value(ancestor_.value(name), heir_.value(name), needs_constants) &&
           finality(ancestor_, name) == finality(heir_, name) &&
           std::ranges::equal(ancestor_.overloads(name), heir_.overloads(name), is_called_alike);
  }

  /// The heir's version of one of the ancestor's members. Any other declaration is given back.
  Span counterpart(Span declaration) const {
    const std::string_view name = declaration.text();
    if (const Symbol* value = ancestor_.value(name); value != nullptr && value->name == declaration)
      return heir_.value_slots[value->slot]->name;
    for (const Callable* function : ancestor_.overloads(name)) {
      if (function->declared_at() == declaration) return heir_.function_slots[function->slot]->declared_at();
    }
    const NamedType& states = ancestor_.state_type;
    const auto state = states.members.find(name);
    const bool is_state = state != states.members.end() && states.member_names[state->second] == declaration;
    return is_state ? heir_.state_type.member_names[state->second] : declaration;
  }

 private:
  bool is_same_value(const Symbol* first, const Symbol* second, bool needs_constants) const {
    if (first == nullptr || second == nullptr) return first == second;
    return first->type == second->type &&
           (!needs_constants || !first->constant || is_same_constant(tables_, *first->constant, *second->constant));
  }

  /// Absent if the monster has no such state.
  std::optional<bool> finality(const Monster& monster, std::string_view name) const {
    const auto state = monster.state_type.members.find(name);
    if (state == monster.state_type.members.end()) return std::nullopt;
    return tables_.monsters[monster.index].states[state->second].is_final;
  }

  const ir::Module& tables_;
  const Monster& ancestor_;
  const Monster& heir_;
};

}  // namespace

const SharedBodies::Original* SharedBodies::share(const syntax::Block& written, const Monster& heir,
                                                  const Callable* callable, Program& program) const {
  const auto found = originals_.find(&written);
  if (found == originals_.end()) return nullptr;
  const Original& original = found->second;
  const Dependencies& needs = original.dependencies;
  const NameComparison comparison(program.tables, *original.body->site.owner, heir);
  const auto means_the_same = [&](std::string_view name) {
    return comparison.means_the_same(name, needs.needs_constants);
  };
  if (needs.has_state_value || !is_called_alike(original.callable, callable) ||
      (needs.calls_super && !is_called_alike(original.callable->replaced, callable->replaced)) ||
      !std::ranges::all_of(needs.names, means_the_same))
    return nullptr;

  for (std::size_t i = original.first_reference; i < original.end_reference; ++i) {
    const auto [kind, name, declaration] = program.references[i];
    if (const Span overrider = comparison.counterpart(declaration); overrider != declaration)
      program.references.push_back({kind, name, overrider});
  }
  return &original;
}

}  // namespace gfc::sbl
