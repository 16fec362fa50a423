#pragma once

#include <array>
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

/// Null where the list has no entry of this label, in any letter case.
const Entry* find_labelled(const Stage& stage, std::string_view list, std::string_view label);

/// The lists that share the cameras' labels. Where two have the same label, the earlier one counts.
inline constexpr std::array<std::string_view, 3> camera_lists{"room_cameras", "cinematic_cameras", "dialogue_cameras"};
/// What a position's `camera` refers to, or null.
const Entry* find_camera(const Stage& stage, std::string_view label);

/// The timeblock that a call asks about, in lower case; nothing unless it is a call of `IsCurrentTime`.
std::optional<std::string> timeblock_asked(std::string_view function, std::span<const sheep::Value> arguments);

}  // namespace gfc::runtime::scene
