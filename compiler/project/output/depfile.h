#pragma once

#include <set>

#include "project/checked_sources.h"
#include "project/output/outputs.h"

namespace gfc {

/// The arguments of `gfc build` that shape a depfile, as they were typed.
struct DepfileRequest {
  std::string file;
  /// The rule's target, in place of the outputs.
  std::optional<std::string> target;
  std::string output_folder;
  std::vector<std::string> sources;
};

/// The files that a build read, and the folders in which a new one would count.
std::set<Path> prerequisites_of(const std::vector<Path>& outputs, const std::set<Path>& looked_at,
                                const CheckedSources& checked, Files& files);

/// What `--depfile` asks for: a rule that Make, Ninja and CMake read. Throws Failure if it would replace a source.
Output depfile_for(const std::vector<Path>& outputs, std::set<Path> prerequisites, const DepfileRequest& request);

}  // namespace gfc
