#include "ir/printing.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::ir {
namespace {

class Printer {
 public:
  explicit Printer(const Module& module) : module_(module) {}

  std::string print() {
    for (const FieldId id : module_.extern_variables) text_ += formatted("extern {}\n", field_line(id));
    for (const Extern& declared : module_.externs) {
      text_ +=
          formatted("extern {} {}({}){}\n", declared.is_action ? "action" : "fn", declared.name,
                    comma_list(declared.parameters, [&](const Local& parameter) { return type_name(parameter.type); }),
                    arrow(declared.result));
    }
    for (const Event& event : module_.events) {
      text_ +=
          formatted("{}event {}({})\n", event.is_internal ? "" : "extern ", event.name,
                    comma_list(event.parameters, [&](const Field& parameter) { return type_name(parameter.type); }));
    }
    for (const Monster& monster : module_.monsters) print(monster);
    for (const Function& function : module_.functions) print(function);
    return std::move(text_);
  }

 private:
  static std::string comma_list(const auto& items, const auto& text_of) {
    std::string text;
    for (const auto& item : items) text += (text.empty() ? "" : ", ") + text_of(item);
    return text;
  }

  const std::string& type_name(Type type) const { return module_.types[type].name; }
  std::string arrow(Type result) const { return result == Type::none ? "" : " -> " + type_name(result); }
  void begin_paragraph() { text_ += text_.empty() ? "" : "\n"; }

  std::string field_line(FieldId id) const {
    const Field& field = module_.fields[id];
    return formatted("var {}: {}{}", field.name, type_name(field.type),
                     module_.is_flat ? formatted(" at {}", field.offset) : "");
  }

  void print(const Monster& monster) {
    begin_paragraph();
    text_ += formatted("monster {}{} {{\n", monster.name, module_.is_flat ? formatted(", {} bytes", monster.size) : "");
    for (const FieldId id : monster.variables) text_ += formatted("  {}\n", field_line(id));
    const auto reactions = [&](const auto& owner) {
      std::vector<FunctionId> ids = owner.guards;
      for (const auto& [event, handler] : owner.handlers) ids.push_back(handler);
      return comma_list(ids, [&](FunctionId id) { return module_.functions[id].name; });
    };
    if (!reactions(monster).empty()) text_ += formatted("  reacts with {}\n", reactions(monster));
    for (const Group& group : monster.groups) {
      text_ += formatted("  group {}{}", group.name, group.parent ? " in " + monster.groups[*group.parent].name : "");
      text_ += reactions(group).empty() ? "\n" : formatted(", reacts with {}\n", reactions(group));
    }
    for (std::size_t i = 0; i < monster.states.size(); ++i) {
      const State& state = monster.states[i];
      text_ += formatted("  {}{}state {} = {}", i == monster.start ? "start " : "", state.is_final ? "final " : "", i,
                         module_.functions[state.body].name);
      if (state.group) text_ += " in " + monster.groups[*state.group].name;
      text_ += reactions(state).empty() ? "\n" : formatted(", reacts with {}\n", reactions(state));
    }
    text_ += "}\n";
  }

  std::string local_name(LocalId id) const {
    const std::string& name = function_->locals[id].name;
    return formatted("%{}{}{}", name, name.empty() ? "" : ".", id);
  }

  std::string operand(const Operand& value) const {
    if (value.kind == Operand::Kind::none) return "default";
    if (value.is_local()) return local_name(value.bits);
    if (!value.is_constant()) return (value.bits < builtin::count ? "$" : "self.") + module_.fields[value.bits].name;
    const TypeInfo& type = module_.types[value.type];
    if (module_.types.is_aggregate(value.type)) return formatted("[{}]", operands(module_.aggregates[value.bits]));
    if (value.type == Type::boolean) return value.bits != 0 ? "true" : "false";
    if (value.type == Type::real) return formatted("{:#}", value.as_real());
    if (value.bits >= type.names.size()) return std::to_string(value.as_integer());
    return value.type == Type::text ? printable(quote(type.names[value.bits], "nt"))
                                    : type.name + "." + type.names[value.bits];
  }

