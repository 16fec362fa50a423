#include "languages/scene/stages/stage_lines.h"

#include <algorithm>

#include "support/format.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

constexpr std::size_t most_timeblocks_named = 24;

}  // namespace

StageLines::StageLines(const std::vector<const Scene*>& scenes, const Timeblocks& timeblocks) : formulas(timeblocks) {
  static const runtime::sheep::Condition none;
  for (const Scene* scene : scenes) {
    for (const Section& section : scene->sections) {
      const Guard& guard =
          guards_.emplace_back(formulas.guard_of(section.is_in_doubt ? none : section.condition, scene->timeblock));
      headers.push_back({scene, &section, nullptr, &guard});
      for (const Entry& entry : section.entries) add({scene, &section, &entry, &guard});
    }
  }
}

void StageLines::add(Line line) {
  if (!line.entry->timeblocks.empty()) {
    Guard& confined = guards_.emplace_back(*line.guard);
    for (std::size_t i = 0; i < confined.formulas.size(); ++i) {
      if (std::ranges::count(line.entry->timeblocks, formulas.timeblocks().all()[i]) == 0) confined.formulas[i] = never;
    }
    line.guard = &confined;
  }
  for (const Field& field : line.entry->fields) {
    if (!field.span || field.is_misread) continue;
    if (field.schema->declares)
      declarations[{*field.schema->declares, lower_case(field.text())}].push_back({line, &field});
    if (!field.schema->refers_to.empty()) references.push_back({line, &field});
    if (field.schema->name == "ego") egos.push_back({line, &field});
  }
}

std::string StageLines::describe(const Occasion& occasion) const {
  const std::vector<std::string>& all = formulas.timeblocks().all();
  std::vector<std::string> names, calls = occasion.example;
  for (const std::size_t timeblock : occasion.timeblocks) names.push_back(excerpt(all[timeblock]));
  const bool is_always = names.size() == all.size() && all.size() > 1;
  std::string text = is_always ? "in every timeblock" : "in " + listed_at_most(names, most_timeblocks_named);
  if (calls.size() > most_results_named) {
    calls.resize(most_results_named);
    calls.emplace_back("so on");
  }
  if (!calls.empty()) text += ", for example when " + listed(calls, "and");
  return text;
}

}  // namespace gfc::scene
