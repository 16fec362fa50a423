#include "ir/schema/routines.h"

#include <algorithm>
#include <set>

#include "ir/lower/lifetimes.h"
#include "ir/schema/kept_values.h"

namespace gfc::ir {
namespace {

saved::Point::Kind kind_of_point(const Instruction& instruction) {
  using Kind = saved::Point::Kind;
  switch (instruction.op) {
    case Op::call: return Kind::call;
    case Op::call_extern: return Kind::poll;
    case Op::race: return Kind::race;
    case Op::together: return Kind::together;
    default: return Kind::timer;
  }
}

/// Writes the routine of one function.
class RoutineWriter {
 public:
  RoutineWriter(const Module& module, const Function& function, const Frame& frame, const Outline& outline)
      : module_(module),
        function_(function),
        frame_(frame),
        outline_(outline),
        routine_{std::string(unqualified(function.name)), frame.size, outline_.nodes, {saved::Strand()}} {}

  /// `callees` has the index of each routine that it calls.
  void add_points(const ResumePoints& resume_points, const std::map<FunctionId, std::uint32_t>& callees) {
    std::map<BlockId, std::uint32_t> strands_by_start{{0, 0}};
    for (BlockId block = 0; block < function_.blocks.size(); ++block) {
      const std::uint32_t strand = std::prev(strands_by_start.upper_bound(block))->second;
      for (const Instruction& instruction : function_.blocks[block]) {
        if (!resume_points.contains(&instruction)) continue;
        saved::Point point{kind_of_point(instruction), outline_.node_at(instruction.span.begin), strand};
        if (const auto call = frame_.calls.find(&instruction); call != frame_.calls.end()) point.offset = call->second;
        if (instruction.op == Op::call) point.callee = callees.at(instruction.target);
        if (instruction.op == Op::wait && instruction.operands[0].is_constant())
          point.ticks = static_cast<std::uint32_t>(std::max(instruction.operands[0].as_integer(), 0));
        if (point.is_fork()) {
          add_branches(instruction, point.node, strands_by_start);
          strands_by_start[instruction.successors.back()] = strand;
        }
        routine_.points.push_back(std::move(point));
        places_.push_back({block, &instruction});
      }
    }
  }

  void add_slots(ValueTypes& types, std::span<const IndexUse> index_uses) {
    for (const KeptValue& kept : kept_values(module_, function_, frame_, places_)) {
      const Local& local = function_.locals[kept.local];
      saved::Slot slot{local.name, types.of(local.type), frame_.locals.at(kept.local)};
      slot.node = kept.definition != nullptr ? outline_.node_at(kept.definition->span.begin) : 0;
      slot.key = static_cast<std::uint32_t>(kept.derivation);
      while (!keys_.emplace(slot.node, slot.key).second) ++slot.key;
      slot.live = kept.live;
      slot.index_use = index_uses[kept.local];
      add_declaration(slot, kept);
      routine_.slots.push_back(std::move(slot));
    }
  }

  saved::Routine take() { return std::move(routine_); }

 private:
  void add_branches(const Instruction& fork, std::uint32_t fork_node,
                    std::map<BlockId, std::uint32_t>& strands_by_start) {
    std::uint32_t node = fork_node;
    for (const BlockId start : std::span(fork.successors).first(fork.successors.size() - 1)) {
      do {
        ++node;
      } while (outline_.nodes.at(node).parent != fork_node);
      strands_by_start[start] = static_cast<std::uint32_t>(routine_.strands.size());
      routine_.strands.push_back({frame_.branches.at(start), static_cast<std::uint32_t>(routine_.points.size()), node});
    }
  }

