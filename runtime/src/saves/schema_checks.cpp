#include "schema_checks.h"

#include <algorithm>

namespace gfc::runtime::sbl {
namespace {

/// Far above the compiler's limit on a monster, and low enough that adding two offsets cannot overflow.
constexpr std::uint32_t largest_record = 1U << 28U;
/// Far above the compiler's limit on nesting.
constexpr std::uint32_t deepest = 1024;

bool lies_within(std::uint32_t offset, std::uint64_t size, std::uint32_t end) { return offset + size <= end; }

bool has_words_within(std::uint32_t offset, std::uint64_t size, std::uint32_t end) {
  return offset % sizeof(std::uint32_t) == 0 && lies_within(offset, size, end);
}

bool is_list(const Compound& compound) {
  return compound.members.size() == 2 && compound.members.front().type.is_int() &&
         compound.members.front().offset == 0 && !compound.items().type.lengths.empty();
}

/// The type of a compound that does not exist has no size.
bool is_sound_value(const Record& record, const ValueType& type, std::uint32_t offset, std::uint32_t end) {
  if (type.kind < SBL_BOOL || type.kind > SBL_LIST || type.kind == SBL_ARRAY || type.size() == 0) return false;
  if (type.kind == SBL_LIST && !is_list(record.compounds[type.definition])) return false;
  if (type.kind == SBL_ENUM && type.definition >= record.enums.size()) return false;
  return type.kind == SBL_BOOL ? lies_within(offset, type.size(), end) : has_words_within(offset, type.size(), end);
}

bool are_sound(const Record& record, const std::vector<Variable>& variables, std::uint64_t start, std::uint32_t end) {
  for (const Variable& variable : variables) {
    if (variable.offset < start || !is_sound_value(record, variable.type, variable.offset, end)) return false;
    start = variable.offset + variable.type.size();
  }
  return true;
}

/// Walking a value recurses through its compounds, so their depth has a limit.
bool has_sound_compounds(const Record& record) {
  std::vector<std::uint32_t> depths;
  for (const Compound& compound : record.compounds) {
    std::uint32_t depth = 1;
    for (const Variable& member : compound.members) {
      if (!member.type.is_compound()) continue;
      if (member.type.definition >= depths.size()) return false;
      depth = std::max(depth, depths[member.type.definition] + 1);
    }
    const auto is_inside = [&](const Compound::Scalar& scalar) {
      return lies_within(scalar.offset, scalar.is_bool ? 1 : sizeof scalar.bits, compound.size);
    };
    if (depth > deepest || !has_words_within(compound.size, 0, largest_record) ||
        !are_sound(record, compound.members, 0, compound.size) || !std::ranges::all_of(compound.defaults, is_inside))
      return false;
    depths.push_back(depth);
  }
  return true;
}

bool has_sound_variables(const Record& record, std::uint64_t start, std::uint32_t end) {
  const auto is_sound_table = [&](Table table) {
    if (table.variable >= record.variables.size() || table.enumeration >= record.enums.size()) return false;
    const std::vector<std::uint32_t>& lengths = record.variables[table.variable].type.lengths;
    return !lengths.empty() && lengths.front() == record.enums[table.enumeration].size();
  };
  return has_sound_compounds(record) && are_sound(record, record.variables, start, end) &&
         std::ranges::all_of(record.tables, is_sound_table);
}

/// Each node's parent must be the node before it, or an ancestor of that one.
bool is_tree(const std::vector<Node>& nodes) {
  if (nodes.empty() || nodes.front().parent != absent) return false;
  for (std::uint32_t i = 1; i < nodes.size(); ++i) {
    std::uint32_t open = i - 1;
    while (open != absent && open != nodes[i].parent) open = nodes[open].parent;
    if (open == absent) return false;
  }
  return true;
}

bool has_sound_points(const Schema& schema, const Routine& routine) {
  const std::size_t index = &routine - schema.routines.data();
  return std::ranges::all_of(routine.points, [&](const Point& point) {
    if (point.node >= routine.nodes.size() || point.strand >= routine.strands.size()) return false;
    if (point.kind == Point::Kind::poll) return has_words_within(point.offset, sizeof(sbl_call), routine.size);
    return point.kind != Point::Kind::call ||
           (point.callee < index && has_words_within(point.offset, schema.routines[point.callee].size, routine.size));
  });
}

/// A load recurses from a branch through the forks around it.
bool has_sound_strands(const Routine& routine) {
  std::vector<std::uint32_t> depths(routine.strands.size());
  if (routine.strands.empty() || routine.strands.front().offset != 0 || routine.strands.front().fork != absent)
    return false;
  for (std::uint32_t i = 1; i < routine.strands.size(); ++i) {
    const Strand& branch = routine.strands[i];
    if (branch.fork >= routine.points.size() || branch.node >= routine.nodes.size()) return false;
    const Point& fork = routine.points[branch.fork];
    if (!fork.is_fork() || fork.strand >= i) return false;
    depths[i] = depths[fork.strand] + 1;
    if (depths[i] > deepest) return false;
    if (!has_words_within(branch.offset, Strand::timer_offset + sizeof(std::int32_t), routine.size)) return false;
  }
  return true;
}

bool is_sound_routine(const Schema& schema, const Routine& routine) {
  const auto is_sound_slot = [&](const Slot& slot) {
    return slot.node < routine.nodes.size() && is_sound_value(schema, slot.type, slot.offset, routine.size);
  };
  return routine.size >= sizeof(std::uint32_t) && is_tree(routine.nodes) && has_sound_points(schema, routine) &&
         has_sound_strands(routine) && std::ranges::all_of(routine.slots, is_sound_slot);
}

bool is_sound_state(const Schema& schema, const State& state) {
  if (state.can_interrupt && !schema.can_be_interrupted()) return false;
  if (state.routine == absent) return true;
  if (state.routine >= schema.routines.size()) return false;
  const std::uint32_t size = schema.routines[state.routine].size;
  return lies_within(schema.frame, size, schema.interruption) &&
         (!state.can_interrupt || lies_within(schema.interrupting_frame(), size, schema.size));
}

}  // namespace

bool is_sound(const Record& record) {
  return has_words_within(record.size, 0, largest_record) && has_sound_variables(record, 0, record.size);
}

bool is_sound(const Schema& schema) {
  const bool has_sound_layout =
      has_words_within(schema.size, 0, largest_record) && has_words_within(schema.interruption, 0, schema.size) &&
      has_words_within(schema.frame, 0, schema.interruption) && schema.frame >= sizeof(Header) &&
      (!schema.can_be_interrupted() || schema.interrupting_frame() <= schema.size);
  return has_sound_layout && schema.tick_rate > 0 && !schema.states.empty() &&
         has_sound_variables(schema, sizeof(Header), schema.frame) &&
         std::ranges::all_of(schema.routines, [&](const Routine& each) { return is_sound_routine(schema, each); }) &&
         std::ranges::all_of(schema.states, [&](const State& each) { return is_sound_state(schema, each); });
}

}  // namespace gfc::runtime::sbl
