// The types of the TypeScript bindings. The work is done by the npm package in web/, whose src/api.ts has the rest.

#include "backends/bindings/typescript.h"

#include <algorithm>

#include "backends/bindings/typescript_names.h"
#include "backends/bindings/typescript_tables.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::ir {
namespace {

constexpr std::string_view typescript_program_types = R"(export interface Game {
  monster: Monster;
  settings: Settings;
  events: Events;
  internalEvents: InternalEvents;
  externs: Externs;
}

export type Program = gfc.Program<Game>;
export type World = gfc.World<Game>;
export type Report = gfc.Report<Game>;

)";

/// On one line. Nothing in the text can end it early, or be taken for a tag or a directive.
std::string documentation_comment(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  std::string safe;
  for (const char c : printable(text)) {
    if (c == '@' || (c == '/' && safe.ends_with('*'))) safe += '\\';
    safe += c;
  }
  return formatted("/** {} */", safe);
}

std::string union_of(const std::vector<std::string>& types) { return types.empty() ? "never" : joined(types, " | "); }

std::string union_of_strings(std::vector<std::string> texts) {
  for (std::string& text : texts) text = quote(text);
  return union_of(texts);
}

/// The lines in braces, which belong to a line that is indented `depth` times.
std::string braced_lines(const std::vector<std::string>& lines, std::size_t depth) {
  const std::string indent(2 * depth, ' ');
  return lines.empty() ? "{}" : formatted("{{\n{0}  {1}\n{0}}}", indent, joined(lines, '\n' + indent + "  "));
}

class TypeScriptTypes {
 public:
  explicit TypeScriptTypes(const Module& flat) : module_(flat), names_(typescript_type_names(flat)) {}

  std::string write() {
    for (const TypeInfo& type : module_.types.all()) {
      if (!is_declared(type)) continue;
      if (type.kind == SBL_STRUCT) write_interface(names_.at(type.name), read_only_members(type.fields));
      if (type.kind == SBL_ENUM)
        text_ += formatted("export type {} = {};\n\n", names_.at(type.name), union_of_strings(type.names));
    }
    write_monsters();
    text_ += "/** What the game can post, with the arguments of each. */\n";
    write_interface("Events", event_members(false));
    text_ += "/** What only monsters send. The game sees one if it is sent to an entity that is not a monster. */\n";
    write_interface("InternalEvents", event_members(true));
    write_externs();
    return text_.append(typescript_program_types);
  }

 private:
  bool is_declared(const TypeInfo& type) const {
    return (type.kind == SBL_ENUM || type.kind == SBL_STRUCT) && names_.contains(type.name);
  }

  /// A state that is read through a handle has no name if only an heir has it.
  bool may_be_an_heirs(Type states) const { return module_.states_of_heirs.contains(states); }

  std::string spelled(Type type) const {
    const TypeInfo& info = module_.types[type];
    if (is_declared(info)) return names_.at(info.name);
    switch (info.kind) {
      case SBL_BOOL: return "boolean";
      case SBL_INT:
      case SBL_FLOAT: return "number";
      case SBL_VEC: return "gfc.Vec";
      case SBL_VEC3: return "gfc.Vec3";
      case SBL_ENTITY: return "gfc.Entity";
      case SBL_TEXT: return "string";
      case SBL_ENUM: return union_of_strings(info.names) + (may_be_an_heirs(type) ? " | number" : "");
      case SBL_ARRAY:
      case SBL_LIST: {
        const std::string element = spelled(info.element);
        return element.find(' ') == std::string::npos ? formatted("readonly {}[]", element)
                                                      : formatted("readonly ({})[]", element);
      }
      default: return "void";
    }
  }

  std::string member(const auto& field) const {
    return formatted("{}: {};", typescript_property_name(field.name), spelled(field.type));
  }

  std::vector<std::string> read_only_members(const auto& fields) const {
    std::vector<std::string> members;
    members.reserve(fields.size());
    for (const auto& field : fields) members.push_back("readonly " + member(field));
    return members;
  }

