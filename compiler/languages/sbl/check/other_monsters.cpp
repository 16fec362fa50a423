// Checks the code by which a monster or a test reaches other monsters: `spawn`, `is`, `as` and a handle's members.

#include <algorithm>

#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/check/declarations.h"

namespace gfc::sbl {
namespace {

void report_no_member(BodyChecker& body, const Monster& monster, Span member, std::vector<std::string> names) {
  const ir::Module& tables = body.program.tables;
  Diagnostics& diagnostics = body.checker.diagnostics;
  if (monster.lacks_parent) return;
  if (diagnostics.may_search()) {
    std::ranges::move(diagnostics.candidates(monster.values), std::back_inserter(names));
    diagnostics.note_search(tables.extern_variables.size());
    for (const ir::FieldId id : tables.extern_variables) names.push_back(tables.fields[id].name);
  }
  body.report_unknown(formatted("variable of `{}` named", monster.written->name.text()), member, names);
}

/// Gives its descendants their handles, by which the code asks which of them a monster is.
std::vector<const Monster*> distinguish_descendants(Checker& checker, const Monster& monster) {
  std::vector<const Monster*> descendants = monster.descendants();
  for (const Monster* each : descendants) checker.handle_of(*each);
  return descendants;
}

/// An heir can change a variable's type, by overriding a constant that sizes it. A test knows whom it has spawned.
bool has_one_type(BodyChecker& body, const Monster& monster, const Symbol& member, Span use) {
  if (body.test() != nullptr || member.constant) return true;
  for (const Monster* heir : monster.descendants()) {
    check_members(body.checker, *heir);
    const Symbol* own = find_member(*heir, use.text());
    if (own == nullptr || !own->type || own->type == member.type) continue;
    body.report(codes::sbl::wrong_type, use,
                "`{}` cannot be reached through the type `{}`, because in its heir `{}` it is {}, and not {}",
                use.text(), monster.written->name.text(), heir->written->name.text(), body.program.describe(*own->type),
                body.program.describe(*member.type));
    return false;
  }
  return true;
}

class SpawnChecker {
 public:
  SpawnChecker(BodyChecker& body, const Monster& monster) : body_(body), monster_(monster) {}

  typed::Expression check(const syntax::Spawn& spawn, Span span) {
    check_members(body_.checker, monster_);
    for (const syntax::Argument& setting : spawn.settings) add(setting.name, setting.value);
    if (is_sound_) require_parameters(spawn.monster);
    // It keeps its type after an error, so that the code which uses the new monster is still checked.
    std::erase_if(settings_, [](const typed::Setting& setting) { return setting.value.is_error(); });
    return {span, body_.checker.handle_of(monster_), typed::Spawn{&monster_, std::move(settings_)}};
  }

 private:
  void add(Span name, const syntax::Expression& value) {
    const std::size_t earlier = settings_.size();
    const Symbol* variable = find_member(monster_, name.text());
    if (variable != nullptr) body_.checker.refer(name, variable->name);
    if (const auto [first, is_new] = given_.emplace(name.text(), name); !is_new) {
      body_.report(codes::sbl::duplicate, name, "`{}` is given twice", name.text())
          .relate(first->second, "it is first given here");
    } else if (variable == nullptr) {
      name.text() == "state" ? add_state(name, value) : report_no_member(body_, monster_, name, {});
    } else if (variable->kind == Symbol::Kind::constant) {
      body_.report(codes::sbl::not_assignable, name,
                   "`{}` is a constant; to set it for each monster, make it a `param`", name.text());
    } else if (!variable->is_mutable && !variable->is_parameter() && body_.test() == nullptr) {
      body_.report(codes::sbl::not_assignable, name, "`{}` is a `let`; to set it for each monster, make it a `param`",
                   name.text());
    } else if (variable->type) {
      body_.program.uses.add(variable->original().name);
      settings_.push_back({variable, check_value(body_, value, variable->type)});
    }
    is_sound_ = is_sound_ && settings_.size() > earlier && !settings_.back().value.is_error();
  }

