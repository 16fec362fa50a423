#include "ir/transitions.h"

#include <algorithm>
#include <span>

#include "ir/call_graph.h"
#include "support/text.h"

namespace gfc::ir {
namespace {

/// The states that a function or its callees name, how, and where.
using Changes = std::map<std::pair<std::uint32_t, Op>, std::vector<Span>>;

void add_change(std::vector<Span>& spans, Span span) {
  const auto is_same = [&](Span other) { return other.file == span.file && other.begin == span.begin; };
  if (std::ranges::none_of(spans, is_same)) spans.push_back(span);
}

std::vector<Changes> changes_by_function(const Module& module) {
  std::vector<Changes> changes(module.functions.size());
  for (const FunctionId id : CallGraph(module).callees_first) {
    for_each_instruction(module.functions[id], [&](const Instruction& instruction) {
      if (is_change_of_state(instruction.op))
        add_change(changes[id][{instruction.operands[0].bits, instruction.op}], instruction.span);
      if (instruction.op != Op::call || instruction.target == id) return;
      for (const auto& [change, spans] : changes[instruction.target]) {
        for (const Span span : spans) add_change(changes[id][change], span);
      }
    });
  }
  return changes;
}

}  // namespace

std::vector<std::vector<Transition>> transitions_of(const Module& module) {
  const std::vector<Changes> changes = changes_by_function(module);
  std::vector<std::vector<Transition>> all;
  const auto add = [&](std::optional<std::uint32_t> from, FunctionId function, const std::string& label) {
    for (const auto& [change, spans] : changes[function])
      all.back().push_back({from, change.first, label, change.second == Op::interrupt, spans});
  };
  const auto add_reactions = [&](std::optional<std::uint32_t> from, const auto& owner) {
    for (const FunctionId guard : owner.guards) add(from, guard, excerpt(module.functions[guard].span.text()));
    for (const auto& [event, handler] : owner.handlers) add(from, handler, "on " + module.events[event].name);
  };
  for (const Monster& monster : module.monsters) {
    all.emplace_back();
    add_reactions(std::nullopt, monster);
    for (std::uint32_t group = 0; group < monster.groups.size(); ++group) {
      const std::size_t first = all.back().size();
      add_reactions(std::nullopt, monster.groups[group]);
      for (Transition& each : std::span(all.back()).subspan(first)) each.group = group;
    }
    for (std::uint32_t state = 0; state < monster.states.size(); ++state) {
      add_reactions(state, monster.states[state]);
      add(state, monster.states[state].body, "");
    }
  }
  return all;
}

std::string heading_of(const Module& module, const State& state) {
  std::vector<std::string> names;
  names.reserve(state.arguments.size());
  for (const State::Argument& argument : state.arguments)
    names.push_back(module.fields[argument.current].name.substr(state.name.size() + 1));
  return names.empty() ? state.name : formatted("{}({})", state.name, joined(names, ", "));
}

}  // namespace gfc::ir
