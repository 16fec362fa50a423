#pragma once

#include "core/diagnostics.h"
#include "core/language.h"
#include "languages/scene/model.h"
#include "languages/scene/stages/stage_check.h"
#include "languages/scene/timeblocks.h"

namespace gfc::scene {

/// The checks that `check` runs on a location once its entries have been read.

/// For a line of a generic file's ACTIONS: sets the timeblocks in which both G-Engine and GK3Reborn load a file of that
/// name, and warns if there are none.
void confine_action_file(Entry& action, std::string_view location, const Timeblocks& timeblocks,
                         Diagnostics& diagnostics);

/// Finds rival egos, and actors that a stage can have twice.
void check_actors(const StageCheck& stage);

/// Finds the stages that have an ego, and so are meant to be played, but no room to show or no camera to show it with.
void check_playable(const StageCheck& stage);

/// The `assets` of the settings, each flattened. Reports those that do not exist.
std::vector<const Folder*> asset_folders(Context& context);

/// Checks that each asset is of the right kind and, where the settings name asset folders, that it is in one.
void check_assets(std::span<const Scene> scenes, Context& context);

/// Holds a file's name and its letter case to the specification's conventions, where the settings ask for that.
void check_conventions(const Scene& scene, const Timeblocks& timeblocks, Context& context);

/// Finds the lines that can be active together with an earlier one of the same label.
void check_labels(const StageCheck& stage);

/// Finds the names that are missing from a stage in which a line refers to them.
void check_references(const StageCheck& stage);

}  // namespace gfc::scene
