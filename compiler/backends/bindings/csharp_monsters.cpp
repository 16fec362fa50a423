// A program's monsters in C#. A variable is reached by its kind's key and its position, which stand for its name.

#include <algorithm>
#include <ranges>

#include "backends/bindings/csharp_parts.h"
#include "ir/abi/keys.h"
#include "support/escaping.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::ir::csharp {
namespace {

/// What the struct of each kind forwards to the Monster inside it.
constexpr std::string_view forwarded_members =
    "    public World World => monster.World;\n"
    "    public Entity Entity => monster.Entity;\n"
    "    public uint Id => monster.Id;\n"
    "    public MonsterStatus Status => monster.Status;\n"
    "    public string KindName => monster.KindName;\n"
    "    public string StateName => monster.StateName;\n"
    "    public override int GetHashCode() => monster.GetHashCode();\n"
    "    public override string ToString() => monster.ToString();\n";
constexpr std::string_view monster_members = "Charge Entity Exists Id Is KindName Monster State StateName Status World";

/// On one line. C# also ends a line at U+0085, U+2028 and U+2029, so all but plain ASCII is written by its number.
std::string summary_of(std::string_view comment) {
  if (comment.empty()) return "";
  const std::string escaped = xml_escaped(well_formed(comment));
  std::string text;
  for (std::string_view rest = escaped; !rest.empty();) {
    const auto [value, size] = first_code_point(rest);
    if (value < ' ' || value > '~') {
      text += value < ' ' ? " " : formatted("&#{};", static_cast<std::uint32_t>(value));
    } else {
      text += rest.front();
    }
    rest.remove_prefix(size);
  }
  return formatted("    /// <summary>{}</summary>\n", text);
}

class MonsterWriter {
 public:
  MonsterWriter(const Module& flat, const TypeNames& names) : flat_(flat), names_(names) {}

  std::string write() {
    std::vector<Field> shared;
    shared.reserve(flat_.extern_variables.size());
    for (const FieldId id : flat_.extern_variables) shared.push_back(flat_.fields[id]);
    const std::string shared_properties = properties(shared, "Monster", "this", 0);
    add_view(0, slots_of(shared));
    for (const Monster& monster : flat_.monsters) add_monster(monster);
    return formatted(
        "{}public readonly partial struct Monster\n{{\n{}{}}}\n\npublic sealed partial class World\n{{\n{}}}\n\n"
        "sealed partial class SblProgram\n{{\n    static object[] BindView(uint key, SblKind kind) => key switch\n"
        "    {{\n{}        _ => null,\n    }};\n}}\n\n",
        structs_, shared_properties, tests_, joined(spawns_, "\n"), views_);
  }

 private:
  std::string properties(const std::vector<Field>& variables, std::string_view owner, std::string_view monster,
                         std::uint32_t key) const {
    Scope scope(formatted("{} {} {}", object_members, monster_members, owner));
    std::string text;
    for (std::size_t i = 0; i < variables.size(); ++i) {
      const std::string type = names_.of(variables[i].type);
      const std::string read = formatted("{}.SblRead<{}>({}u, {})", monster, type, key, i);
      text +=
          formatted("{}    public {} {} ", summary_of(variables[i].comment), type, scope.add_member(variables[i].name));
      text += i < flat_.extern_variables.size()
                  ? formatted("{{ get => {}; set => {}.SblWrite({}u, {}, value); }}\n", read, monster, key, i)
                  : formatted("=> {};\n", read);
    }
    return text;
  }

  std::vector<std::string> slots_of(const std::vector<Field>& variables) const {
    std::vector<std::string> slots;
    slots.reserve(variables.size());
    for (const Field& each : variables)
      slots.push_back(slot_for(flat_, names_, each.type, formatted("kind[\"{}\"]", each.name)));
    return slots;
  }

  void add_view(std::uint32_t key, const std::vector<std::string>& slots) {
    views_ += formatted("        {}u => new object[]\n        {{\n", key);
    for (const std::string& slot : slots) views_ += formatted("            {},\n", slot);
    views_ += "        },\n";
  }

