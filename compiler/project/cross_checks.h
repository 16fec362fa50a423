#pragma once

#include <span>

#include "project/project.h"

namespace gfc {

/// Runs each language's `check_together` on the units of each game, for `Project::analyse_all`. Units are taken to be
/// of one game if the same gfc.toml governs them, or none.
class CrossChecker {
 public:
  explicit CrossChecker(std::size_t unit_count) : kept_(unit_count) {}

  /// Wraps the analyser of the unit with this index, to keep its interface. Those of different units may run at once.
  Project::Analyser observing(std::size_t unit, Project::Analyser analyser);

  /// Once every unit is analysed, adds what is found to their diagnostics.
  void report(Project& project, std::span<AnalysedUnit> units) const;

 private:
  struct Kept {
    std::unique_ptr<Interface> interface;
    /// Its `gfc: allow` comments.
    std::vector<Directive> directives;
  };

  /// By unit.
  std::vector<Kept> kept_;
};

}  // namespace gfc
