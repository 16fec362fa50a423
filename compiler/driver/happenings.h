#pragma once

#include "base/json.h"
#include "engine/session.h"

/// How `run` and `test` show what monsters print, and what a trace notes.
namespace gfc::driver {

/// With its line end. `who` is as in "Guard 0".
std::string line_for(const engine::Happening& happening, std::string_view who);
Json json_of(const engine::Happening& happening);

}  // namespace gfc::driver
