#pragma once

#include <span>

#include "project/project.h"
#include "sbl/event_uses.h"

namespace gfc {

/// Finds an event that one SBL file sends and another declares differently, so that a game which links both would lose
/// it. Files are taken to be of one game if the same gfc.toml governs them, or none.
class EventChecker {
 public:
  explicit EventChecker(std::size_t unit_count) : files_(unit_count) {}

  /// Wraps the analyser of the unit with this index, to keep what is needed of its analysis. Those of different units
  /// may run at once.
  Project::Analyser observing(std::size_t unit, Project::Analyser analyser);
  /// Once every unit is analysed, adds a diagnostic to each that sends such an event.
  void report(Project& project, std::span<AnalysedUnit> units) const;

 private:
  struct File {
    std::vector<sbl::EventUse> events;
    /// Its `gfc: allow` comments.
    std::vector<Directive> directives;
  };

  /// By unit.
  std::vector<File> files_;
};

}  // namespace gfc