  void add_declaration(saved::Slot& slot, const KeptValue& kept) const {
    if (const auto counter = std::ranges::find(function_.counters, kept.local, &Counter::local);
        counter != function_.counters.end()) {
      if (counter->from.kind == Operand::Kind::none) slot.name.clear();
      if (!slot.index_use.is_index()) return;
      if (counter->from.is_constant()) slot.least = counter->from.as_integer();
      if (counter->to.is_constant()) slot.most = std::max(counter->to.as_integer(), INT32_MIN + 1) - 1;
    } else if (kept.definition != nullptr && !slot.name.empty()) {
      const Instruction& first = *kept.definition;
      const bool is_scalar_constant =
          first.op == Op::copy && first.operands[0].is_constant() && !module_.types.is_aggregate(first.result.type);
      slot.has_initial = is_scalar_constant || first.op == Op::zero;
      if (is_scalar_constant) slot.initial = first.operands[0].bits;
    }
  }

  const Module& module_;
  const Function& function_;
  const Frame& frame_;
  const Outline& outline_;
  saved::Routine routine_;
  /// By point.
  std::vector<WaitPlace> places_;
  std::set<std::pair<std::uint32_t, std::uint32_t>> keys_;
};

}  // namespace

saved::ValueType ValueTypes::of(Type type) {
  saved::ValueType described;
  for (; module_.types.is_array(type); type = module_.types[type].element)
    described.lengths.push_back(module_.types[type].length);
  described.kind = module_.types[type].kind;
  if (described.kind != SBL_ENUM && !described.is_compound()) return described;
  if (!definitions_.contains(type))
    definitions_.emplace(type, described.is_compound() ? add_compound(type) : add_enum(type));
  described.definition = definitions_.at(type);
  return described;
}

std::uint32_t ValueTypes::add_enum(Type type) {
  const auto owner = std::ranges::find(module_.monsters, type, &Monster::state_type);
  std::vector<saved::Name>& members = record_.enums.emplace_back();
  for (const std::string& name : module_.types[type].names) {
    members.push_back({name});
    if (owner != module_.monsters.end()) members.back().former = owner->states[members.size() - 1].former_names;
  }
  const auto heirs = module_.states_of_heirs.find(type);
  while (heirs != module_.states_of_heirs.end() && members.size() < heirs->second)
    members.push_back({std::to_string(members.size())});
  return static_cast<std::uint32_t>(record_.enums.size() - 1);
}

std::uint32_t ValueTypes::add_compound(Type type) {
  saved::Compound compound{module_.types[type].size};
  for (const TypeInfo::Field& field : module_.types[type].fields)
    compound.members.push_back({{field.name, field.former_names}, of(field.type), field.offset});
  if (const auto defaults = module_.defaults.find(type); defaults != module_.defaults.end()) {
    module_.for_each_scalar(defaults->second, [&](std::uint32_t offset, Operand scalar) {
      if (scalar.bits != 0) compound.defaults.push_back({offset, scalar.bits, scalar.type == Type::boolean});
    });
  }
  record_.compounds.push_back(std::move(compound));
  return static_cast<std::uint32_t>(record_.compounds.size() - 1);
}

std::map<FunctionId, std::uint32_t> Routines::add_those_of(const Monster& monster, ValueTypes& types,
                                                           saved::Schema& schema, Hash& wording) {
  // Depth first from each state in turn, so that the order does not depend on what else the module has.
  std::map<FunctionId, std::uint32_t> indices;
  std::vector<std::pair<FunctionId, std::size_t>> open;
  const auto visit = [&](FunctionId id) {
    if (layout_.frames[id].waits() && !indices.contains(id)) open.emplace_back(id, 0);
  };
  for (const State& state : monster.states) {
    for (visit(state.body); !open.empty();) {
      const auto [id, calls_done] = open.back();
      if (calls_done < graph_.calls[id].size()) {
        ++open.back().second;
        visit(graph_.calls[id][calls_done]->target);
        continue;
      }
      open.pop_back();
      const Function& function = module_.functions[id];
      if (!outlines_.contains(id)) outlines_[id] = function.outline();
      RoutineWriter writer(module_, function, layout_.frames[id], outlines_[id]);
      writer.add_points(resume_points_, indices);
      writer.add_slots(types, index_uses_.locals[id]);
      indices[id] = static_cast<std::uint32_t>(schema.routines.size());
      schema.routines.push_back(writer.take());
      wording.add(outlines_[id].wording);
    }
  }
  return indices;
}

}  // namespace gfc::ir
