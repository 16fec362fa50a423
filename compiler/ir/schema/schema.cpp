#include "ir/schema/schema.h"

#include <algorithm>

#include "ir/schema/fingerprints.h"
#include "ir/schema/routines.h"

namespace gfc::ir {
namespace {

/// Finds the variables whose initial values depend on `random`, from a monster's initialiser.
std::unordered_set<FieldId> random_variables(const Function& initialiser) {
  std::unordered_set<FieldId> fields{builtin::random};
  std::vector<bool> locals(initialiser.locals.size());
  for_each_instruction(initialiser, [&](const Instruction& instruction) {
    bool is_random = false;
    for_each_operand(instruction, [&](const Operand& operand) {
      is_random =
          is_random || (operand.is_local() ? locals[operand.bits]
                                           : operand.kind == Operand::Kind::field && fields.contains(operand.bits));
    });
    const Operand written = instruction.op == Op::store ? instruction.place.root : instruction.result;
    if (is_random && written.is_local()) locals[written.bits] = true;
    if (is_random && written.kind == Operand::Kind::field) fields.insert(written.bits);
  });
  return fields;
}

/// The hash of all in a schema that decides what the bytes mean, and of nothing that tuning a number changes.
std::uint64_t layout_hash_of(saved::Schema schema, Hash wording) {
  const auto forget_former = [](saved::Name& name) { name.former.clear(); };
  forget_former(schema.name);
  for (saved::Variable& variable : schema.variables) forget_former(variable.name);
  for (saved::State& state : schema.states) forget_former(state.name);
  for (std::vector<saved::Name>& members : schema.enums) std::ranges::for_each(members, forget_former);
  for (saved::Compound& compound : schema.compounds) {
    compound.defaults.clear();
    for (saved::Variable& member : compound.members) forget_former(member.name);
  }
  for (saved::Routine& routine : schema.routines) {
    for (saved::Node& node : routine.nodes) node.exact = 0;
    for (saved::Point& point : routine.points) point.ticks = 0;
    for (saved::Slot& slot : routine.slots) slot.initial = slot.least = slot.most = 0;
  }
  schema.code_hash = schema.first_release_hash = 0;
  schema.calls_host = false;
  return wording.add(encode(schema)).value();
}

class SchemaWriter {
 public:
  SchemaWriter(const Module& source, const CallGraph& graph, const Layout& layout, const ResumePoints& resume_points,
               const Fingerprints& fingerprints, const Module& flat)
      : source_(source),
        layout_(layout),
        index_uses_(source, graph),
        routines_(source, graph, layout, resume_points, index_uses_),
        code_hashes_(fingerprints.of_code()),
        calls_host_(functions_reaching(source, graph, needs_host)) {
    // A trapped monster holds an index into these.
    for (const TrapSite& site : flat.traps) traps_.add(static_cast<std::uint64_t>(site.reason));
    for (const Monster& monster : source.monsters)
      former_kinds_.insert(monster.former_names.begin(), monster.former_names.end());
    for (const std::string& text : source.types[Type::text].names) texts_.add(text);
  }

