// Lowers `spawn`, and the questions whose answers depend on which kind another monster is.

#include <algorithm>

#include "languages/sbl/lower/writers.h"

namespace gfc::sbl {
namespace {

std::vector<std::uint32_t> states_in(const ir::Monster& monster, std::uint32_t group) {
  std::vector<std::uint32_t> members;
  for (std::uint32_t i = 0; i < monster.states.size(); ++i) {
    if (std::ranges::count(monster.groups_around(monster.states[i]), group) != 0) members.push_back(i);
  }
  return members;
}

bool is_anothers_state(const typed::Expression& expression) {
  const auto* access = expression.as<typed::Access>();
  const auto* property =
      access != nullptr && !access->steps.empty() ? std::get_if<typed::Property>(&access->steps.back().form) : nullptr;
  return property != nullptr && *property == typed::Property::state;
}

/// A state, and the index of the monster that first declares it.
std::pair<Operand, Operand> state_and_declarer(FunctionWriter& function, const typed::Expression& expression) {
  ir::Builder& out = function.out;
  const bool is_anothers = is_anothers_state(expression);
  const auto [state, handle] =
      is_anothers ? lower_read(function, expression) : std::pair(lower_value(function, expression), Operand());
  const Monster* kind = function.whole.program.state_types.at(expression.type);
  // In inherited code, the parent's type stands for the heir's.
  if (!is_anothers && function.site.owner != nullptr && function.site.owner->is_a(*kind)) kind = function.site.owner;
  const Operand number = out.convert(state, Type::integer), declarer = out.local({Type::integer});
  const auto is_new_in = [&](const Monster& each) {
    return out.compute(ir::Op::less_or_equal,
                       {Operand::integer(each.parent != nullptr ? std::ssize(each.parent->states) : 0), number});
  };
  out.store({declarer}, Operand::integer(0));
  for (const Monster* each : kind->lineage())
    out.when(is_new_in(*each), [&] { out.store({declarer}, Operand::integer(each->index)); });
  for (const Monster* heir : is_anothers ? kind->descendants() : std::vector<const Monster*>()) {
    out.when(is_new_in(*heir), [&] {
      out.when(out.find(out.convert(handle, heir->handle)),
               [&] { out.store({declarer}, Operand::integer(heir->index)); });
    });
  }
  return {state, declarer};
}

std::uint32_t spawn_target(ModuleWriter& writer, const Monster& kind) {
  std::vector<std::string>& names = writer.module.spawned_kinds;
  const auto [entry, is_new] = writer.spawned_kinds.try_emplace(&kind, names.size());
  if (is_new) names.push_back(writer.module.monsters[kind.index].name);
  return entry->second;
}

/// What a spawn gives its monster: an operand for each parameter, and then the other fields that it sets.
struct SpawnValues {
  std::vector<Operand> parameters;
  std::vector<std::pair<ir::FieldId, Operand>> fields;
};

SpawnValues lower_settings(FunctionWriter& function, const typed::Spawn& spawn) {
  const ir::Module& module = function.whole.module;
  const ir::Monster& kind = module.monsters[spawn.kind->index];
  const std::vector<ir::Field> parameters = module.parameters_of(kind);
  SpawnValues values{std::vector<Operand>(parameters.size())};
  for (const auto& [variable, value] : spawn.settings) {
    if (variable == nullptr) {
      const typed::Call& call = *value.as<typed::Call>();
      const std::vector<Operand> arguments = lower_arguments(function, call, *call.callee);
      const std::uint32_t state = spawn.kind->state_type.members.at(call.callee->declared_at().text());
      values.fields.emplace_back(ir::builtin::state, Operand::integer(state));
      for (std::size_t i = 0; i < arguments.size(); ++i)
        values.fields.emplace_back(kind.states[state].arguments[i].current, arguments[i]);
    } else if (variable->is_parameter()) {
      const auto parameter = std::ranges::find(parameters, variable->name.text(), &ir::Field::name);
      values.parameters[parameter - parameters.begin()] = lower_value(function, value);
    } else {
      values.fields.emplace_back(variable->storage, lower_value(function, value));
    }
  }
  return values;
}

}  // namespace

Operand lower_by_kind(FunctionWriter& function, Operand handle, const Monster& kind,
                      const std::function<Operand(const Monster&)>& value_for) {
  ir::Builder& out = function.out;
  const Operand usual = value_for(kind), result = out.local({usual.type});
  out.store({result}, usual);
  for (const Monster* heir : kind.descendants()) {
    if (const Operand own = value_for(*heir); own.type != Type::none)
      out.when(out.find(out.convert(handle, heir->handle)), [&] { out.store({result}, own); });
  }
  return result;
}

std::optional<Comparison> compare_states(FunctionWriter& function, const typed::Expression& left,
                                         const typed::Link& link) {
  const auto& state_types = function.whole.program.state_types;
  const bool has_a_handle = is_anothers_state(left) || is_anothers_state(link.operand);
  if (!has_a_handle || !state_types.contains(left.type) || !state_types.contains(link.operand.type))
    return std::nullopt;
  const auto [first, first_declarer] = state_and_declarer(function, left);
  const auto [second, second_declarer] = state_and_declarer(function, link.operand);
  ir::Builder& out = function.out;
  const Operand is_alike = apply_binary(function.output(), link.operation, first, second);
  const ir::Op op = link.operation.op->op;
  return Comparison{out.compute(op == ir::Op::equal ? ir::Op::bit_and : ir::Op::bit_or,
                                {is_alike, out.compute(op, {first_declarer, second_declarer})}),
                    {first, second}};
}

Operand lower_in_group(FunctionWriter& function, const typed::InGroup& test) {
  ir::Builder& out = function.out;
  const auto [state, handle] = lower_read(function, *test.state);
  const Monster& kind = *function.whole.program.state_types.at(test.state->type);
  const auto members_of = [&](const Monster& monster) {
    return states_in(out.module().monsters[monster.index], test.group);
  };
  const auto is_in_group = [&](const Monster& monster) {
    const std::vector<std::uint32_t> members = members_of(monster);
    if (&monster != &kind && members == members_of(*monster.parent)) return Operand();
    Operand is_inside = Operand::boolean(false);
    for (const std::uint32_t member : members)
      is_inside = out.compute(ir::Op::bit_or,
                              {is_inside, out.compute(ir::Op::equal, {state, Operand::constant(state.type, member)})});
    return is_inside;
  };
  return is_anothers_state(*test.state) ? lower_by_kind(function, handle, kind, is_in_group) : is_in_group(kind);
}

Operand lower_spawn(FunctionWriter& function, const typed::Spawn& spawn, const typed::Expression& whole) {
  ir::Builder& out = function.out;
  if (spawn.kind == nullptr) {
    out.at(whole.span);
    return out.call(ir::Op::call_extern, static_cast<ir::ExternId>(out.module().externs.size() - 1), {}, Type::entity);
  }
  auto [parameters, fields] = lower_settings(function, spawn);
  ++function.side_effects;
  out.at(whole.span);
  const Operand entity =
      out.call(ir::Op::spawn, spawn_target(function.whole, *spawn.kind), std::move(parameters), Type::entity);
  const Operand exists = out.compute(ir::Op::not_equal, {entity, Operand::constant(Type::entity, 0)});
  if (function.is_in_test()) out.check(exists, ir::TrapReason::too_many_monsters);
  if (!fields.empty()) {
    out.when(exists, [&] {
      for (const auto& [field, value] : fields) out.store({out.module().field(field), {}, entity}, value);
    });
  }
  return out.convert(entity, whole.type);
}

}  // namespace gfc::sbl
