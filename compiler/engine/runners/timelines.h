#pragma once

#include <gfc/timeline.h>

#include "support/json.h"

/// How `gfc run` and `gfc animate` show what scripts did. `offset` is the tick of the story at which a timeline starts.
namespace gfc::engine {

double seconds(std::uint64_t ticks);

/// Extends `duration`, `actions` and `sounds`, and replaces `final`.
void add_timeline(Json& story, const runtime::sba::Timeline& timeline, std::uint64_t offset);

/// `names` are what to call the actor and the patient.
using RoleNames = std::array<std::string, 2>;
std::string timeline_table(const runtime::sba::Timeline& timeline, std::uint64_t offset, const RoleNames& names);
std::string final_poses(const runtime::sba::Timeline& timeline, std::uint64_t offset, const RoleNames& names);

}  // namespace gfc::engine
