#pragma once

#include <map>
#include <span>

#include <gfc/scene.h>

namespace gfc::runtime::scene {

/// What a location holds in one timeblock: its entries, by `Entry::list`.
/// Each of GENERAL's lists has one entry at most, apart from `camerabounds`.
using Stage = std::map<std::string, std::vector<Entry>, std::less<>>;

/// Merges the active sections of a location's generic file and then its specific one.
///
/// It answers `IsCurrentTime` itself, and asks `host` for every other call. With an empty timeblock, no time is
/// current, and every action file counts.
Stage merge_stage(std::span<const File> files, std::string_view timeblock, const sheep::Host& host);

}  // namespace gfc::runtime::scene
