#include "ir/dot.h"

#include <set>

#include "base/format.h"
#include "base/text.h"
#include "ir/call_graph.h"

namespace gfc::ir {
namespace {

class DotWriter {
 public:
  explicit DotWriter(const Module& module) : module_(module), changes_(module.functions.size()) {
    for (const FunctionId id : CallGraph(module).callees_first) {
      for_each_instruction(module.functions[id], [&](const Instruction& instruction) {
        if (is_change_of_state(instruction.op)) changes_[id].emplace(instruction.operands[0].bits, instruction.op);
        if (instruction.op == Op::call)
          changes_[id].insert(changes_[instruction.target].begin(), changes_[instruction.target].end());
      });
    }
  }

  std::string write() {
    text_ = "digraph {\n  node [shape=box, style=rounded]\n";
    for (const Monster& monster : module_.monsters) write_monster(monster);
    return text_ + "}\n";
  }

 private:
  static std::string node(const Monster& monster, std::string_view name) {
    return dot_string(formatted("{}.{}", monster.name, name));
  }

  void write_monster(const Monster& monster) {
    text_ +=
        formatted("  subgraph {} {{\n    label={}\n", dot_string("cluster_" + monster.name), dot_string(monster.name));
    for (const State& state : monster.states) {
      text_ += formatted("    {} [label={}{}{}]\n", node(monster, state.name), dot_string(state.name),
                         &state == &monster.states[monster.start] ? ", penwidth=2" : "",
                         state.is_final ? ", peripheries=2" : "");
    }
    const std::size_t edges_start = text_.size();
    write_reactions(monster, "*", monster);
    if (text_.size() > edges_start)
      text_.insert(edges_start, formatted("    {} [label=\"any state\", shape=plaintext]\n", node(monster, "*")));
    for (const State& state : monster.states) {
      write_reactions(monster, state.name, state);
      write_edges(monster, state.name, state.body, "");
    }
    text_ += "  }\n";
  }

  void write_reactions(const Monster& monster, std::string_view from, const auto& owner) {
    for (const FunctionId guard : owner.guards)
      write_edges(monster, from, guard, excerpt(module_.functions[guard].span.text()));
    for (const auto& [event, handler] : owner.handlers)
      write_edges(monster, from, handler, "on " + module_.events[event].name);
  }

  void write_edges(const Monster& monster, std::string_view from, FunctionId function, const std::string& label) {
    for (const auto& [state, op] : changes_[function]) {
      text_ += formatted("    {} -> {}", node(monster, from), node(monster, monster.states[state].name));
      text_ += label.empty()
                   ? "\n"
                   : formatted(" [label={}{}]\n", dot_string(label), op == Op::interrupt ? ", style=dashed" : "");
    }
  }

  const Module& module_;
  /// By function, the states that it or its callees name, and how.
  std::vector<std::set<std::pair<std::uint32_t, Op>>> changes_;
  std::string text_;
};

}  // namespace

std::string to_dot(const Module& module) { return DotWriter(module).write(); }

}  // namespace gfc::ir