  /// For `flee`, `fight(enemy)`, and either after the monster's name. Absent for an expression of any other form.
  std::optional<syntax::Call> state_call_in(const syntax::Expression& value) {
    if (const auto* name = value.as<syntax::Name>()) return syntax::Call{name->name};
    if (const auto* call = value.as<syntax::Call>()) return *call;
    const auto* method = value.as<syntax::Method>();
    const auto* access = value.as<syntax::Access>();
    const bool is_member = access != nullptr && access->suffixes.size() == 1 && !access->suffixes.front().index;
    const auto* owner = method != nullptr ? method->receiver->as<syntax::Name>()
                        : is_member       ? access->base->as<syntax::Name>()
                                          : nullptr;
    const NamedType* type =
        owner != nullptr ? body_.checker.choose(find_type(body_.site, owner->name.text()), owner->name) : nullptr;
    if (type == nullptr || type->monster == nullptr || !monster_.is_a(*type->monster)) return std::nullopt;
    return method != nullptr ? method->call : syntax::Call{access->suffixes.front().field};
  }

  void add_state(Span name, const syntax::Expression& value) {
    body_.program.references.push_back({Reference::Kind::built_in_value, name});
    if (body_.test() == nullptr) {
      body_.report(codes::sbl::misplaced, name,
                   "only a test can choose the state; give the monster a `param`, and `goto` from its start state");
      return;
    }
    const std::optional<syntax::Call> call = state_call_in(value);
    const NamedType& states = monster_.state_type;
    if (!call) {
      body_.report(codes::sbl::wrong_type, value.span, "this must name a state of `{}`", states.name.text());
    } else if (const auto state = states.members.find(call->callee.text()); state != states.members.end()) {
      body_.checker.refer(call->callee, states.member_names[state->second]);
      settings_.push_back(
          {nullptr, check_arguments(body_, *call, value.span, *monster_.states[state->second].callable)});
    } else if (monster_.group_indices.contains(call->callee.text())) {
      body_.report(codes::sbl::wrong_type, call->callee, "`{}` is a group; name one of the states in it",
                   call->callee.text());
    } else if (!monster_.lacks_parent) {
      body_.report_unknown("state", call->callee, body_.checker.diagnostics.candidates(states.members));
    }
  }

  bool is_given_by_map(std::string_view parameter) {
    const TestBlock* test = body_.test();
    if (test == nullptr || !test->map) return test != nullptr && test->map_call != nullptr;
    return std::ranges::any_of(test->map->legend, [&](const auto& entry) {
      return entry.second.word == monster_.written->name.text() &&
             std::ranges::count(entry.second.parts, parameter, &runtime::sbl::MapValue::name) != 0;
    });
  }

  void require_parameters(Span name) {
    std::vector<std::string> missing;
    Span first;
    for (const Symbol* member : monster_.value_slots) {
      const std::string_view text = member->name.text();
      if (!member->is_parameter() || member->declaration->value || given_.contains(text) || is_given_by_map(text))
        continue;
      if (missing.empty()) first = member->name;
      missing.push_back(formatted("`{}`", text));
    }
    if (missing.empty()) return;
    body_
        .report(codes::sbl::wrong_arguments, name, "`{}` needs its {}, as in `spawn {}({} = …)`", name.text(),
                listed(missing, "and"), name.text(), first.text())
        .relate(first, "this has no default");
  }

