// A program's events in C#.

#include "backends/bindings/csharp_parts.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::ir::csharp {

std::string write_events(const Module& flat, const TypeNames& names) {
  Scope events("");
  std::vector<std::string> posts, tests;
  std::string bindings;
  for (const Event& event : flat.events) {
    const std::string name = events.add_member(event.name);
    Scope scope("receiver settings isThisEvent");
    std::vector<std::string> parameters{"Entity receiver"}, results, slots;
    std::string gives, reads;
    for (const Field& field : event.parameters) {
      const std::string type = names.of(field.type), parameter = scope.add_parameter(field.name);
      parameters.push_back(formatted("{} {}", type, parameter));
      results.push_back("out " + parameters.back());
      gives += formatted("        settings.Give({}, {});\n", slots.size(), parameter);
      reads += formatted("        {} = isThisEvent ? SblArgument<{}>({}) : default;\n", parameter, type, slots.size());
      slots.push_back(slot_for(flat, names, field.type, formatted("record[\"{}\"]", field.name)));
    }
    bindings += formatted("        \"{}\" => new object[] {{ {} }},\n", event.name, joined(slots, ", "));
    tests.push_back(
        formatted("    public bool Is{}({})\n    {{\n        bool isThisEvent = EventName == \"{}\";\n{}"
                  "        return isThisEvent;\n    }}\n",
                  name, joined(results, ", "), event.name, reads));
    if (event.is_internal) continue;
    posts.push_back(
        formatted("    public void Post{}({})\n    {{\n        SblSettings settings = BeginPost(\"{}\");\n"
                  "{}        FinishPost(settings, receiver);\n    }}\n",
                  name, joined(parameters, ", "), event.name, gives));
  }
  return formatted(
      "public sealed partial class World\n{{\n{}}}\n\npublic readonly ref partial struct Report\n{{\n{}}}\n\n"
      "sealed partial class SblProgram\n{{\n    static object[] BindEvent(SblPart record) => record.Path switch\n"
      "    {{\n{}        _ => null,\n    }};\n}}\n\n",
      joined(posts, "\n"), joined(tests, "\n"), bindings);
}

}  // namespace gfc::ir::csharp
