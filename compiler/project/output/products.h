#pragma once

#include "project/checked_sources.h"
#include "project/output/output_folder.h"

/// Decides, for `gfc build`, which sources are built and where in the output folder their artifacts go.
namespace gfc {

/// A master list that was generated from a drawing is not built as well as that drawing.
bool is_built_from_elsewhere(const Path& source, const CheckedSources& checked, Files& files);

/// One for each of the unit's sources that was asked for.
std::vector<Build::Product> products_of(const AnalysedUnit& unit, std::vector<Artifact> artifacts,
                                        const CheckedSources& checked, const Path& folder, Project& project);

}  // namespace gfc
