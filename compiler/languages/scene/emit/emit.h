#pragma once

#include <functional>

#include <gfc/scene.h>

#include "core/language.h"
#include "languages/scene/model.h"
#include "languages/scene/timeblocks.h"

namespace gfc::scene {

/// The bytes of a .scene file.
std::string write_scene(const Scene& scene, const Timeblocks& timeblocks);

/// Loads the location's file for a timeblock, or with none its generic file, if it has that file.
using OtherFile = std::function<std::optional<runtime::scene::File>(const std::string& timeblock)>;

/// The timeblock to show a file in, whose own may be empty. Throws Failure if it cannot be in the one that is wanted.
std::string chosen_timeblock(const std::string& own, const Timeblocks& timeblocks,
                             const std::optional<std::string>& wanted);

/// The stage that a compiled file is part of, as JSON. It is merged by the code that a game would use. Throws Failure
/// for a timeblock or an assumption that makes no sense.
std::string dump_stage(runtime::scene::File file, const OtherFile& other_file, const Timeblocks& timeblocks,
                       const DumpRequest& request);

}  // namespace gfc::scene
