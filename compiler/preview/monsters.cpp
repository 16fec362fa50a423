#include <ranges>

#include "ir/transitions.h"
#include "languages/sbl/language.h"
#include "preview/previews.h"
#include "preview/replay.h"

namespace gfc::preview {
namespace {

constexpr std::uint32_t default_ticks = 500;
constexpr std::size_t most_replays = 8;

Json diagram_of(const ir::Monster& monster, const std::vector<ir::Transition>& transitions, const ir::Module& module,
                Page& page) {
  Json states = Json::array(), ways = Json::array();
  for (const ir::State& state : monster.states) {
    states.push_back(
        {{"name", state.name}, {"isFinal", state.is_final}, {"place", page.place(module.functions[state.body].span)}});
  }
  for (const ir::Transition& transition : transitions) {
    ways.push_back({{"from", or_null(transition.from)},
                    {"to", transition.to},
                    {"label", transition.label},
                    {"interrupts", transition.interrupts},
                    {"place", page.place(transition.span)}});
  }
  return {{"name", monster.name},
          {"place", page.place(monster.span)},
          {"start", monster.start},
          {"states", std::move(states)},
          {"transitions", std::move(ways)}};
}

/// What was asked for. Failing that, the map of the file's stem, and then each of the file's own monsters alone.
std::vector<engine::CastRequest> runs_for(const Request& request, const sbl::Compiled& compiled, Files& files) {
  if (const engine::CastRequest asked = engine::cast_in(request.arguments); asked.monster || asked.count || asked.map)
    return {asked};
  std::vector<engine::CastRequest> runs;
  if (const auto map = files.sibling(request.file, ".map"); map && compiled.uses_arena()) runs.push_back({.map = map});
  for (const ir::Monster& monster : compiled.monsters() | std::views::reverse) {
    if (monster.span.file->path() == request.file && runs.size() < most_replays) runs.push_back({monster.name});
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
  for (const engine::CastRequest& run : runs_for(request, compiled, project.files())) {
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
