// Lowers the expressions that name a variable, or a part of one.

#include "languages/sbl/lower/writers.h"
#include "languages/sbl/typed/collections.h"

namespace gfc::sbl {
namespace {

using ir::Op;

/// Finds where a variable, or a part of one, lies.
class PlaceWriter {
 public:
  PlaceWriter(FunctionWriter& function, const typed::Expression& expression) : function_(function), out_(function.out) {
    locate(expression);
  }

  Operand read() {
    const Operand root = place.root;
    // Only a list's method, or another branch of a race, could change a local during an expression. Elsewhere an array
    // is spared its copy.
    const ir::Types& types = out_.module().types;
    const bool is_stable =
        !is_mutable_ || (function_.branch_depth == 0 && types.is_array(root.type) && !types[root.type].holds_list);
    return place.path.empty() && root.is_local() && is_stable ? root : out_.load(place);
  }

  ir::Place place;
  Operand last_handle;

 private:
  void locate(const typed::Expression& expression) {
    if (const auto* variable = expression.as<typed::Variable>()) {
      out_.at(expression.span);
      locate(function_.resolve(variable->symbol));
    } else if (const auto* property = expression.as<typed::Property>()) {
      out_.at(expression.span);
      place = {value_of(*property, expression.type, {})};
    } else if (const auto* access = expression.as<typed::Access>()) {
      locate(*access->base);
      for (const typed::Step& step : access->steps) std::visit([&](const auto& form) { take(form, step); }, step.form);
      out_.at(expression.span);
    } else {
      place = {lower_value(function_, expression)};
    }
  }

  void locate(const Symbol& symbol) {
    is_mutable_ = symbol.is_mutable;
    if (symbol.kind == Symbol::Kind::local) {
      locate_local(function_.locals[symbol.slot]);
    } else if (symbol.kind == Symbol::Kind::argument && !function_.arguments.empty()) {
      locate_local(function_.arguments[symbol.slot]);
    } else if (symbol.constant) {
      place = {*symbol.constant};
    } else if (symbol.kind == Symbol::Kind::extern_value) {
      place = {out_.call(Op::call_extern, symbol.storage, {}, *symbol.type)};
    } else {
      if (function_.kind == CodeKind::initialiser) initialise(function_, symbol);
      place = {out_.module().field(symbol.storage)};
      // A test's functions run inside the ticks of other monsters.
      if (symbol.site.owner != nullptr && symbol.site.owner->test && function_.kind != CodeKind::test)
        place.owner = Operand::constant(Type::entity, test_entity);
    }
  }

  void locate_local(Operand local) {
    place = {local};
    if (function_.defer_depth > 0 && local.is_local()) function_.locals_in_defers.push_back(local);
  }

  void take(typed::Step::Field field, const typed::Step& /*step*/) {
    place.path.push_back(Operand::integer(field.index));
  }

  void take(const typed::Step::Index& element, const typed::Step& step) {
    Operand index = lower_value_for(function_, place, *element.index);
    out_.at(step.span);
    if (index.type != Type::integer) {
      if (place.root.kind == Operand::Kind::field && place.path.empty())
        out_.module().fields[place.root.bits].index_type = index.type;
      index = out_.convert(index, Type::integer);
    }
    check_index(out_, place, index);
    place = element_of(out_.module(), std::move(place), index);
  }

  void take(typed::Step::Member member, const typed::Step& step) {
    const Operand handle = read_handle(step.span);
    const Symbol& symbol = *member.symbol;
    is_mutable_ = symbol.is_mutable;
    if (!symbol.constant) {
      place = {out_.module().field(symbol.storage), {}, handle};
      return;
    }
    out_.check(out_.find(handle), ir::TrapReason::no_such_monster);
    const Monster& kind = *symbol.site.owner;
    place = {!member.may_vary ? *symbol.constant : lower_by_kind(function_, handle, kind, [&](const Monster& heir) {
      const Symbol& own = *heir.value_slots[symbol.slot];
      const bool is_news = &heir == &kind ||
                           (own.type == symbol.type && own.constant != heir.parent->value_slots[symbol.slot]->constant);
      return is_news ? own.constant.value_or(Operand()) : Operand();
    })};
  }

  void take(typed::Property property, const typed::Step& step) {
    place = {value_of(property, step.type, read_handle(step.span))};
    is_mutable_ = false;
  }

  Operand read_handle(Span use) {
    last_handle = read();
    out_.at(use);
    if (function_.is_in_test()) {
      out_.check(out_.compute(Op::not_equal, {last_handle, Operand::constant(last_handle.type, 0)}),
                 ir::TrapReason::not_spawned);
    }
    return last_handle;
  }

  /// Of the monster with this handle, or else of the running one.
  Operand value_of(typed::Property property, Type type, Operand handle) {
    const auto load = [&](ir::FieldId field) { return out_.load({out_.module().field(field), {}, handle}); };
    switch (property) {
      case typed::Property::id: return load(ir::builtin::id);
      case typed::Property::self: return load(ir::builtin::entity);
      case typed::Property::tick: return load(ir::builtin::ticks);
      case typed::Property::state: return out_.convert(load(ir::builtin::state), type);
      case typed::Property::stopped: break;
    }
    return out_.compute(Op::not_equal, {load(ir::builtin::status), Operand::integer(SBL_RUNNING)});
  }

  FunctionWriter& function_;
  ir::Builder& out_;
  bool is_mutable_ = false;
};

}  // namespace

ir::Place lower_place(FunctionWriter& function, const typed::Expression& expression) {
  return PlaceWriter(function, expression).place;
}

std::pair<Operand, Operand> lower_read(FunctionWriter& function, const typed::Expression& expression) {
  PlaceWriter writer(function, expression);
  return {writer.read(), writer.last_handle};
}

Operand lower_value_for(FunctionWriter& function, const ir::Place& place, const typed::Expression& expression) {
  const std::size_t earlier = function.side_effects;
  const Operand value = lower_value(function, expression);
  if (function.side_effects == earlier) return value;
  ir::Builder& out = function.out;
  ir::Place outer{place.root, {}, place.owner};
  for (std::size_t i = 0; i + 1 < place.path.size(); outer.path.push_back(place.path[i++])) {
    if (out.module().types.is_list(out.module().type_of(outer))) check_index(out, outer, place.path[i + 1]);
  }
  return value;
}

}  // namespace gfc::sbl
