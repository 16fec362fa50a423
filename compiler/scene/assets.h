#pragma once

#include "base/language.h"
#include "scene/model.h"

namespace gfc::scene {

/// The `assets` of the settings, each flattened. Reports those that do not exist.
std::vector<const Folder*> asset_folders(Context& context);

/// Checks that each asset is of the right kind and, where the settings name asset folders, that it is in one.
void check_assets(std::span<const Scene> scenes, Context& context);

}  // namespace gfc::scene
