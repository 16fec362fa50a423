#include "languages/sbl/check/lineage.h"

#include <map>

#include "languages/sbl/check/declarations.h"
#include "languages/sbl/codes.h"
#include "support/limits.h"

namespace gfc::sbl {
namespace {

/// Gives null, after an error, where a monster cannot have the parent that it names.
MemberScope* find_parent(Program& program, MemberScope& monster) {
  const syntax::Word& name = *monster.written->parent;
  MemberScope* parent = program.find_monster(name, {monster.file});
  const MemberScope* ancestor = parent;
  for (std::size_t depth = 0; ancestor != nullptr && ancestor != &monster && depth < limits::nesting; ++depth)
    ancestor = ancestor->parent;
  if (ancestor != &monster) return parent;
  program.diagnostics.report(codes::sbl::recursion, name.span, "this would make `{}` its own ancestor",
                             monster.written->name.text);
  return nullptr;
}

/// Cuts off a line of ancestors that is too long, which any cycle that is left is too.
void add_after_ancestors(Program& program, MemberScope& monster, std::vector<MemberScope*>& ordered,
                         std::vector<std::size_t>& generations) {
  std::vector<MemberScope*> line;
  for (MemberScope* each = &monster; each != nullptr && generations[each->monster] == 0; each = each->parent) {
    generations[each->monster] = limits::nesting;
    line.push_back(each);
  }
  for (; !line.empty(); line.pop_back()) {
    MemberScope& each = *line.back();
    if (each.parent != nullptr && generations[each.parent->monster] == limits::nesting) {
      program.diagnostics.report(codes::nested_too_deep, each.written->parent->span,
                                 "this line of ancestors is longer than the limit of {} levels", limits::nesting);
      each.parent = nullptr;
    }
    generations[each.monster] = each.parent != nullptr ? generations[each.parent->monster] + 1 : 1;
    each.lacks_parent = each.parent != nullptr ? each.parent->lacks_parent : each.written->parent.has_value();
    if (each.parent != nullptr) each.parent->has_heirs = true;
    ordered.push_back(&each);
  }
}

const syntax::State* own_start(Program& program, const syntax::Monster& monster) {
  const syntax::State* start = nullptr;
  for (const syntax::State& state : monster.states) {
    if (!state.is_start) continue;
    if (start == nullptr) {
      start = &state;
      continue;
    }
    program.diagnostics
        .report(codes::sbl::start_state, state.name.span, "`{}` already has a start state", monster.name.text)
        .relate(start->name.span, "it starts in this one");
  }
  if (start != nullptr || monster.is_damaged || monster.parent) return start;
  Diagnostic& diagnostic = program.diagnostics.report(codes::sbl::start_state, monster.name.span,
                                                      "`{}` needs a `start state`", monster.name.text);
  if (!monster.states.empty()) {
    diagnostic.guess(formatted("start in `{}`", monster.states.front().name.text),
                     monster.states.front().span.at_start(), "start ");
  }
  return nullptr;
}

void declare_states(Program& program, MemberScope& scope) {
  ir::Monster& monster = program.module.monsters[scope.monster];
  std::vector<syntax::Word> names;
  std::map<std::string_view, std::size_t> indices;
  for (const MemberScope* layer : scope.lineage()) {
    std::map<std::string_view, Span> of_layer;
    for (const syntax::State& state : layer->written->states) {
      if (const auto [first, is_new] = of_layer.emplace(state.name.text, state.name.span); !is_new) {
        program.report_duplicate(state.name, first->second);
        continue;
      }
      const auto [entry, is_new] = indices.emplace(state.name.text, names.size());
      if (is_new) {
        names.push_back(state.name);
        monster.states.push_back({std::string(state.name.text)});
      }
      names[entry->second] = state.name;
      monster.states[entry->second].is_final = state.is_final;
    }
  }
  define_members(program, scope.states, names, monster.name + ".state");
  monster.state_type = scope.states.type;
  program.state_types[monster.state_type] = &scope;
  if (scope.parent != nullptr) monster.start = program.module.monsters[scope.parent->monster].start;
  if (const syntax::State* start = own_start(program, *scope.written))
    monster.start = scope.states.members.at(start->name.text);
}

}  // namespace

std::vector<MemberScope*> declare_monsters(Program& program) {
  for (FileScope& file : program.files) {
    for (const syntax::Monster& written : file.source->syntax.monsters) {
      MemberScope& scope = program.monsters.emplace_back();
      scope.monster = program.module.monsters.size();
      scope.file = &file;
      scope.written = &written;
      scope.states.monster = &scope;
      declare_type(program, file, written.name, scope.states);
      program.module.monsters.push_back({std::string(written.name.text), written.name.span});
    }
  }
  for (MemberScope& monster : program.monsters) {
    if (monster.written->parent) monster.parent = find_parent(program, monster);
  }
  std::vector<MemberScope*> ordered;
  std::vector<std::size_t> generations(program.monsters.size());
  for (MemberScope& monster : program.monsters) add_after_ancestors(program, monster, ordered, generations);
  for (MemberScope* monster : ordered) declare_states(program, *monster);
  return ordered;
}

}  // namespace gfc::sbl
