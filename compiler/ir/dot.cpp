#include <algorithm>

#include "ir/printing.h"
#include "ir/transitions.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::ir {
namespace {

class DiagramWriter {
 public:
  DiagramWriter(const Module& module, const Monster& monster, const std::vector<Transition>& transitions)
      : module_(module), monster_(monster), transitions_(transitions) {}

  std::string write() const {
    std::string text = formatted("  subgraph {} {{\n    label={}\n{}", dot_string("cluster_" + monster_.name),
                                 dot_string(monster_.name), contents_of(std::nullopt, "    "));
    for (const Transition& each : transitions_) {
      text += formatted("    {} -> {}", each.from ? node(monster_.states[*each.from].name) : any_state_in(each.group),
                        node(monster_.states[each.to].name));
      text += each.label.empty()
                  ? "\n"
                  : formatted(" [label={}{}]\n", dot_string(each.label), each.interrupts ? ", style=dashed" : "");
    }
    return text + "  }\n";
  }

 private:
  /// Absent for the monster itself.
  using GroupIndex = std::optional<std::uint32_t>;

  std::string node(std::string_view name) const { return dot_string(formatted("{}.{}", monster_.name, name)); }
  std::string any_state_in(GroupIndex group) const { return node(group ? monster_.groups[*group].name + ".*" : "*"); }

  std::string contents_of(GroupIndex group, const std::string& indentation) const {
    std::string text;
    for (const State& state : monster_.states) {
      if (state.group != group) continue;
      text += formatted("{}{} [label={}{}{}]\n", indentation, node(state.name), dot_string(heading_of(module_, state)),
                        &state == &monster_.states[monster_.start] ? ", penwidth=2" : "",
                        state.is_final ? ", peripheries=2" : "");
    }
    if (std::ranges::any_of(transitions_, [&](const Transition& each) { return !each.from && each.group == group; })) {
      text += formatted("{}{} [label=\"any state{}\", shape=plaintext]\n", indentation, any_state_in(group),
                        group ? " here" : "");
    }
    for (std::uint32_t i = 0; i < monster_.groups.size(); ++i) {
      if (monster_.groups[i].parent != group) continue;
      const std::string& name = monster_.groups[i].name;
      text += formatted("{0}subgraph {1} {{\n{0}  label={2}\n{3}{0}}}\n", indentation,
                        dot_string(formatted("cluster_{}.{}", monster_.name, name)), dot_string(name),
                        contents_of(i, indentation + "  "));
    }
    return text;
  }

  const Module& module_;
  const Monster& monster_;
  const std::vector<Transition>& transitions_;
};

}  // namespace

std::string to_dot(const Module& module) {
  const std::vector<std::vector<Transition>> transitions = transitions_of(module);
  std::string text = "digraph {\n  node [shape=box, style=rounded]\n";
  for (std::size_t i = 0; i < transitions.size(); ++i)
    text += DiagramWriter(module, module.monsters[i], transitions[i]).write();
  return text + "}\n";
}

}  // namespace gfc::ir
