#include <ranges>

#include "ir/transitions.h"
#include "languages/sbl/language.h"
#include "languages/sbl/verify/map_checks.h"
#include "preview/previews.h"
#include "preview/replay.h"

namespace gfc::preview {
namespace {

constexpr std::uint32_t default_ticks = 500;
constexpr std::size_t most_replays = 8;

Json diagram_of(const ir::Monster& monster, const std::vector<ir::Transition>& transitions, const ir::Module& module,
                Page& page) {
  Json states = Json::array(), groups = Json::array(), ways = Json::array();
  for (const ir::Group& group : monster.groups)
    groups.push_back({{"name", group.name}, {"parent", or_null(group.parent)}});
  for (const ir::State& state : monster.states) {
    states.push_back({{"name", state.name},
                      {"heading", ir::heading_of(module, state)},
                      {"group", or_null(state.group)},
                      {"isFinal", state.is_final},
                      {"place", page.place(module.functions[state.body].span)}});
  }
  for (const ir::Transition& transition : transitions) {
    ways.push_back({{"from", or_null(transition.from)},
                    {"group", or_null(transition.group)},
                    {"to", transition.to},
                    {"label", transition.label},
                    {"interrupts", transition.interrupts},
                    {"place", page.place(transition.span)}});
  }
  return {{"name", monster.name},        {"place", page.place(monster.span)}, {"start", monster.start},
          {"states", std::move(states)}, {"groups", std::move(groups)},       {"transitions", std::move(ways)}};
}

/// What was asked for. Failing that, the map of the file's stem, and then each of the file's own monsters alone,
/// if it has a default for every parameter.
std::vector<engine::CastRequest> runs_for(const Request& request, const sbl::Compiled& compiled, Files& files,
                                          Page& page) {
  if (const engine::CastRequest asked = engine::cast_in(request.arguments);
      asked.monster || asked.count || asked.map || asked.parameters)
    return {asked};
  std::vector<engine::CastRequest> runs;
  if (const auto map = files.sibling(request.file, ".map"); map && compiled.uses_arena()) runs.push_back({.map = map});
  std::vector<std::string> unready;
  for (const ir::Monster& monster : compiled.monsters() | std::views::reverse) {
    if (monster.span.file->path() != request.file || runs.size() == most_replays) continue;
    if (sbl::missing_parameters(compiled.whole, monster, nullptr).empty()) {
      runs.push_back({monster.name});
    } else {
      unready.insert(unready.begin(), formatted("`{}`", monster.name));
    }
  }
  if (!unready.empty() && (runs.empty() || !runs.front().map)) {
    page.note(
        formatted("There is no replay of {}, because a parameter has no default. A map or `--params` can give it one.",
                  listed_at_most(unready, 4)));
  }
  return runs;
}

}  // namespace

void show_monsters(const Request& request, Project& project, Page& page) {
  const AnalysedUnit unit = project.analyse(request.file);
  const Analysis* analysis = page.admit(unit);
  if (analysis == nullptr) return;
  const sbl::Compiled& compiled = sbl::compiled_of(*analysis);

  Json replays = Json::array();
  for (const engine::CastRequest& run : runs_for(request, compiled, project.files(), page)) {
    Diagnostics diagnostics;
    engine::Cast cast = engine::choose_cast(compiled, run, project.files(), diagnostics);
    if (diagnostics.count() != 0) {
      page.report(diagnostics.take());
      continue;
    }
    const std::string name = run.map ? run.map->filename().string() : compiled.monsters()[cast.monsters.front()].name;
    Json replay = record_replay(compiled, std::move(cast),
                                request.arguments.integer(engine::ticks_option).value_or(default_ticks),
                                engine::seed_in(request.arguments), page);
    if (replay.is_null()) continue;
    replay["name"] = name;
    replays.push_back(std::move(replay));
  }
  if (compiled.monsters().empty()) return page.note("This file has no monster to show.");

  const std::vector<std::vector<ir::Transition>> transitions = ir::transitions_of(compiled.whole);
  Json monsters = Json::array();
  for (const ir::Monster& monster : compiled.monsters())
    monsters.push_back(diagram_of(monster, transitions[monsters.size()], compiled.whole, page));
  page.show(
      {{"tickRate", compiled.program().tick_rate}, {"monsters", std::move(monsters)}, {"replays", std::move(replays)}});
}

}  // namespace gfc::preview
