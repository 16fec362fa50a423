#pragma once

#include <functional>
#include <map>
#include <set>

#include "project/project.h"

namespace gfc::engine {

/// Gives all the outputs of a unit that has no errors.
using UnitBuilder = std::function<std::vector<Artifact>(const AnalysedUnit& unit, Files& files, const Arguments&)>;

/// A UnitBuilder that compiles an object again only when the unit's C has changed. The C says all that the object
/// does, whichever files that came from, and takes a small part of LLVM's time to write. Every call must have the same
/// arguments.
class ObjectCache {
 public:
  explicit ObjectCache(UnitBuilder build_unit) : build_unit_(std::move(build_unit)) {}

  std::vector<Artifact> operator()(const AnalysedUnit& unit, Files& files, const Arguments& arguments);
  void forget_all_but(const std::set<Path>& sources);

 private:
  struct Compiled {
    std::uint64_t hash_as_c = 0;
    /// Their sources are gone with the project that read them.
    std::vector<Artifact> artifacts;
  };

  UnitBuilder build_unit_;
  /// By each unit's first source.
  std::map<Path, Compiled> units_;
};

}  // namespace gfc::engine
