#include <algorithm>
#include <map>

#include <gfc/detail/interface.h>

namespace gfc::runtime::bytecode {
namespace {

constexpr std::string_view event_prefix = "event ", variable_prefix = "var ", enum_prefix = "enum ";
/// By sbl_kind. An enum has a name of its own.
constexpr std::array<std::string_view, SBL_VEC3 + 1> built_in_names{"nothing", "bool", "int", "float", "vec",
                                                                    "entity",  "text", "",    "",      "vec3"};

class InterfaceWriter {
 public:
  explicit InterfaceWriter(const File& file) : file_(file) {}

  std::vector<Crossing> write() {
    for (std::uint32_t i = 0; i < file_.externs.size(); ++i) {
      const Extern& declared = file_.externs[i];
      text_ = declared.form == Extern::Form::function ? "fn("
              : declared.form == Extern::Form::hook   ? "hook("
                                                      : "action(";
      for (const std::uint32_t type : declared.parameters) add_parameter(type);
      text_ += declared.form == Extern::Form::action_with_value ? ") -> a value of " : ") -> ";
      add_type(declared.result);
      finish(Crossing::Kind::function, i, "", declared.name);
    }
    for (std::uint32_t i = 0; i < file_.events.size(); ++i) {
      if (!file_.events[i].is_extern) continue;
      text_ = "(";
      for (const Variable& parameter : file_.events[i].parameters) add_parameter(parameter.type);
      text_ += ')';
      finish(Crossing::Kind::event, i, event_prefix, file_.events[i].name);
    }
    for (std::uint32_t i = 0; i < file_.extern_variables.size(); ++i) {
      const Variable& variable = file_.extern_variables[i];
      add_type(variable.type);
      text_.append(" at byte ").append(std::to_string(variable.offset));
      finish(Crossing::Kind::variable, i, variable_prefix, variable.name);
    }
    for (const auto& [type, user] : enums_) {
      for (const std::string& member : file_.types[type].names) text_.append(text_.empty() ? "" : " ").append(member);
      finish(Crossing::Kind::enumeration, type, enum_prefix, file_.types[type].name);
      crossings_.back().user = user;
    }
    return std::move(crossings_);
  }

 private:
  void add_parameter(std::uint32_t type) {
    if (!text_.ends_with('(')) text_ += ", ";
    add_type(type);
  }

  /// As the game sees it: a struct by its fields, and a monster as an entity.
  void add_type(std::uint32_t index) {
    if (index == absent) return void(text_ += built_in_names.front());
    const ValueType& type = file_.types[index];
    if (type.kind == SBL_ARRAY || type.kind == SBL_LIST) {
      text_ += '[';
      add_type(type.element);
      text_.append(type.kind == SBL_LIST ? "; .." : "; ").append(std::to_string(type.length)).append("]");
    } else if (type.kind == SBL_STRUCT) {
      text_.append(type.name).append(" {");
      for (const Variable& member : type.members) {
        text_.append(&member == type.members.data() ? " " : ", ").append(member.name).append(": ");
        add_type(member.type);
      }
      text_ += " }";
    } else if (type.kind == SBL_ENUM) {
      enums_.emplace(index, static_cast<std::uint32_t>(crossings_.size()));
      text_.append(std::ranges::count(built_in_names, type.name) != 0 ? enum_prefix : "").append(type.name);
    } else {
      text_ += built_in_names[type.kind];
    }
  }

  void finish(Crossing::Kind kind, std::uint32_t index, std::string_view prefix, const std::string& name) {
    crossings_.push_back({kind, index, std::string(prefix).append(name), std::move(text_)});
    text_.clear();
  }

  const File& file_;
  std::vector<Crossing> crossings_;
  std::string text_;
  /// By type, its first user.
  std::map<std::uint32_t, std::uint32_t> enums_;
};

/// Removes the first of an enum's members, and gives it.
std::string_view take_member(std::string_view& members) {
  const std::string_view first = members.substr(0, members.find(' '));
  members.remove_prefix(std::min(first.size() + 1, members.size()));
  return first;
}

std::string concatenated(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) text += part;
  return text;
}

}  // namespace

std::vector<Crossing> interface_of(const File& file) { return InterfaceWriter(file).write(); }

bool is_required(std::string_view name) { return name.starts_with(variable_prefix); }

std::string objection_to(std::string_view name, std::string_view known, std::string_view wanted,
                         std::string_view remedy) {
  const std::string_view bare = name.substr(name.find(' ') + 1);
  if (name.starts_with(enum_prefix)) {
    for (std::uint32_t number = 0; !known.empty(); ++number) {
      if (const std::string_view member = take_member(known); member != take_member(wanted)) {
        return concatenated({"the running game knows `", member, "` of `", bare, "` as number ", std::to_string(number),
                             "; add new members at the end, or ", remedy});
      }
    }
    return "";
  }
  if (known == wanted) return "";
  const char* noun = name.starts_with(event_prefix) ? "the event `" : is_required(name) ? "the extern var `" : "`";
  return concatenated({"the running game has ", noun, bare, "` as `", known, "`; to change that, ", remedy});
}

std::vector<Passing> passings_of(const File& file, const Extern& declared) {
  using enum Passing::Way;
  std::vector<Passing> passings;
  if (declared.form != Extern::Form::function) passings.push_back({record, sizeof(sbl_call)});
  for (const std::uint32_t index : declared.parameters) {
    const ValueType& type = file.types[index];
    const Passing::Way way = type.is_aggregate()     ? (type.has_range ? checked_copy : pointer)
                             : type.kind == SBL_BOOL ? boolean
                             : type.kind == SBL_TEXT ? text
                             : type.kind == SBL_ENUM ? member
                                                     : word;
    passings.push_back({way, type.size, index});
  }
  const bool is_action = declared.form == Extern::Form::action || declared.form == Extern::Form::action_with_value;
  if (declared.result != absent && declared.form != Extern::Form::action) {
    const ValueType& type = file.types[declared.result];
    const Passing::Way way = is_action || type.is_aggregate() ? output
                             : type.kind == SBL_BOOL          ? bool_result
                                                              : word_result;
    passings.push_back({way, type.size, declared.result});
  }
  if (is_action) passings.push_back({word_result, sizeof(std::int32_t)});
  return passings;
}

}  // namespace gfc::runtime::bytecode
