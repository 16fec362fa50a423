#pragma once

#include "engine/measures/coverage.h"

/// Reports coverage, as a tracefile of LCOV's and in a line for people.
namespace gfc::testing {

/// Throws Failure unless the path is free, is a stream, or holds a tracefile. A slip must not cost a source.
void require_place_for_lcov(const Path& path);

/// Throws Failure for a source whose path has a line break, which the format cannot hold.
std::string lcov_of(const engine::Coverage& coverage);

/// With its line end.
std::string coverage_summary(const engine::Coverage& coverage);

}  // namespace gfc::testing
