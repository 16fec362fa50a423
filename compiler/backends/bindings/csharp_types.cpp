// A program's enums and structs in C#.

#include <array>

#include "backends/bindings/c_literals.h"
#include "backends/bindings/csharp_parts.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::ir::csharp {
namespace {

/// The public type, and the function of SblSlots that binds it.
struct TypeText {
  std::string declaration, binder;
};

TypeText enum_text(const TypeInfo& type, const std::string& name) {
  Scope scope("");
  std::string members;
  std::vector<std::string> literals;
  literals.reserve(type.names.size());
  for (const std::string& member : type.names) {
    members += formatted("    {},\n", scope.add_member(member));
    literals.push_back(c_string(member));
  }
  return {formatted("public enum {}\n{{\n{}}}\n\n", name, members),
          formatted("    public static SblSlot<{0}> Bind{0}(SblPart part) =>\n"
                    "        Enum<{0}>(part, new string[] {{ {1} }}, number => ({0})number, value => (int)value);\n",
                    name, joined(literals, ", "))};
}

TypeText struct_text(const Module& flat, const TypeNames& names, const TypeInfo& type, const std::string& name) {
  Scope members(formatted("{} {}", object_members, name)), parameter_scope("");
  std::string fields, assignments, slots, writes;
  std::vector<std::string> parameters, reads;
  for (const TypeInfo::Field& field : type.fields) {
    const std::string member = members.add_member(field.name), parameter = parameter_scope.add_parameter(field.name);
    const std::string slot = formatted("slot{}", reads.size());
    fields += formatted("    public {} {};\n", names.of(field.type), member);
    parameters.push_back(formatted("{} {}", names.of(field.type), parameter));
    assignments += formatted("        {} = {};\n", member, parameter);
    slots += formatted("        var {} = {};\n", slot,
                       slot_for(flat, names, field.type, formatted("part[\"{}\"]", field.name)));
    reads.push_back(slot + ".Read(at, scope)");
    writes += formatted("            {}.Write(at, value.{});\n", slot, member);
  }
  return {formatted("public partial struct {0}\n{{\n{1}\n    public {0}({2})\n    {{\n{3}    }}\n}}\n\n", name, fields,
                    joined(parameters, ", "), assignments),
          formatted("    public static SblSlot<{0}> Bind{0}(SblPart part)\n    {{\n"
                    "        if (part.Type.Kind != SblNative.Kind.Struct) return Mismatch<{0}>(part);\n{1}"
                    "        return Struct<{0}>(part, (at, scope) => new({2}), (at, value) =>\n"
                    "        {{\n{3}        }});\n    }}\n",
                    name, slots, joined(reads, ", "), writes)};
}

}  // namespace

std::string_view kind_name(sbl_kind kind) {
  constexpr std::array<std::string_view, SBL_LIST + 1> names{"Nothing", "Bool", "Int",   "Float", "Vec",    "Entity",
                                                             "Text",    "Enum", "Array", "Vec3",  "Struct", "List"};
  return names.at(kind);
}

std::string slot_for(const Module& flat, const TypeNames& names, Type type, std::string_view part) {
  const TypeInfo& info = flat.types[type];
  if (info.kind == SBL_ENUM || info.kind == SBL_STRUCT) return formatted("SblSlots.Bind{}({})", names.of(type), part);
  if (info.kind != SBL_ARRAY && info.kind != SBL_LIST) return formatted("SblSlots.{}({})", kind_name(info.kind), part);
  // With the type written out, the compiler need not try each nested lambda again for each one around it.
  const std::string element = formatted("element{}", info.depth);
  return formatted("SblSlots.Items<{0}>({1}, (SblPart {2}) => {3})", names.of(info.element), part, element,
                   slot_for(flat, names, info.element, element));
}

std::string write_types(const Module& flat, const TypeNames& names) {
  std::string declarations;
  std::vector<std::string> binders;
  for (const auto& [type, name] : names.declared()) {
    const TypeInfo& info = flat.types[type];
    TypeText text = info.kind == SBL_ENUM ? enum_text(info, name) : struct_text(flat, names, info, name);
    declarations += text.declaration;
    binders.push_back(std::move(text.binder));
  }
  return formatted("{}static partial class SblSlots\n{{\n{}}}\n\n", declarations, joined(binders, "\n"));
}

}  // namespace gfc::ir::csharp
