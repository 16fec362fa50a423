#include "project/event_checks.h"

#include <algorithm>

#include "project/languages.h"
#include "project/levels.h"
#include "sbl/codes.h"
#include "sbl/language.h"

namespace gfc {
namespace {

struct Receiver {
  const Path* file;
  const sbl::EventUse* event;
};

/// Reports the first of the receivers that the event cannot reach.
void check_send(const sbl::EventUse& event, const std::vector<Receiver>& receivers, Diagnostics& diagnostics) {
  if (!event.send) return;
  for (const Receiver& receiver : receivers) {
    const std::string mismatch = mismatch_between(event, *receiver.event);
    if (mismatch.empty()) continue;
    diagnostics
        .report(codes::sbl::event_mismatch, *event.send, "`{}` may not reach the monsters of `{}`, where {}",
                event.signature, display_path(*receiver.file), mismatch)
        .relate(event.declaration, "the sender's declaration")
        .relate(receiver.event->declaration, "the receiver's declaration");
    return;
  }
}

}  // namespace

Project::Analyser EventChecker::observing(std::size_t unit, Project::Analyser analyser) {
  return [&file = files_[unit], analyser = std::move(analyser)](const Unit& sources, Context& context) {
    std::unique_ptr<Analysis> analysis = analyser(sources, context);
    if (language_of(sources.front()->path()) != &sbl::language() || context.diagnostics.error_count() != 0)
      return analysis;
    file.events = sbl::event_uses(sbl::checked_of(*analysis), *sources.front());
    if (file.events.empty()) return analysis;
    // Mistakes in the comments are reported by the unit's own check, and not a second time.
    ParseContext comments{.comments = context.comments};
    file.directives = find_directives(comments);
    return analysis;
  };
}

void EventChecker::report(Project& project, std::span<AnalysedUnit> units) const {
  const auto game_of = [&](std::size_t unit) {
    return &project.configuration_in(units[unit].paths.front().parent_path());
  };
  // By game and event, one receiver for each different declaration.
  std::map<std::pair<const Configuration*, std::string_view>, std::vector<Receiver>> receivers;
  for (std::size_t unit = 0; unit < units.size(); ++unit) {
    for (const sbl::EventUse& event : files_[unit].events) {
      std::vector<Receiver>& known = receivers[{game_of(unit), event.name}];
      if (std::ranges::none_of(known, [&](const Receiver& each) { return each.event->parameters == event.parameters; }))
        known.push_back({&units[unit].paths.front(), &event});
    }
  }
  for (std::size_t unit = 0; unit < units.size(); ++unit) {
    Diagnostics found;
    for (const sbl::EventUse& event : files_[unit].events)
      check_send(event, receivers.at({game_of(unit), event.name}), found);
    if (found.count() == 0) continue;
    std::vector<Diagnostic>& diagnostics = units[unit].diagnostics;
    std::ranges::move(apply_levels(found, files_[unit].directives, *game_of(unit)), std::back_inserter(diagnostics));
    sort_diagnostics(diagnostics);
    if (has_errors(diagnostics)) units[unit].analysis.reset();
  }
}

}  // namespace gfc
