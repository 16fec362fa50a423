#include <algorithm>
#include <stdexcept>

#include "languages/sbl/typed/builtins.h"
#include "reference/walker.h"

namespace gfc::test::reference {

Frame frame_for(const sbl::Callable& callable, const Values& arguments, Values state_arguments) {
  Frame frame{&callable, std::move(state_arguments)};
  for (std::uint32_t slot = 0; slot < arguments.size(); ++slot) frame.locals[slot] = arguments[slot];
  return frame;
}

Task<Value> Walker::value(const typed::Expression& expression) {
  return std::visit(
      [&, this](const auto& form) -> Task<Value> {
        if constexpr (requires { this->evaluate(form, expression.type); }) return this->evaluate(form, expression.type);
        throw std::logic_error("the reference does not evaluate this kind of expression");
      },
      expression.form);
}

Task<Values> Walker::values(const std::vector<typed::Expression>& expressions) {
  Values all(expressions.size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = co_await value(expressions[i]);
  co_return all;
}

Task<Value> Walker::evaluate(const typed::Literal& literal, ir::Type /*type*/) {
  co_return constant_value(tables(), literal.value);
}

Task<Value> Walker::evaluate(const typed::Zero& /*zero*/, ir::Type type) { co_return zero_value(tables(), type); }

Task<Value> Walker::evaluate(const typed::Variable& variable, ir::Type /*type*/) {
  const sbl::Symbol& symbol = *variable.symbol;
  switch (symbol.kind) {
    case sbl::Symbol::Kind::local: co_return frame_->locals.at(symbol.slot);
    case sbl::Symbol::Kind::argument: co_return frame_->state_arguments.at(symbol.slot);
    case sbl::Symbol::Kind::extern_value: co_return actor_.stage.call(actor_.id, symbol.name.text(), {});
    default: co_return actor_.member(symbol);
  }
}

Task<Value> Walker::evaluate(const typed::Property& property, ir::Type /*type*/) {
  co_return actor_.property(property);
}

Task<Value> Walker::evaluate(const typed::Access& access, ir::Type /*type*/) {
  Place found = co_await place(access);
  co_return contents(found);
}

Task<Value> Walker::evaluate(const typed::Array& array, ir::Type /*type*/) {
  Value whole;
  whole.parts = co_await values(array.elements);
  co_return whole;
}

Task<Value> Walker::evaluate(const typed::Conversion& conversion, ir::Type /*type*/) {
  return value(*conversion.operand);
}

Task<Value> Walker::evaluate(const typed::Unary& unary, ir::Type type) {
  const std::int64_t operand = (co_await value(*unary.operand)).word;
  co_return Value::of(unary.is_negation ? -operand : type == ir::Type::boolean ? 1 - operand : ~operand);
}

Task<Value> Walker::evaluate(const typed::Chain& chain, ir::Type /*type*/) {
  Value left = co_await value(*chain.first);
  for (const typed::Link& link : chain.links) {
    const std::string_view op = link.operation.op->spelling;
    if (op == (left.is_true() ? "or" : "and")) continue;
    const Value right = co_await value(link.operand);
    left = op == "and" || op == "or" ? right : operate(op, left, right);
  }
  co_return left;
}

Task<Values> Walker::arguments(const typed::Call& call, const sbl::Callable& callee) {
  Values given(call.arguments.size());
  std::vector<std::uint32_t> written;
  for (std::uint32_t i = 0; i < given.size(); ++i) {
    if (call.arguments[i].as<typed::Default>() == nullptr) {
      written.push_back(i);
    } else {
      given[i] = constant_value(tables(), *callee.parameters[i].default_value);
    }
  }
  for (const std::uint32_t i : call.order.empty() ? written : call.order) given[i] = co_await value(call.arguments[i]);
  co_return given;
}

Task<Value> Walker::evaluate(const typed::Call& call, ir::Type /*type*/) {
  const sbl::Callable* callee = call.callee;
  if (callee == nullptr) {
    callee = frame_->callable->replaced;
    actor_.use_rule(callee->body->kind == sbl::CodeKind::state     ? "`super` runs a state"
                    : callee->body->kind == sbl::CodeKind::handler ? "`super` runs a handler"
                                                                   : "`super` runs a function or an action");
  } else if (callee->site.owner != nullptr) {
    callee = actor_.kind.function(callee->declared_at().text(), callee->first_label());
  }
  const Values given = co_await arguments(call, *callee);
  if (callee->is_constructor()) co_return Value{0, given};
  if (callee->is_extern() && callee->declaration->can_wait()) co_return co_await extern_action(*callee, given);
  if (callee->is_extern()) co_return actor_.stage.call(actor_.id, callee->declared_at().text(), given);

  Walker inside(actor_, strand_, frame_for(*callee, given, frame_->state_arguments));
  co_await inside.block(callee->body->statements);
  co_return inside.frame_->result;
}

Task<Value> Walker::extern_action(const sbl::Callable& action, Values given) {
  sbl_call& record = strand_.call.emplace(Strand::ExternCall{action.declaration}).record;
  for (;; co_await strand_.next_tick()) {
    Value result;
    const sbl_status status = actor_.stage.poll(actor_.id, action.declared_at().text(), record, given, result);
    ++record.elapsed;
    if (status == SBL_RUNNING) continue;
    strand_.call.reset();
    co_return status == SBL_FAILED ? Value() : action.declaration->result ? result : Value::of(true);
  }
}

Task<Value> Walker::evaluate(const typed::BuiltinCall& call, ir::Type /*type*/) {
  const std::string_view name = call.builtin->name;
  const Values given = co_await values(call.arguments);
  if (name == "print") co_return actor_.stage.call(actor_.id, name, given);
  if (name == "len") co_return Value::of(std::ssize(given[0].parts));
  if (name == "int") co_return given[0];
  throw std::logic_error("the reference does not have this built-in function");
}

Task<Value> Walker::evaluate(const typed::ListChange& change, ir::Type /*type*/) {
  Place target = co_await place(*change.list);
  Value argument;
  if (change.argument) argument = co_await value(*change.argument);
  Value& list = contents(target);
  if (change.kind == typed::ListChange::Kind::push) {
    const bool has_room = list.parts.size() < tables().types[change.list->type].length;
    if (has_room) list.parts.push_back(argument);
    co_return Value::of(has_room);
  }
  if (change.kind == typed::ListChange::Kind::remove) {
    part_at(list, argument.word);
    list.parts.erase(list.parts.begin() + argument.word);
  } else {
    list.parts.clear();
  }
  co_return Value();
}

Task<Value> Walker::evaluate(const typed::Contains& test, ir::Type /*type*/) {
  const Value element = co_await value(*test.element);
  const Value items = co_await value(*test.items);
  co_return Value::of(std::ranges::count(items.parts, element) != 0);
}

Task<Value> Walker::evaluate(const typed::Conditional& choice, ir::Type /*type*/) {
  for (std::size_t i = 0; i + 1 < choice.parts.size(); i += 2) {
    if ((co_await value(choice.parts[i])).is_true()) co_return co_await value(choice.parts[i + 1]);
  }
  co_return co_await value(choice.parts.back());
}

Task<Value> Walker::evaluate(const typed::KindTest& test, ir::Type /*type*/) {
  const Value entity = co_await value(*test.entity);
  const bool holds = actor_.stage.find(entity.word) != nullptr && actor_of(entity).kind.is_a(*test.kind);
  co_return test.is_cast&& holds ? entity : Value::of(holds);
}

Task<Value> Walker::evaluate(const typed::InGroup& test, ir::Type /*type*/) {
  const auto* access = test.state->as<typed::Access>();
  if (access == nullptr) co_return Value::of(actor_.is_in_group(test.group));
  const Value handle = co_await value(*access->base);
  co_return Value::of(actor_of(handle).is_in_group(test.group));
}

Task<Value> Walker::evaluate(const typed::Spawn& spawn, ir::Type /*type*/) {
  NamedValues parameters, variables;
  for (const auto& [variable, expression] : spawn.settings) {
    const Value given = co_await value(expression);
    (variable->is_parameter() ? parameters : variables)[std::string(variable->name.text())] = given;
  }
  const Value entity = Value::of(actor_.stage.spawn(actor_.id, spawn.kind->written->name.text(), parameters));
  actor_.use_rule(entity.is_true() ? "a monster is spawned" : "a spawn is refused");
  if (!entity.is_true()) co_return entity;
  for (const auto& [name, given] : variables) actor_of(entity).set(name, given);
  co_return entity;
}

Task<Walker::Place> Walker::place(const typed::Expression& target) {
  if (const auto* access = target.as<typed::Access>()) co_return co_await place(*access);
  Place found;
  if (const auto* variable = target.as<typed::Variable>(); variable != nullptr && variable->symbol->is_mutable) {
    found.variable = variable->symbol;
  } else {
    found.temporary = co_await value(target);
  }
  co_return found;
}

Task<Walker::Place> Walker::place(const typed::Access& access) {
  Place found = co_await place(*access.base);
  for (const typed::Step& step : access.steps) {
    if (const auto* member = std::get_if<typed::Step::Member>(&step.form)) {
      const Value handle = contents(found);
      found = member->symbol->is_mutable ? Place{.variable = member->symbol, .owner = handle}
                                         : Place{.temporary = actor_of(handle).member(*member->symbol)};
    } else if (const auto* property = std::get_if<typed::Property>(&step.form)) {
      found = {.temporary = actor_of(contents(found)).property(*property)};
    } else if (const auto* field = std::get_if<typed::Step::Field>(&step.form)) {
      found.path.push_back(static_cast<std::int32_t>(field->index));
    } else {
      const Value index = co_await value(*std::get<typed::Step::Index>(step.form).index);
      part_at(contents(found), index.word);
      found.path.push_back(index.word);
    }
  }
  co_return found;
}

Value& Walker::contents(Place& found) {
  Actor& owner = found.owner ? actor_of(*found.owner) : actor_;
  if (&owner != &actor_) actor_.use_rule("a monster reaches another's variable");
  const sbl::Symbol* variable = found.variable;
  Value* part = variable == nullptr                          ? &found.temporary
                : variable->kind == sbl::Symbol::Kind::local ? &frame_->locals.at(variable->slot)
                                                             : &owner.variables.find(variable->name.text())->second;
  for (const std::int32_t index : found.path) part = &part_at(*part, index);
  return *part;
}

Actor& Walker::actor_of(const Value& handle) {
  Player* player = actor_.stage.find(handle.word);
  if (player == nullptr) throw Trap(ir::TrapReason::no_such_monster);
  return static_cast<Actor&>(*player);
}

}  // namespace gfc::test::reference
