#include "ir/pieces/piece.h"

#include <algorithm>
#include <unordered_map>

#include "ir/lower/trap_sites.h"

namespace gfc::ir {
namespace {

/// Each `import` copies something of the whole module into the piece on its first use, and gives its number there.
class Cutter {
 public:
  Cutter(const Module& flat, const PiecePlan& plan, Piece& piece)
      : flat_(flat), plan_(plan), piece_(piece), module_(piece.module) {}

  void cut(const PiecePlan::Members& members) {
    copy_settings();
    for (const std::size_t index : members.monsters) add_monster(flat_.monsters[index]);
    for (const FunctionId id : members.functions) {
      const FunctionId own = import_function(id);
      piece_.linkage[own] = Linkage::exported;
    }
    // Copying one function imports its callees.
    while (module_.functions.size() < originals_.size())
      module_.functions.push_back(copy_of(originals_[module_.functions.size()]));
  }

 private:
  using Renumbering = std::unordered_map<std::uint32_t, std::uint32_t>;

  /// `add` gives the new number. It may import other things first.
  static std::uint32_t once(Renumbering& known, std::uint32_t old, const auto& add) {
    if (const auto found = known.find(old); found != known.end()) return found->second;
    const auto number = static_cast<std::uint32_t>(add());
    known.emplace(old, number);
    return number;
  }

  static std::size_t append(auto& items, auto item) {
    items.push_back(std::move(item));
    return items.size() - 1;
  }

  void copy_settings() {
    module_.is_flat = true;
    module_.is_traced = flat_.is_traced;
    module_.probing = flat_.probing;
    module_.is_cold = flat_.is_cold;
    module_.is_for_worlds = flat_.is_for_worlds;
    module_.extern_prefix = flat_.extern_prefix;
    module_.program_name = flat_.program_name;
    // Code asks only whether there are any.
    if (!flat_.recorded_sources.empty()) module_.recorded_sources = "recorded";
    for (FieldId id = 0; id < builtin::count; ++id) module_.fields[id] = copy_of(flat_.fields[id]);
    for (const FieldId id : flat_.extern_variables) module_.extern_variables.push_back(import_field(id));
    for (const FieldId id : flat_.shared_mailboxes) module_.shared_mailboxes.push_back(import_field(id));
    if (flat_.send_count) module_.send_count = import_field(*flat_.send_count);
    module_.events = flat_.events;
    for (Event& event : module_.events) {
      for (Field& parameter : event.parameters) parameter = copy_of(parameter);
    }
  }

  Type import_type(Type type) {
    if (type <= Type::text) return type;
    const auto number = static_cast<Type>(once(types_, static_cast<std::uint32_t>(type), [&] {
      const TypeInfo& info = flat_.types[type];
      switch (info.kind) {
        case SBL_ENUM: return module_.types.add_enum(info.name, info.names, {});
        case SBL_ARRAY: return module_.types.array_of(import_type(info.element), info.length);
        case SBL_LIST: return module_.types.list_of(import_type(info.element), info.length, {});
        case SBL_STRUCT: return add_struct(info);
        default: return module_.types.add_handle(info.name);
      }
    }));
    // A struct's default has the struct's own type, so it must come after that.
    if (const auto value = flat_.defaults.find(type);
        value != flat_.defaults.end() && module_.defaults.try_emplace(number).second)
      module_.defaults[number] = import_operand(value->second);
    return number;
  }

  Type add_struct(const TypeInfo& info) {
    std::vector<TypeInfo::Field> fields;
    fields.reserve(info.fields.size());
    for (const TypeInfo::Field& field : info.fields) fields.push_back({field.name, import_type(field.type)});
    return module_.types.add_struct(info.name, std::move(fields), {});
  }

  Field copy_of(const Field& field) {
    return {.name = field.name,
            .type = import_type(field.type),
            .offset = field.offset,
            .role = field.role,
            .key = field.key};
  }

  FieldId import_field(FieldId id) {
    return id < builtin::count ? id : once(fields_, id, [&] { return module_.add_field(copy_of(flat_.fields[id])); });
  }

  Operand import_operand(Operand operand) {
    const bool is_aggregate = operand.is_constant() && flat_.types.is_aggregate(operand.type);
    operand.type = import_type(operand.type);
    if (operand.kind == Operand::Kind::field) operand.bits = import_field(operand.bits);
    if (!is_aggregate) return operand;
    operand.bits = once(aggregates_, operand.bits, [&] {
      std::vector<Operand> parts = flat_.aggregates[operand.bits];
      for (Operand& part : parts) part = import_operand(part);
      return append(module_.aggregates, std::move(parts));
    });
    return operand;
  }

  ExternId import_extern(ExternId id) {
    return once(externs_, id, [&] {
      Extern declared = flat_.externs[id];
      for (Local& parameter : declared.parameters) parameter.type = import_type(parameter.type);
      declared.result = import_type(declared.result);
      declared.hooks = {};
      return append(module_.externs, std::move(declared));
    });
  }