  BodyChecker& body_;
  const Monster& monster_;
  std::vector<typed::Setting> settings_;
  std::map<std::string_view, Span> given_;
  bool is_sound_ = true;
};

typed::Expression check_plain_entity(BodyChecker& body, const syntax::Spawn& spawn, Span span) {
  if (body.test() == nullptr) {
    body.report(codes::sbl::misplaced, span,
                "`spawn entity` belongs in a `test`; in a game, the game makes its own things");
    return error_with();
  }
  if (!spawn.settings.empty()) {
    body.report(codes::sbl::wrong_arguments, spawn.settings.front().name, "a plain entity has no variables");
    return error_with();
  }
  std::vector<ir::Extern>& externs = body.program.tables.externs;
  if (externs.empty() || externs.back().name != entity_extern)
    externs.push_back({.name = std::string(entity_extern), .result = Type::entity, .is_built_in = true});
  return {span, Type::entity, typed::Spawn{}};
}

}  // namespace

typed::Expression check_spawn(BodyChecker& body, const syntax::Spawn& spawn, Span span) {
  if (!body.is_run_time(span, "`spawn`")) return error_with();
  if (spawn.monster.text() == "entity") return check_plain_entity(body, spawn, span);
  const Monster* monster = body.checker.find_monster(spawn.monster, body.site);
  return monster != nullptr ? SpawnChecker(body, *monster).check(spawn, span) : error_with();
}

std::optional<typed::Step> check_member(BodyChecker& body, const Monster& monster, Span name) {
  Checker& checker = body.checker;
  if (!body.is_run_time(name, "another monster's variable")) return std::nullopt;
  check_members(checker, monster);
  if (const Symbol* symbol = find_member(monster, name.text())) {
    checker.refer(name, symbol->name);
    body.program.uses.add(symbol->original().name);
    if (!symbol->type || !has_one_type(body, monster, *symbol, name)) return std::nullopt;
    const auto has_constants = [](const Monster* heir) { return !heir->written->constants.empty(); };
    const bool may_vary =
        symbol->constant && std::ranges::any_of(distinguish_descendants(checker, monster), has_constants);
    return typed::Step{name, *symbol->type, typed::Step::Member{symbol, may_vary}};
  }
  body.program.references.push_back({Reference::Kind::built_in_value, name});
  const std::optional<typed::Property> property = property_named(name.text(), false);
  if (!property) {
    report_no_member(body, monster, name, {"state", "id", "tick", "stopped"});
    return std::nullopt;
  }
  if (property == typed::Property::state) {
    for (const Monster* heir : distinguish_descendants(checker, monster)) {
      std::size_t& most = body.program.tables.states_of_heirs[monster.state_type.type];
      most = std::max(most, heir->state_type.member_names.size());
    }
  }
  return typed::Step{name, type_of(*property, &monster), *property};
}

typed::Expression check_kind_test(BodyChecker& body, typed::Expression left, const syntax::Link& link, Span span) {
  const std::string_view op = link.op.text();
  if (left.is_error()) return left;
  const auto* name = link.operand.as<syntax::Name>();
  const bool is_entity = body.program.tables.types[left.type].kind == SBL_ENTITY;
  if (const auto* negation = link.operand.as<syntax::Unary>(); negation != nullptr && negation->op.text() == "not") {
    body.report(codes::sbl::wrong_type, negation->op, "`not` goes before the whole test, as in `not enemy is Captain`");
    return error_with(std::move(left));
  }
  if (!is_entity || name == nullptr || name->name.text() == "none") {
    const std::optional<Type> number = name != nullptr ? built_in_type(name->name.text()) : std::nullopt;
    body.report(codes::sbl::wrong_type, is_entity ? link.operand.span : span,
                "`{0}` goes between an entity and a monster's name, as in `enemy {0} Captain`{1}", op,
                op == "is"                     ? "; to compare values, write `==`"
                : number && is_number(*number) ? formatted("; to convert a number, write `{}(…)`", name->name.text())
                                               : "");
    return error_with(std::move(left));
  }
  const Monster* kind = body.checker.find_monster(name->name, body.site);
  if (kind == nullptr || !body.is_run_time(link.op, formatted("`{}`", op))) return error_with(std::move(left));
  const Type handle = body.checker.handle_of(*kind);
  return {link.op, op == "as" ? handle : Type::boolean, typed::KindTest{Box(std::move(left)), kind, op == "as"}};
}

}  // namespace gfc::sbl
