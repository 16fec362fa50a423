// Declares a monster's groups. An heir adds to a group by writing one of the same name. A state or a group that it
// writes outside any group stays where its parent has it.

#include "languages/sbl/check/declarations.h"
#include "support/limits.h"

namespace gfc::sbl {
namespace {

void put_inside(Checker& checker, std::vector<ir::Group>& groups, std::uint32_t inner, std::uint32_t outer, Span name) {
  std::size_t depth = 0;
  std::optional<std::uint32_t> around = outer;
  for (; around && around != inner; around = groups[*around].parent) ++depth;
  if (around) {
    checker.diagnostics.report(codes::sbl::recursion, name, "this would put the group `{}` inside itself", name.text());
  } else if (depth >= limits::nesting) {
    checker.diagnostics.report(codes::nested_too_deep, name, "this group is nested deeper than the limit of {} levels",
                               limits::nesting);
  } else {
    groups[inner].parent = outer;
  }
}

}  // namespace

void declare_groups(Checker& checker, Monster& monster) {
  ir::Monster& lowered = checker.program.tables.monsters[monster.index];
  for (const Monster* author : monster.lineage()) {
    std::map<std::string_view, Span> of_author;
    std::vector<std::uint32_t> indices;
    for (const syntax::Group& written : author->written->groups) {
      const std::string_view name = written.name.text();
      if (const auto [first, is_new] = of_author.emplace(name, written.name); !is_new)
        checker.report_duplicate(written.name, first->second);
      if (const auto state = monster.state_type.members.find(name); state != monster.state_type.members.end())
        checker.report_duplicate(written.name, monster.state_type.member_names[state->second]);
      const auto [entry, is_new] = monster.group_indices.emplace(name, monster.groups.size());
      if (is_new) {
        monster.groups.push_back({{}, written.name});
        lowered.groups.push_back({std::string(name)});
      } else if (author == &monster) {
        checker.program.references.push_back({Reference::Kind::tie, written.name, monster.groups[entry->second].name});
      }
      indices.push_back(entry->second);
      if (written.group) put_inside(checker, lowered.groups, entry->second, indices[*written.group], written.name);
    }
    for (const syntax::State& state : author->written->states) {
      if (state.group) lowered.states[monster.state_type.members.at(state.name.text())].group = indices[*state.group];
    }
  }
}

}  // namespace gfc::sbl
