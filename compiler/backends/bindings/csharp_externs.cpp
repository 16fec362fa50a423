// A program's externs in C#. Their arguments are numbered as in extern_prototype, after `host` and `self`.

#include "backends/bindings/csharp_parts.h"
#include "ir/abi/interface.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::ir::csharp {
namespace {

class ExternWriter {
 public:
  ExternWriter(const Module& flat, const TypeNames& names) : flat_(flat), names_(names) {}

  std::string write() {
    std::string table;
    for (const Crossing& crossing : interface_of(flat_, [](const Extern&) { return true; })) {
      table += formatted("        (\"{}\", \"{}\", {}),\n", crossing.name, crossing.signature,
                         crossing.function != nullptr && crossing.function->is_hook);
      if (crossing.function != nullptr) add_extern(*crossing.function);
    }
    return formatted(
        "/// <summary>What the game does for its monsters.</summary>\npublic interface IExterns\n{{\n{0}}}\n\n"
        "sealed partial class SblProgram\n{{\n    /// <summary>They come first in the table.</summary>\n"
        "    const int FunctionCount = {1};\n\n"
        "    public static readonly (string Name, string Signature, bool IsHook)[] Interface =\n    {{\n{2}    }};\n\n"
        "    Action<IExterns, SblCall>[] BindExterns()\n    {{\n"
        "        var externs = new Action<IExterns, SblCall>[FunctionCount];\n{3}{4}        return externs;\n"
        "    }}\n}}\n\n",
        methods_, count_, table, layouts_, bindings_);
  }

 private:
  /// The name of a local that describes the type, which it declares if need be.
  std::string layout_of(Type type) {
    if (type == Type::text) return "Texts";
    std::string name = formatted("type{}", static_cast<std::uint32_t>(type));
    if (!described_.insert(type).second) return name;
    const TypeInfo& info = flat_.types[type];
    std::string details;
    if (info.kind == SBL_ARRAY || info.kind == SBL_LIST) {
      details = formatted(" {{ Capacity = {}, Element = {} }}", info.length, layout_of(info.element));
    } else if (info.kind == SBL_STRUCT) {
      std::vector<std::string> fields;
      fields.reserve(info.fields.size());
      for (const TypeInfo::Field& field : info.fields)
        fields.push_back(formatted("{{ \"{}\", {}, {} }}", field.name, layout_of(field.type), field.offset));
      details = formatted(" {{ Fields = new() {{ {} }} }}", joined(fields, ", "));
    }
    layouts_ += formatted("        var {} = new SblLayout(SblNative.Kind.{}, {}){};\n", name, kind_name(info.kind),
                          info.size, details);
    return name;
  }

  /// Declares a slot in the block of the extern that is being written.
  void add_slot(std::string_view slot, Type type, const Extern& declared, std::string_view part) {
    const std::string described = formatted("new SblPart(\"{}.{}\", {})", declared.name, part, layout_of(type));
    bindings_ += formatted("            var {} = {};\n", slot, slot_for(flat_, names_, type, described));
  }

  /// An expression for the argument at that index.
  std::string argument(const Extern& declared, const Local& parameter, std::size_t index) {
    if (parameter.type == Type::text) return formatted("call.Text({})", index);
    const std::string slot = formatted("slot{}", index);
    add_slot(slot, parameter.type, declared, parameter.name);
    return formatted("call.{}({}, {})", flat_.types.is_aggregate(parameter.type) ? "Aggregate" : "Scalar", index, slot);
  }

  void add_extern(const Extern& declared) {
    const bool has_call = declared.is_action || declared.is_hook;
    const bool has_result = has_call ? declared.gives_value : declared.result != Type::none;
    Scope scope("self call result");
    std::vector<std::string> parameters{"Monster self"}, arguments{"call.Self"};
    if (has_call) {
      parameters.emplace_back("ref ActionCall call");
      arguments.emplace_back("ref action");
    }
    bindings_ += "        {\n";
    for (std::size_t i = 0; i < declared.parameters.size() && !declared.is_hook; ++i) {
      const Local& parameter = declared.parameters[i];
      parameters.push_back(formatted("{} {}", names_.of(parameter.type), scope.add_parameter(parameter.name)));
      arguments.push_back(argument(declared, parameter, arguments.size() - 1));
    }
    const bool is_by_pointer = has_call || flat_.types.is_aggregate(declared.result);
    const std::string place = is_by_pointer ? formatted("call.Pointer({})", arguments.size() - 1) : "call.Result";
    if (has_result) add_slot("result", declared.result, declared, "result");
    if (has_result && has_call) {
      parameters.push_back(formatted("out {} result", names_.of(declared.result)));
      arguments.emplace_back("out var value");
    }

    const std::string name = members_.add_member(declared.name);
    const std::string invocation = formatted("game.{}({})", name, joined(arguments, ", "));
    std::vector<std::string> statements;
    if (has_call) statements.emplace_back("ActionCall action = call.BeginAction()");
    if (declared.is_action) {
      statements.push_back("ActionStatus status = " + invocation);
      statements.push_back(has_result ? formatted("if (call.EndAction(action, status)) result.Write({}, value)", place)
                                      : "call.EndAction(action, status)");
    } else {
      statements.push_back(has_result ? formatted("result.Write({}, {})", place, invocation) : invocation);
      if (has_call) statements.emplace_back("call.EndAction(action)");
    }
    bindings_ += formatted(
        "            externs[{}] = (game, call) =>\n            {{\n                {};\n"
        "            }};\n        }}\n",
        count_++, joined(statements, ";\n                "));
    methods_ += formatted("    {} {}({});\n", declared.is_action ? "ActionStatus" : names_.of(declared.result), name,
                          joined(parameters, ", "));
  }

  const Module& flat_;
  const TypeNames& names_;
  Scope members_{"IExterns"};
  std::set<Type> described_;
  std::string methods_, layouts_, bindings_;
  std::size_t count_ = 0;
};

}  // namespace

std::string write_externs(const Module& flat, const TypeNames& names) { return ExternWriter(flat, names).write(); }

}  // namespace gfc::ir::csharp
