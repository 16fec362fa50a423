#pragma once

#include <gfc/movie.h>

#include "driver/commands.h"
#include "engine/casting.h"
#include "engine/session.h"
#include "film/model.h"
#include "project/project.h"
#include "sba/model.h"
#include "sbl/language.h"

/// `gfc run` for each language that can be run. Each takes an analysis without errors.
namespace gfc::driver {

Status run_film(const film::Film& names, const runtime::film::Film& film, const RunOptions& options);
Status run_movie(const runtime::movie::Movie& movie, const RunOptions& options);
Status run_monsters(const sbl::Checked& checked, Files& files, const RunOptions& options);
Status run_scripts(const sba::Script& actor, const sba::Script* patient, const RunOptions& options);
/// For any source. `analysis` is of a unit that holds `options.file`. A patient outside it is analysed here.
Status run_analysed(const Analysis& analysis, Project& project, const RunOptions& options);

inline engine::Engine engine_of(const EngineOptions& options) {
  return options.engine == "jit" ? engine::Engine::jit : engine::Engine::interpreter;
}

}  // namespace gfc::driver
