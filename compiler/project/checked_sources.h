#pragma once

#include <unordered_map>

#include "project/project.h"

namespace gfc {

/// The sources under a command's PATH arguments, analysed. `check`, `build` and `test` all start from it.
struct CheckedSources {
  /// The PATH arguments, made absolute.
  std::vector<Path> paths;
  /// Each source, with the folder that its outputs' paths are relative to.
  std::unordered_map<std::string, std::string> roots;
  std::vector<AnalysedUnit> units;

  /// Whether it is one of the PATH arguments, or lies below one.
  bool covers(const Path& path) const;
};

/// `paths` are as the user typed them. The other parameters are those of `Project::analyse_all`.
CheckedSources check_sources(Project& project, const std::vector<std::string>& paths, unsigned threads,
                             const Project::ProgressListener& on_progress = {}, Purpose purpose = Purpose::use);

/// How many different files the units have.
std::size_t file_count(std::span<const AnalysedUnit> units);

}  // namespace gfc
