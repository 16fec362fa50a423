#include "ir/printing.h"
#include "ir/transitions.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::ir {
namespace {

std::string cluster_of(const Monster& monster, const std::vector<Transition>& transitions) {
  const auto node = [&](std::string_view name) { return dot_string(formatted("{}.{}", monster.name, name)); };
  std::string text =
      formatted("  subgraph {} {{\n    label={}\n", dot_string("cluster_" + monster.name), dot_string(monster.name));
  for (const State& state : monster.states) {
    text += formatted("    {} [label={}{}{}]\n", node(state.name), dot_string(state.name),
                      &state == &monster.states[monster.start] ? ", penwidth=2" : "",
                      state.is_final ? ", peripheries=2" : "");
  }
  if (!transitions.empty() && !transitions.front().from)
    text += formatted("    {} [label=\"any state\", shape=plaintext]\n", node("*"));
  for (const auto& [from, to, label, interrupts, span] : transitions) {
    text += formatted("    {} -> {}", node(from ? monster.states[*from].name : "*"), node(monster.states[to].name));
    text += label.empty() ? "\n" : formatted(" [label={}{}]\n", dot_string(label), interrupts ? ", style=dashed" : "");
  }
  return text + "  }\n";
}

}  // namespace

std::string to_dot(const Module& module) {
  const std::vector<std::vector<Transition>> transitions = transitions_of(module);
  std::string text = "digraph {\n  node [shape=box, style=rounded]\n";
  for (std::size_t i = 0; i < transitions.size(); ++i) text += cluster_of(module.monsters[i], transitions[i]);
  return text + "}\n";
}

}  // namespace gfc::ir
