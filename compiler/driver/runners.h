#pragma once

#include "driver/commands.h"
#include "ir/behaviour.h"

/// `gfc run` for each language that can be run. Each takes an analysis without errors.
namespace gfc::driver {

Status run_movie(const Analysis& analysis, Files& files, const RunOptions& options);
Status run_monsters(const ir::Behaviour& behaviour, const RunOptions& options);
Status run_scripts(const ir::Behaviour& actor, const ir::Behaviour* patient, const RunOptions& options);

}  // namespace gfc::driver
