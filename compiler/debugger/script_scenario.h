#pragma once

#include "engine/scenario.h"
#include "languages/sba/model.h"

namespace gfc::debugger {

/// Plays scripts as `gfc run` does, each as a monster whose id is its role. They must outlive the scenario. The patient
/// may be null.
engine::Scenario scenario_of_scripts(const sba::Script& actor, const sba::Script* patient, std::uint32_t seed);

}  // namespace gfc::debugger
