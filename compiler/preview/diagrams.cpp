#include "preview/diagrams.h"

#include "ir/transitions.h"

namespace gfc::preview {
namespace {

/// Each line once, in the order of the source.
Json places_of(const ir::Transition& transition, Page& page) {
  std::set<Json> places;
  for (const Span span : transition.spans) places.insert(page.place(span));
  return places;
}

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
                    {"places", places_of(transition, page)}});
  }
  return {{"name", monster.name},        {"place", page.place(monster.span)}, {"start", monster.start},
          {"states", std::move(states)}, {"groups", std::move(groups)},       {"transitions", std::move(ways)}};
}

}  // namespace

std::size_t Diagrams::version_of(const sbl::Compiled& program) {
  const auto [found, is_new] = versions_.try_emplace(&program, versions_.size());
  const std::size_t version = found->second;
  if (!is_new) return version;
  const std::vector<std::vector<ir::Transition>> transitions = ir::transitions_of(program.whole);
  for (std::size_t i = 0; i < program.monsters().size(); ++i) {
    const ir::Monster& monster = program.monsters()[i];
    indices_[{version, monster.name}] = diagrams_.size();
    diagrams_.emplace_back(diagram_of(monster, transitions[i], program.whole, page_))["version"] = version;
  }
  return version;
}

std::size_t Diagrams::index_of(const sbl::Compiled& program, std::string_view monster) {
  return indices_.at({version_of(program), monster});
}

}  // namespace gfc::preview
