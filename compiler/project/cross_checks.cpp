#include "project/cross_checks.h"

#include <algorithm>

#include "project/languages.h"
#include "project/levels.h"

namespace gfc {

Project::Analyser CrossChecker::observing(std::size_t unit, Project::Analyser analyser) {
  return [&kept = kept_[unit], analyser = std::move(analyser)](const Unit& sources, Context& context) {
    std::unique_ptr<Analysis> analysis = analyser(sources, context);
    if (context.diagnostics.error_count() == 0) kept.interface = analysis->interface();
    if (kept.interface == nullptr) return analysis;
    // Mistakes in the comments are reported by the unit's own check, and not a second time.
    ParseContext comments{.comments = context.comments};
    kept.directives = find_directives(comments);
    return analysis;
  };
}

void CrossChecker::report(Project& project, std::span<AnalysedUnit> units) const {
  std::map<std::pair<const Configuration*, const Language*>, std::vector<std::size_t>> games;
  for (std::size_t unit = 0; unit < units.size(); ++unit) {
    if (kept_[unit].interface == nullptr) continue;
    const Path& path = units[unit].paths.front();
    games[{&project.configuration_in(path.parent_path()), language_of(path)}].push_back(unit);
  }
  for (const auto& [game, members] : games) {
    std::vector<const Interface*> interfaces;
    interfaces.reserve(members.size());
    for (const std::size_t unit : members) interfaces.push_back(kept_[unit].interface.get());
    std::vector<Diagnostics> found(members.size());
    game.second->check_together(interfaces, found);
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (found[i].count() == 0) continue;
      AnalysedUnit& unit = units[members[i]];
      std::ranges::move(apply_levels(found[i], kept_[members[i]].directives, *game.first),
                        std::back_inserter(unit.diagnostics));
      sort_diagnostics(unit.diagnostics);
      if (has_errors(unit.diagnostics)) unit.analysis.reset();
    }
  }
}

}  // namespace gfc
