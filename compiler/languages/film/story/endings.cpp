#include "languages/film/story/endings.h"

#include <algorithm>

namespace gfc::film::story {

EndingMarks ending_marks_of(const Film& film) {
  const std::vector<Component>& all = film.components;
  EndingMarks marks{{}, std::vector<bool>(all.size())};
  std::vector<ComponentId> pending;
  for (ComponentId id = 0; id < all.size(); ++id) {
    marks.is_marked.push_back(all[id].data.ending.has_value());
    if (all[id].links.empty()) pending.push_back(id);
  }
  for (std::vector<bool> is_seen(all.size()); !pending.empty();) {
    const ComponentId id = pending.back();
    pending.pop_back();
    for (const ComponentId source : all[id].backlinks) {
      marks.may_be_last[source] = info(all[source].kind).is_film();
      if (!is_seen[source] && !marks.may_be_last[source]) pending.push_back(source);
      is_seen[source] = true;
    }
  }
  return marks;
}

std::vector<Goal> ending_goals(const EndingMarks& marks) {
  const bool has_marked = std::ranges::count(marks.is_marked, true) != 0;
  std::vector<Goal> goals;
  for (RecordId id = 0; id < marks.is_marked.size(); ++id) {
    if (has_marked ? marks.is_marked[id] : marks.may_be_last[id])
      goals.push_back({has_marked ? Goal::Type::shown : Goal::Type::shown_last, id});
  }
  return goals;
}

std::vector<Goal> endings_in(const EndingMarks& marks, const Conclusions& conclusions) {
  std::vector<Goal> goals = ending_goals(marks);
  const auto is_impossible = [&](Goal::Type type, RecordId id) { return conclusions.impossible.contains({type, id}); };
  std::erase_if(goals, [&](const Goal& goal) {
    return is_impossible(Goal::Type::shown_last, goal.record) && !is_impossible(Goal::Type::reached, goal.record) &&
           !is_impossible(Goal::Type::shown, goal.record) && !conclusions.skipped_endings.contains(goal.record);
  });
  return goals;
}

}  // namespace gfc::film::story