  std::string operands(const std::vector<Operand>& values) const {
    return comma_list(values, [&](const Operand& value) { return operand(value); });
  }

  std::string place(const Place& where) const {
    std::string text = where.owner.type == Type::none
                           ? operand(where.root)
                           : formatted("{}.{}", operand(where.owner), module_.fields[where.root.bits].name);
    for (const Operand& index : where.path) text += formatted("[{}]", operand(index));
    return text;
  }

  std::string arguments(const Instruction& instruction) const {
    const std::string values = operands(instruction.operands);
    switch (instruction.op) {
      case Op::load: return place(instruction.place);
      case Op::check_range: return values.empty() ? place(instruction.place) : values;
      case Op::store: return formatted("{}, {}", place(instruction.place), values);
      case Op::call:
        return formatted(
            "{}({}){}", module_.functions[instruction.target].name, values,
            instruction.frame_offset != 0 ? formatted(" with its frame at {}", instruction.frame_offset) : "");
      case Op::call_extern: return formatted("{}({})", module_.externs[instruction.target].name, values);
      case Op::check: return formatted("{}, \"{}\"", values, describe(static_cast<TrapReason>(instruction.target)));
      case Op::send: return formatted("{}({})", module_.events[instruction.target].name, values);
      case Op::find: return formatted("{}.{}", values, module_.fields[instruction.target].name);
      case Op::spawn: return formatted("{}({})", module_.spawned_kinds[instruction.target], values);
      default: break;
    }
    const std::string blocks = comma_list(instruction.successors, [](BlockId id) { return formatted("b{}", id); });
    return formatted("{}{}{}", values, values.empty() || blocks.empty() ? "" : " -> ", blocks);
  }

  void print(const Function& function) {
    function_ = &function;
    std::vector<std::string> parameters;
    std::string slots;
    for (LocalId id = 0; id < function.locals.size(); ++id) {
      const Local& local = function.locals[id];
      const std::string declaration = formatted(
          "{}: {}{}", local_name(id), local.storage == Local::Storage::reference ? "&" : "", type_name(local.type));
      if (id < function.parameter_count) parameters.push_back(declaration);
      if (local.storage == Local::Storage::frame) slots += formatted("  frame {} at {}\n", declaration, local.offset);
      if (local.storage == Local::Storage::monster)
        slots += formatted("  monster {} at {}\n", declaration, local.offset);
    }
    begin_paragraph();
    text_ += formatted("fn {}({}){} {{\n{}", function.name, joined(parameters, ", "), arrow(function.result), slots);
    std::uint32_t line = 0;
    for (BlockId id = 0; id < function.blocks.size(); ++id) {
      text_ += formatted("b{}:\n", id);
      for (const Instruction& instruction : function.blocks[id]) print(instruction, line);
    }
    text_ += "}\n";
  }

  /// Notes the source line where it differs from the last one noted.
  void print(const Instruction& instruction, std::uint32_t& noted_line) {
    const Operand& result = instruction.result;
    std::string text = result.is_local() ? formatted("{}: {} = ", operand(result), type_name(result.type)) : "";
    text += name_of(instruction.op);
    if (const std::string rest = arguments(instruction); !rest.empty()) text += " " + rest;
    const std::uint32_t line = instruction.span.file != nullptr ? instruction.span.start().line : noted_line;
    text_ += line == noted_line ? formatted("  {}\n", text) : formatted("  {:<48} // line {}\n", text, line);
    noted_line = line;
  }

  const Module& module_;
  const Function* function_ = nullptr;
  std::string text_;
};

}  // namespace

std::string to_text(const Module& module) { return Printer(module).print(); }

}  // namespace gfc::ir
