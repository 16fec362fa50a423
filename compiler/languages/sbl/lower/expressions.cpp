// Lowers expressions.

#include <algorithm>

#include "languages/sbl/lower/writers.h"
#include "languages/sbl/typed/builtins.h"
#include "languages/sbl/typed/collections.h"

namespace gfc::sbl {
namespace {

using ir::Op;

/// Has a case for each form of an expression.
class ExpressionWriter {
 public:
  ExpressionWriter(FunctionWriter& function, const typed::Expression& whole)
      : function_(function), out_(function.out), whole_(whole) {}

  Operand operator()(const typed::Literal& literal) const { return literal.value; }
  /// `lower_arguments` supplies it. It comes here only as a part of an error.
  Operand operator()(typed::Default /*default*/) const { return {}; }
  Operand operator()(typed::Variable /*variable*/) { return lower_read(function_, whole_).first; }
  Operand operator()(typed::Property /*property*/) { return lower_read(function_, whole_).first; }
  Operand operator()(const typed::Access& /*access*/) { return lower_read(function_, whole_).first; }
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
    const Operand defaults = default_value_of(out_, whole_.type);
    return defaults.is_constant() ? defaults : zeroed_local(out_, whole_.type);
  }

  Operand operator()(const typed::Chain& chain) {
    if (const auto states =
            chain.links.size() == 1 ? compare_states(function_, *chain.first, chain.links.front()) : std::nullopt)
      return states->holds;
    Operand result = value(*chain.first);
    for (const auto& [operation, right] : chain.links) {
      const std::optional<bool> decided_by = operation.op->decided_by;
      result = decided_by ? short_circuit(result, *decided_by, right)
                          : apply_binary(function_.output(), operation, result, value(right));
    }
    return result;
  }

  Operand operator()(const typed::Call& call) {
    const Callable& callee = call.callee != nullptr ? function_.resolve(call.callee) : *function_.replaced;
    std::vector<Operand> arguments = lower_arguments(function_, call, callee);
    out_.at(whole_.span);
    if (callee.is_constructor()) return out_.aggregate(whole_.type, std::move(arguments));
    ++function_.side_effects;
    const bool can_wait = callee.declaration->can_wait();
    if (callee.is_extern() && can_wait) ++function_.effects.pauses;
    const std::uint32_t target = callee.is_extern()
                                     ? *callee.host_id
                                     : function_.effects.calls.emplace_back(function_.whole.function_of(callee));
    if (!callee.is_extern() && function_.defer_depth > 0)
      function_.whole.flow.deferred_calls.push_back({whole_.span, target});
    const Operand result =
        out_.call(callee.is_extern() ? Op::call_extern : Op::call, target, std::move(arguments), whole_.type);
    if (can_wait) function_.keep_deferred_locals();
    return result;
  }

  Operand operator()(const typed::BuiltinCall& call) {
    if (call.builtin->takes != Builtin::Takes::array)
      return apply_builtin(function_.output(), whole_, values(call.arguments));
    return apply_builtin(function_.output(), whole_, {length_of(out_, lower_place(function_, call.arguments.front()))});
  }

  Operand operator()(const typed::ListChange& change) {
    using enum typed::ListChange::Kind;
    const ir::Place list = lower_place(function_, *change.list);
    const Operand argument = change.argument ? lower_value_for(function_, list, *change.argument) : Operand();
    ++function_.side_effects;
    out_.at(whole_.span);
    if (change.kind == push) return sbl::push(out_, list, argument);
    change.kind == clear ? out_.store(list, zeroed_local(out_, change.list->type)) : sbl::remove(out_, list, argument);
    return {};
  }

  Operand operator()(const typed::Contains& test) {
    const Operand element = value(*test.element), items = value(*test.items);
    out_.at(whole_.span);
    return contains(out_, items, element);
  }

  Operand operator()(const typed::Conditional& conditional) {
    const std::vector<typed::Expression>& parts = conditional.parts;
    const auto after = out_.label();
    Operand result;
    // Until a condition is met that is no constant, the arm that will be taken can be known.
    bool is_decided = true;
    std::optional<Operand> known;
    for (std::size_t i = 0; i < parts.size(); i += 2) {
      const Operand holds = i + 1 < parts.size() ? value(parts[i]) : Operand::boolean(true);
      // It has a value throughout, so that a save which waits in an arm has no stray bytes.
      if (i == 0) result = zeroed_local(out_, whole_.type);
      const auto taken = out_.label(), otherwise = out_.label();
      out_.branch(holds, taken, otherwise);
      out_.begin(taken);
      const Operand arm = converted(out_, value(parts[std::min(i + 1, parts.size() - 1)]), whole_.type);
      out_.store({result}, arm);
      out_.jump(after);
      out_.begin(otherwise);
      is_decided = is_decided && holds.is_constant();
      if (is_decided && !known && holds.bits != 0) known = arm;
    }
    out_.begin(after);
    return known && known->is_constant() ? *known : result;
  }

  Operand operator()(const typed::KindTest& test) {
    const Operand handle = out_.convert(value(*test.entity), test.kind->handle);
    out_.at(whole_.span);
    const Operand is_one = out_.find(handle);
    return test.is_cast ? out_.compute(Op::select, {is_one, handle, Operand::constant(handle.type, 0)}) : is_one;
  }

  Operand operator()(const typed::InGroup& test) { return lower_in_group(function_, test); }
  Operand operator()(const typed::Spawn& spawn) { return lower_spawn(function_, spawn, whole_); }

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

std::vector<Operand> lower_arguments(FunctionWriter& function, const typed::Call& call, const Callable& callee) {
  std::vector<Operand> operands(call.arguments.size());
  for (const std::uint32_t index : call.order) operands[index] = lower_value(function, call.arguments[index]);
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (call.arguments[i].as<typed::Default>() != nullptr) {
      operands[i] = *callee.parameters[i].default_value;
    } else if (call.order.empty()) {
      operands[i] = lower_value(function, call.arguments[i]);
    }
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
