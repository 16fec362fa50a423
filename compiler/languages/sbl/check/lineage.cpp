// Declares monsters: it finds their parents, and numbers their states.

#include "languages/sbl/check/declarations.h"
#include "support/limits.h"

namespace gfc::sbl {
namespace {

/// Gives null, after an error, where a monster cannot have the parent that it names.
const Monster* find_parent(Checker& checker, const Monster& monster) {
  const Span name = *monster.written->parent;
  const Monster* parent = checker.find_monster(name, {monster.file});
  const Monster* ancestor = parent;
  for (std::size_t depth = 0; ancestor != nullptr && ancestor != &monster && depth < limits::nesting; ++depth)
    ancestor = ancestor->parent;
  if (ancestor != &monster) return parent;
  checker.diagnostics.report(codes::sbl::recursion, name, "this would make `{}` its own ancestor",
                             monster.written->name.text());
  return nullptr;
}

/// Cuts off a line of ancestors that is too long, which any cycle that is left is too.
void add_after_ancestors(Checker& checker, const Monster& monster, std::vector<std::size_t>& generations) {
  std::vector<const Monster*> line;
  for (const Monster* each = &monster; each != nullptr && generations[each->index] == 0; each = each->parent) {
    generations[each->index] = limits::nesting;
    line.push_back(each);
  }
  for (; !line.empty(); line.pop_back()) {
    Monster& each = checker.edit(*line.back());
    if (each.parent != nullptr && generations[each.parent->index] == limits::nesting) {
      checker.diagnostics.report(codes::nested_too_deep, *each.written->parent,
                                 "this line of ancestors is longer than the limit of {} levels", limits::nesting);
      each.parent = nullptr;
    }
    generations[each.index] = each.parent != nullptr ? generations[each.parent->index] + 1 : 1;
    each.lacks_parent = each.parent != nullptr ? each.parent->lacks_parent : each.written->parent.has_value();
    if (each.parent != nullptr) checker.edit(*each.parent).heirs.push_back(&each);
    checker.program.parents_first.push_back(&each);
  }
}

const syntax::State* own_start(Checker& checker, const syntax::Monster& monster) {
  const syntax::State* start = nullptr;
  for (const syntax::State& state : monster.states) {
    if (!state.is_start) continue;
    if (start == nullptr) {
      start = &state;
      continue;
    }
    checker.diagnostics
        .report(codes::sbl::start_state, state.name, "`{}` already has a start state", monster.name.text())
        .relate(start->name, "it starts in this one");
  }
  if (start != nullptr || monster.is_damaged || monster.parent) return start;
  Diagnostic& diagnostic = checker.diagnostics.report(codes::sbl::start_state, monster.name,
                                                      "`{}` needs a `start state`", monster.name.text());
  if (!monster.states.empty()) {
    diagnostic.guess(formatted("start in `{}`", monster.states.front().name.text()),
                     monster.states.front().start.at_start(), "start ");
  }
  return nullptr;
}

void declare_states(Checker& checker, Monster& scope) {
  Program& program = checker.program;
  ir::Monster& monster = program.tables.monsters[scope.index];
  std::vector<Span> names;
  std::map<std::string_view, std::size_t> indices;
  for (const Monster* author : scope.lineage()) {
    if (author != &scope) monster.ancestors.emplace_back(author->written->name.text());
    std::map<std::string_view, Span> of_author;
    for (const syntax::State& state : author->written->states) {
      if (const auto [first, is_new] = of_author.emplace(state.name.text(), state.name); !is_new) {
        checker.report_duplicate(state.name, first->second);
        continue;
      }
      const auto [entry, is_new] = indices.emplace(state.name.text(), names.size());
      if (is_new) {
        names.push_back(state.name);
        monster.states.push_back({std::string(state.name.text())});
      }
      names[entry->second] = state.name;
      monster.states[entry->second].is_final = state.is_final;
    }
  }
  define_members(checker, scope.state_type, names, monster.name + ".state");
  monster.state_type = scope.state_type.type;
  program.state_types[monster.state_type] = &scope;
  if (scope.parent != nullptr) monster.start = program.tables.monsters[scope.parent->index].start;
  if (const syntax::State* start = own_start(checker, *scope.written))
    monster.start = scope.state_type.members.at(start->name.text());
}

}  // namespace

void declare_monsters(Checker& checker) {
  Program& program = checker.program;
  for (FileScope& file : program.files) {
    for (const syntax::Monster& written : file.source->syntax.monsters) {
      Monster& scope = program.monsters.emplace_back();
      scope.index = program.tables.monsters.size();
      scope.file = &file;
      scope.written = &written;
      scope.state_type.monster = &scope;
      declare_type(checker, file, written.name, scope.state_type);
      program.tables.monsters.push_back({std::string(written.name.text()), written.name});
    }
  }
  for (Monster& monster : program.monsters) {
    if (monster.written->parent) monster.parent = find_parent(checker, monster);
  }
  std::vector<std::size_t> generations(program.monsters.size());
  for (const Monster& monster : program.monsters) add_after_ancestors(checker, monster, generations);
  for (const Monster* monster : program.parents_first) {
    declare_states(checker, checker.edit(*monster));
    declare_groups(checker, checker.edit(*monster));
  }
}

}  // namespace gfc::sbl
