// Lowers expressions.

#include "languages/sbl/lower/writers.h"
#include "languages/sbl/typed/builtins.h"
#include "languages/sbl/typed/operators.h"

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
    // Only another branch of a race could change a local during an expression. Elsewhere an array is spared its copy.
    const bool is_stable = !is_mutable_ || (function_.branch_depth == 0 && out_.module().types.is_array(root.type));
    return place.path.empty() && root.is_local() && is_stable ? root : out_.load(place);
  }

  ir::Place place;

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
      place = {function_.locals[symbol.slot]};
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

  void take(typed::Step::Field field, const typed::Step& /*step*/) {
    place.path.push_back(Operand::integer(field.index));
  }

  void take(const typed::Step::Index& element, const typed::Step& step) {
    const Operand index = lower_value(function_, *element.index);
    const ir::Module& module = out_.module();
    out_.at(step.span);
    out_.check(out_.compute(Op::less_unsigned, {index, Operand::integer(module.types[module.type_of(place)].length)}),
               ir::TrapReason::bad_index);
    place.path.push_back(index);
  }

  void take(typed::Step::Member member, const typed::Step& step) {
    const Operand handle = read_handle(step.span);
    const Symbol& symbol = *member.symbol;
    place = symbol.constant ? ir::Place{*symbol.constant} : ir::Place{out_.module().field(symbol.storage), {}, handle};
    is_mutable_ = symbol.is_mutable;
  }

  void take(typed::Property property, const typed::Step& step) {
    place = {value_of(property, step.type, read_handle(step.span))};
    is_mutable_ = false;
  }

  Operand read_handle(Span use) {
    const Operand handle = read();
    out_.at(use);
    out_.check(out_.compute(Op::not_equal, {handle, Operand::constant(handle.type, 0)}), ir::TrapReason::not_spawned);
    return handle;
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

/// Has a case for each form of an expression.
class ExpressionWriter {
 public:
  ExpressionWriter(FunctionWriter& function, const typed::Expression& whole)
      : function_(function), out_(function.out), whole_(whole) {}

  Operand operator()(const typed::Literal& literal) const { return literal.value; }
  /// `lower_arguments` supplies it. It comes here only as a part of an error.
  Operand operator()(typed::Default /*default*/) const { return {}; }
  Operand operator()(typed::Variable /*variable*/) { return PlaceWriter(function_, whole_).read(); }
  Operand operator()(typed::Property /*property*/) { return PlaceWriter(function_, whole_).read(); }
  Operand operator()(const typed::Access& /*access*/) { return PlaceWriter(function_, whole_).read(); }
  Operand operator()(const typed::Array& array) { return make_array(out_, whole_.type, values(array.elements)); }
  Operand operator()(const typed::Unary& unary) { return apply_unary(out_, unary, value(*unary.operand)); }

  Operand operator()(const typed::Conversion& conversion) {
    return converted(out_, value(*conversion.operand), whole_.type);
  }

  Operand operator()(const typed::Error& error) {
    values(error.parts);
    return {};
  }

  Operand operator()(typed::Zero /*zero*/) {
    const Operand zero = out_.local({whole_.type});
    out_.emit({Op::zero, zero});
    return zero;
  }

  Operand operator()(const typed::Chain& chain) {
    Operand result = value(*chain.first);
    for (const auto& [operation, right] : chain.links) {
      const std::optional<bool> decided_by = operation.op->decided_by;
      result =
          decided_by ? short_circuit(result, *decided_by, right) : apply_binary(out_, operation, result, value(right));
    }
    return result;
  }

  Operand operator()(const typed::Call& call) {
    const Callable& callee = call.callee != nullptr ? function_.resolve(call.callee) : *function_.replaced;
    std::vector<Operand> arguments = lower_arguments(function_, call, callee);
    out_.at(whole_.span);
    if (!callee.is_extern()) {
      const ir::FunctionId id = function_.effects.calls.emplace_back(function_.whole.function_of(callee));
      return out_.call(Op::call, id, std::move(arguments), whole_.type);
    }
    if (callee.declaration->can_wait()) ++function_.effects.pauses;
    return out_.call(Op::call_extern, *callee.host_id, std::move(arguments), whole_.type);
  }

  Operand operator()(const typed::BuiltinCall& call) {
    const Builtin::Output output{out_, function_.whole.library};
    if (call.builtin->takes != Builtin::Takes::array) return apply_builtin(output, whole_, values(call.arguments));
    const typed::Expression& array = call.arguments.front();
    lower_place(function_, array);
    return apply_builtin(output, whole_, {Operand::integer(out_.module().types[array.type].length)});
  }

  Operand operator()(const typed::Spawn& spawn) {
    std::vector<Operand> settings;
    settings.reserve(spawn.settings.size());
    for (const typed::Setting& setting : spawn.settings) settings.push_back(value(setting.value));
    out_.at(whole_.span);
    const Operand entity = out_.call(Op::call_extern, spawn.spawner, {Operand::integer(spawn.kind)}, Type::entity);
    out_.check(out_.compute(Op::not_equal, {entity, Operand::constant(Type::entity, 0)}),
               ir::TrapReason::too_many_monsters);
    for (std::size_t i = 0; i < settings.size(); ++i)
      out_.store({out_.module().field(spawn.settings[i].variable->storage), {}, entity}, settings[i]);
    return out_.convert(entity, whole_.type);
  }

 private:
  Operand value(const typed::Expression& expression) { return lower_value(function_, expression); }

  std::vector<Operand> values(const std::vector<typed::Expression>& expressions) {
    std::vector<Operand> operands;
    operands.reserve(expressions.size());
    for (const typed::Expression& expression : expressions) operands.push_back(value(expression));
    return operands;
  }

  Operand short_circuit(Operand left, bool decided_by, const typed::Expression& right) {
    const Operand result = out_.local({Type::boolean});
    const auto undecided = out_.label(), after = out_.label();
    out_.store({result}, left);
    out_.branch(left, decided_by ? after : undecided, decided_by ? undecided : after);
    out_.begin(undecided);
    const Operand second = value(right);
    out_.store({result}, second);
    out_.begin(after);
    if (!left.is_constant()) return result;
    return left == Operand::boolean(decided_by) ? left : second;
  }

  FunctionWriter& function_;
  ir::Builder& out_;
  const typed::Expression& whole_;
};

}  // namespace

Operand lower_value(FunctionWriter& function, const typed::Expression& expression) {
  return std::visit(ExpressionWriter(function, expression), expression.form);
}

ir::Place lower_place(FunctionWriter& function, const typed::Expression& expression) {
  return PlaceWriter(function, expression).place;
}

std::vector<Operand> lower_arguments(FunctionWriter& function, const typed::Call& call, const Callable& callee) {
  std::vector<Operand> operands;
  operands.reserve(call.arguments.size());
  for (const typed::Expression& argument : call.arguments) {
    operands.push_back(argument.as<typed::Default>() != nullptr ? *callee.parameters[operands.size()].default_value
                                                                : lower_value(function, argument));
  }
  return operands;
}

void initialise(FunctionWriter& function, const Symbol& variable) {
  if (!variable.initialiser || !function.initialised.insert(&variable).second) return;
  const auto& [prerequisites, value] = *variable.initialiser;
  for (const Symbol* prerequisite : prerequisites) initialise(function, *prerequisite);
  if (!value) return function.out.at(variable.name);
  const Operand first = lower_value(function, *value);
  function.out.at(variable.name);
  function.out.store({function.whole.module.field(variable.storage)}, first);
}

}  // namespace gfc::sbl