  FunctionId import_function(FunctionId id) {
    const FunctionId original = plan_.stand_ins[id];
    return once(functions_, original, [&] {
      piece_.linkage.push_back(plan_.link_names[original].empty() ? Linkage::own : Linkage::imported);
      return append(originals_, original);
    });
  }

  std::uint32_t import_target(const Instruction& instruction) {
    const std::uint32_t target = instruction.target;
    switch (instruction.op) {
      case Op::call: return import_function(target);
      case Op::call_extern: return import_extern(target);
      case Op::find: return import_field(target);
      case Op::spawn:
        return once(kinds_, target, [&] { return append(module_.spawned_kinds, flat_.spawned_kinds[target]); });
      case Op::note:
        // The host knows a note by its number in the whole module.
        if (module_.notes.size() <= target) module_.notes.resize(target + 1);
        return target;
      default: return target;
    }
  }

  void add_monster(Monster monster) {
    monster.schema.clear();
    monster.layout_hash = 0;
    monster.state_type = import_type(monster.state_type);
    for (FieldId& id : monster.variables) id = import_field(id);
    if (monster.given) monster.given = import_field(*monster.given);
    for (Mailbox& mailbox : monster.mailboxes) {
      mailbox.current = import_field(mailbox.current);
      if (mailbox.paused) mailbox.paused = import_field(*mailbox.paused);
    }
    for (State& state : monster.states) {
      for (State::Argument& argument : state.arguments)
        argument = {import_field(argument.current), import_field(argument.next)};
    }
    for_each_function(monster, [&](FunctionId& id) { id = import_function(id); });
    monster.tick = import_function(monster.tick);
    monster.stop = import_function(monster.stop);
    for (FunctionId& id : monster.receivers) id = import_function(id);
    module_.monsters.push_back(std::move(monster));
  }

  void import_callees(ResumeMap& map) {
    for (ResumeMap::Point& point : map.points) {
      if (point.callee) point.callee = import_function(*point.callee);
      for (ResumeMap& branch : point.branches) import_callees(branch);
    }
  }

  /// Vector code cannot read the table, so a text stays a constant in a function that could be part of that.
  bool is_kept_in_table(FunctionId id, const Instruction& instruction, std::size_t operand) const {
    if (stores_trap_site(instruction)) return true;
    const Operand& value = instruction.operands[operand];
    return value.is_constant() && value.type == Type::text && plan_.calls_host[id] &&
           (is_for_host(instruction.op) || instruction.op == Op::call) && !is_by_reference(flat_, instruction, operand);
  }

  Operand load_from_table(const Operand& constant, Span span, Function& function) {
    if (table_.type == Type::none) {
      const auto parts = static_cast<std::uint32_t>(append(module_.aggregates, std::vector<Operand>()));
      table_ = Operand::constant(module_.types.array_of(Type::integer, 0), parts);
    }
    const Operand index = Operand::integer(std::ssize(piece_.numbers.values));
    piece_.numbers.values.push_back(constant.bits);
    const Operand number = function.add_local({Type::integer});
    function.blocks.back().push_back({.op = Op::load, .result = number, .place = {table_, {index}}, .span = span});
    if (constant.type == Type::integer) return number;
    const Operand text = function.add_local({constant.type});
    function.blocks.back().push_back({.op = Op::copy, .result = text, .operands = {number}, .span = span});
    return text;
  }

  Function copy_of(FunctionId id) {
    const Function& original = flat_.functions[id];
    Function copy{plan_.link_names[id].empty() ? original.name : plan_.link_names[id], original.span, original.result,
                  original.parameter_count, original.locals};
    for (Local& local : copy.locals) local.type = import_type(local.type);
    copy.resume_map = original.resume_map;
    import_callees(copy.resume_map);
    copy.blocks.reserve(original.blocks.size());
    for (const Block& block : original.blocks) {
      copy.blocks.emplace_back().reserve(block.size());
      for (const Instruction& instruction : block) {
        Instruction imported = instruction;
        for_each_operand(imported, [&](Operand& operand) { operand = import_operand(operand); });
        imported.target = import_target(instruction);
        for (std::size_t i = 0; i < imported.operands.size(); ++i) {
          if (is_kept_in_table(id, instruction, i))
            imported.operands[i] = load_from_table(imported.operands[i], instruction.span, copy);
        }
        copy.blocks.back().push_back(std::move(imported));
      }
    }
    return copy;
  }

  const Module& flat_;
  const PiecePlan& plan_;
  Piece& piece_;
  Module& module_;
  Renumbering types_, fields_, aggregates_, externs_, kinds_, functions_;
  /// By function of the piece.
  std::vector<FunctionId> originals_;
  Operand table_;
};

}  // namespace

Piece cut_piece(const Module& flat, const PiecePlan& plan, std::size_t index, DebugInfo debug_info) {
  Piece piece{.numbers = {plan.pieces[index].name}, .main_file = flat.monsters.back().span.file};
  Cutter(flat, plan, piece).cut(plan.pieces[index]);
  if (debug_info == DebugInfo::lines) piece.module = with_glue_at_headings(std::move(piece.module));
  return piece;
}

}  // namespace gfc::ir