  void add_monster(const Monster& monster) {
    const std::string& name = names_.of(monster);
    const std::vector<Field> variables = flat_.variables_of(monster);
    const std::uint32_t key = keys_of(flat_, monster).front();
    std::string conversions;
    for (const Monster& other : flat_.monsters) {
      if (std::ranges::count(monster.ancestors, other.name) == 0) continue;
      conversions +=
          formatted("    public static implicit operator {}({} heir) => new(heir.monster);\n", names_.of(other), name);
    }
    structs_ += formatted(
        "/// <summary>A monster of the kind `{0}`, or of an heir. Like a Monster, it is safe to keep.</summary>\n"
        "public readonly partial struct {1} : IEquatable<{1}>\n{{\n    readonly Monster monster;\n\n"
        "    internal {1}(Monster monster) => this.monster = monster;\n\n"
        "    public {2} State => monster.SblRead<{2}>({3}u, {4});\n{5}\n"
        "    public bool Exists => monster.Exists && monster.Is(out {1} _);\n{6}"
        "    public bool Equals({1} other) => monster == other.monster;\n"
        "    public override bool Equals(object other) => other is {1} same && Equals(same);\n"
        "    public static bool operator ==({1} left, {1} right) => left.Equals(right);\n"
        "    public static bool operator !=({1} left, {1} right) => !left.Equals(right);\n"
        "    public static implicit operator Entity({1} self) => self.monster.Entity;\n"
        "    public static implicit operator Monster({1} self) => self.monster;\n{7}}}\n\n",
        monster.name, name, names_.of(monster.state_type), key, variables.size(),
        properties(variables, name, "monster", key), forwarded_members, conversions);
    tests_ += formatted(
        "    public bool Is(out {} monster) {{ bool isOne = SblIs({}u); monster = new(isOne ? this : "
        "default); return isOne; }}\n",
        name, key);
    std::vector<std::string> slots = slots_of(variables);
    slots.push_back(slot_for(flat_, names_, monster.state_type, "kind.State"));
    add_view(key, slots);
    add_spawn(monster, variables, key);
  }

  /// It takes the parameters that must be given, and then the others, the extern vars and the `var`s.
  void add_spawn(const Monster& monster, const std::vector<Field>& variables, std::uint32_t key) {
    Scope scope("settings spawnAs");
    std::vector<std::string> parameters;
    std::string statements;
    const auto add_those = [&](Field::Role role, bool is_required) {
      for (std::size_t i = 0; i < variables.size(); ++i) {
        const Field& field = variables[i];
        const bool must_be_given = field.role == Field::Role::parameter && !field.default_value.is_constant();
        if (field.role != role || must_be_given != is_required) continue;
        const std::string name = scope.add_parameter(field.name);
        parameters.push_back(formatted("{}{} {}{}", names_.of(field.type),
                                       is_required || field.type == Type::text ? "" : "?", name,
                                       is_required ? "" : " = null"));
        statements += formatted("        settings.{}({}, {});\n", is_required ? "Give" : "GiveIfAny", i, name);
      }
    };
    add_those(Field::Role::parameter, true);
    add_those(Field::Role::parameter, false);
    add_those(Field::Role::variable, false);
    parameters.emplace_back("Entity spawnAs = default");
    spawns_.push_back(
        formatted("    public {0} Spawn{0}({1})\n    {{\n        SblSettings settings = BeginSpawn(\"{2}\", {3}u);\n{4}"
                  "        return new(FinishSpawn(settings, spawnAs));\n    }}\n",
                  names_.of(monster), joined(parameters, ", "), monster.name, key, statements));
  }

  const Module& flat_;
  const TypeNames& names_;
  std::string structs_, tests_, views_;
  std::vector<std::string> spawns_;
};

}  // namespace

std::string write_monsters(const Module& flat, const TypeNames& names) { return MonsterWriter(flat, names).write(); }

}  // namespace gfc::ir::csharp