  void describe(std::size_t index, std::uint64_t first_release_hash, Monster& flat) {
    const Monster& monster = source_.monsters[index];
    const MonsterLayout& layout = layout_.monsters[index];
    saved::Schema schema;
    schema.name = {monster.name, monster.former_names};
    // If another kind says `/// was:` this name, older saves under the name belong to that kind. The mark keeps this
    // kind's own saves from being taken for those.
    if (former_kinds_.contains(monster.name)) schema.name.former.emplace_back("(none)");
    schema.size = static_cast<std::uint32_t>(layout.size);
    schema.frame = static_cast<std::uint32_t>(layout.frame);
    schema.interruption = static_cast<std::uint32_t>(layout.interruption);
    schema.tick_rate = source_.tick_rate;
    schema.first_release_hash = first_release_hash;
    ValueTypes types(source_, schema);
    add_variables(monster, types, schema);

    Hash wording;
    const std::map<FunctionId, std::uint32_t> routines = routines_.add_those_of(monster, types, schema, wording);
    const auto any_calls_host = [&](const std::vector<FunctionId>& functions) {
      return std::ranges::any_of(functions, [&](FunctionId id) { return calls_host_[id]; });
    };
    schema.calls_host = source_.is_traced || any_calls_host(monster.guards);
    for (const Group& group : monster.groups) schema.calls_host = schema.calls_host || any_calls_host(group.guards);
    for (const State& state : monster.states) {
      const auto routine = routines.find(state.body);
      schema.states.push_back({{state.name, state.former_names},
                               routine == routines.end() ? saved::absent : routine->second,
                               state.is_final,
                               state.interrupts});
      schema.calls_host = schema.calls_host || calls_host_[state.body] || any_calls_host(state.guards);
    }
    Hash code = Hash(traps_).add(monster.start);
    for_each_function(monster, [&](FunctionId id) { code.add(code_hashes_[id]); });
    for (const State& state : monster.states) {
      for (const std::uint32_t group : monster.groups_around(state)) code.add(state.name).add(group);
    }
    schema.code_hash = code.value();

    if (holds_text(schema)) wording.add(texts_.value());
    flat.schema = encode(schema);
    flat.layout_hash = layout_hash_of(std::move(schema), wording);
  }

 private:
  void add_variables(const Monster& monster, ValueTypes& types, saved::Schema& schema) const {
    using Origin = saved::Variable::Origin;
    const auto add = [&](FieldId id, Origin origin) {
      const Field& field = source_.fields[id];
      if (field.index_type != Type::none) {
        schema.tables.push_back(
            {static_cast<std::uint32_t>(schema.variables.size()), types.of(field.index_type).definition});
      }
      schema.variables.push_back({{field.name, field.former_names},
                                  types.of(field.type),
                                  static_cast<std::uint32_t>(layout_.fields[id]),
                                  origin,
                                  // How other monsters use an extern var must not show in this one's schema.
                                  origin == Origin::extern_var ? IndexUse() : index_uses_.fields[id]});
    };
    for (const FieldId id : source_.extern_variables) add(id, Origin::extern_var);
    for (const FieldId id : source_.shared_mailboxes) add(id, Origin::mailbox);
    const std::unordered_set<FieldId> random = random_variables(source_.functions[monster.initialise]);
    for (const FieldId id : monster.variables) {
      const bool has_default = source_.fields[id].default_value.is_constant();
      switch (source_.fields[id].role) {
        case Field::Role::variable: add(id, Origin::var); break;
        case Field::Role::let: add(id, random.contains(id) ? Origin::random_let : Origin::let); break;
        case Field::Role::parameter: add(id, Origin::parameter); break;
        case Field::Role::argument: add(id, has_default ? Origin::optional_argument : Origin::argument); break;
        case Field::Role::given: add(id, Origin::given); break;
        case Field::Role::mailbox: add(id, Origin::mailbox); break;
        case Field::Role::next_argument: break;
      }
    }
  }

  const Module& source_;
  const Layout& layout_;
  IndexUses index_uses_;
  Routines routines_;
  /// By function.
  std::vector<std::uint64_t> code_hashes_;
  std::vector<bool> calls_host_;
  Hash traps_, texts_;
  std::unordered_set<std::string> former_kinds_;
};

}  // namespace

void add_schemas(const Module& source, const CallGraph& graph, const Layout& layout, const ResumePoints& resume_points,
                 Module& flat) {
  const Fingerprints fingerprints(source, graph, layout);
  for (std::size_t i = 0; i < flat.monsters.size(); ++i)
    flat.monsters[i].layout_hash = fingerprints.first_release_hash(i);
  if (!source.has_schemas) return;
  SchemaWriter writer(source, graph, layout, resume_points, fingerprints, flat);
  for (std::size_t i = 0; i < flat.monsters.size(); ++i)
    writer.describe(i, flat.monsters[i].layout_hash, flat.monsters[i]);
}

}  // namespace gfc::ir
