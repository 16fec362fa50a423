#include "backends/bindings/typescript_tables.h"

#include "ir/abi/interface.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::ir {
namespace {

std::string array_of_strings(std::vector<std::string> texts) {
  for (std::string& text : texts) text = quote(text);
  return formatted("[{}]", joined(texts, ", "));
}

/// A property of the bindings that is an array, with an element on each line.
std::string table_property(std::string_view name, const std::vector<std::string>& rows) {
  if (rows.empty()) return formatted("  {}: [],\n", name);
  return formatted("  {}: [\n    {},\n  ],\n", name, joined(rows, ",\n    "));
}

class TypeScriptTables {
 public:
  explicit TypeScriptTables(const Module& flat) : module_(flat) {}

  std::string write() {
    std::vector<std::string> externs, others, extern_variables, kinds, events;
    for (const Crossing& crossing : interface_of(module_, [](const Extern&) { return true; })) {
      const std::string pair = array_of_strings({crossing.name, crossing.signature});
      crossing.function != nullptr ? externs.push_back(extern_row(*crossing.function, pair)) : others.push_back(pair);
    }
    extern_variables.reserve(module_.extern_variables.size());
    for (const FieldId id : module_.extern_variables) extern_variables.push_back(variable_row(module_.fields[id]));
    kinds.reserve(module_.monsters.size());
    for (const Monster& monster : module_.monsters) kinds.push_back(kind_row(monster));
    for (const Event& event : module_.events) {
      if (!event.is_internal)
        events.push_back(formatted("[{}, {}]", quote(event.name), array_of_strings(names_in(event.parameters))));
    }
    return formatted(
        "{}{}/** Verifies the bytes of the program's .sbc file, or of a later build of it. */\n"
        "export const loadProgram: gfc.LoadProgram<Game> = gfc.bind<Game>({{\n  version: 1,\n{}{}{}{}{}}});\n",
        constants_, constants_.empty() ? "" : "\n", table_property("externs", externs),
        table_property("otherCrossings", others), table_property("externVars", extern_variables),
        table_property("kinds", kinds), table_property("externEvents", events));
  }

 private:
  std::string extern_row(const Extern& declared, const std::string& crossing) {
    std::vector<std::string> parameters;
    for (const Local& parameter : declared.parameters) {
      if (!declared.is_hook) parameters.push_back(value_type(parameter.type));
    }
    const Type result = value_given_by(declared);
    const char* form = declared.is_action ? "action" : declared.is_hook ? "hook" : "function";
    return formatted("{{ name: {}, form: \"{}\", parameters: [{}]{}, crossing: {} }}", quote(declared.name), form,
                     joined(parameters, ", "), result == Type::none ? "" : ", result: " + value_type(result), crossing);
  }

  std::string variable_row(const Field& field) {
    return formatted("[{}, {}]", quote(field.name), value_type(field.type));
  }

  std::string kind_row(const Monster& monster) {
    std::vector<std::string> variables;
    for (const Field& field : own_variables_of(module_, monster)) variables.push_back(variable_row(field));
    return formatted("[{}, [{}]]", quote(monster.name), joined(variables, ", "));
  }

  /// A type that has parts is a constant, which is declared when it is first used.
  std::string value_type(Type type) {
    const TypeInfo& info = module_.types[type];
    if (info.kind != SBL_ENUM && !module_.types.is_bulky(type))
      return quote(module_.types[info.kind == SBL_ENTITY ? Type::entity : type].name);
    if (const auto known = names_.find(type); known != names_.end()) return known->second;
    const std::string properties = properties_of(info);
    const std::string name = formatted("$type{}", names_.size());
    constants_ += formatted("const {}: gfc.ValueType = {{ {} }};\n", name, properties);
    return names_[type] = name;
  }

  std::string properties_of(const TypeInfo& type) {
    if (type.kind == SBL_ENUM) return "kind: \"enum\", members: " + array_of_strings(type.names);
    if (type.kind != SBL_STRUCT) {
      return formatted("kind: \"{}\", size: {}, element: {}, count: {}", type.kind == SBL_LIST ? "list" : "array",
                       type.size, value_type(type.element), type.length);
    }
    std::vector<std::string> fields;
    fields.reserve(type.fields.size());
    for (const TypeInfo::Field& field : type.fields) {
      fields.push_back(
          formatted("{{ name: {}, type: {}, offset: {} }}", quote(field.name), value_type(field.type), field.offset));
    }
    return formatted("kind: \"struct\", size: {}, fields: [{}]", type.size, joined(fields, ", "));
  }

  const Module& module_;
  std::map<Type, std::string> names_;
  std::string constants_;
};

}  // namespace

std::string write_typescript_tables(const Module& flat) { return TypeScriptTables(flat).write(); }

}  // namespace gfc::ir