  void write_interface(std::string_view heading, const std::vector<std::string>& members) {
    text_ += formatted("export interface {} {}\n\n", heading, braced_lines(members, 0));
  }

  void write_monsters() {
    std::vector<std::string> extern_variables, kinds, settings;
    extern_variables.reserve(module_.extern_variables.size());
    for (const FieldId id : module_.extern_variables) extern_variables.push_back(member(module_.fields[id]));
    text_ += "/** Every monster has these, and the game may change them. */\n";
    write_interface("ExternVars", extern_variables);
    for (const Monster& monster : module_.monsters) {
      const std::vector<std::string> own = read_only_members(own_variables_of(module_, monster));
      write_interface(kinds.emplace_back(names_.at(monster.name)) + " extends gfc.Monster<Game>",
                      {formatted("readonly kind: {};", quote(monster.name)),
                       formatted("readonly state: {};", union_of_strings(module_.types[monster.state_type].names)),
                       formatted("readonly vars: ExternVars{};", own.empty() ? "" : " & " + braced_lines(own, 1))});
      settings.push_back(formatted("{}: {};", monster.name, settings_of(monster)));
    }
    text_ += formatted("export type Monster = {};\n\n", union_of(kinds));
    text_ += "/** What each kind can be given when it is spawned. */\n";
    write_interface("Settings", settings);
  }

  std::string settings_of(const Monster& monster) const {
    std::vector<std::string> required, optional, parts;
    for (const Field& field : module_.variables_of(monster)) {
      const bool is_parameter = field.role == Field::Role::parameter;
      if (!is_parameter && field.role != Field::Role::variable) continue;
      const bool is_required = is_parameter && !field.default_value.is_constant();
      std::vector<std::string>& lines = is_required ? required : optional;
      if (!field.comment.empty()) lines.push_back(documentation_comment(field.comment));
      lines.push_back((is_required ? "readonly " : "") + member(field));
    }
    if (!required.empty()) parts.push_back(braced_lines(required, 1));
    if (!optional.empty()) parts.push_back(formatted("gfc.Optional<{}>", braced_lines(optional, 1)));
    return parts.empty() ? "gfc.Nothing" : joined(parts, " & ");
  }

  std::vector<std::string> event_members(bool is_internal) const {
    std::vector<std::string> members;
    for (const Event& event : module_.events) {
      if (event.is_internal != is_internal) continue;
      const std::vector<std::string> parameters = read_only_members(event.parameters);
      members.push_back(
          formatted("{}: {};", event.name, parameters.empty() ? "gfc.Nothing" : braced_lines(parameters, 1)));
    }
    return members;
  }

  /// They are properties, since tsc checks the parameters of methods loosely, and `new()` would not be a method.
  void write_externs() {
    std::vector<std::string> members;
    for (const Extern& declared : module_.externs) {
      std::string parameters = declared.is_action || declared.is_hook ? ", call: gfc.Call" : "";
      const std::vector<std::string> names = typescript_parameter_names(declared);
      for (std::size_t i = 0; i < names.size() && !declared.is_hook; ++i)
        parameters += formatted(", {}: {}", names[i], spelled(declared.parameters[i].type));
      std::string result = spelled(value_given_by(declared));
      if (declared.is_action) result = declared.gives_value ? formatted("gfc.ProgressTo<{}>", result) : "gfc.Progress";
      members.push_back(formatted("{}: (self: Monster{}) => {};", declared.name, parameters, result));
    }
    text_ += "/** The game implements these. */\n";
    write_interface("Externs", members);
  }

  const Module& module_;
  std::map<std::string, std::string> names_;
  std::string text_;
};

}  // namespace

std::string write_typescript_bindings(const Module& flat) {
  return formatted("/* Generated by gfc. Edit the source instead. */\nimport * as gfc from \"gfc-runtime\";\n\n{}{}",
                   TypeScriptTypes(flat).write(), write_typescript_tables(flat));
}

}  // namespace gfc::ir
