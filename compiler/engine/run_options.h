#pragma once

#include "engine/casting.h"
#include "engine/session.h"
#include "options/options.h"

/// The options that say how behaviour is run. `run`, `test`, `animate` and `preview` share them.
namespace gfc::engine {

Option engine_option();
extern const Option seed_option;
extern const Option trace_option, profile_option;
extern const Option monster_option;
extern const Option count_option, params_option;
extern const Option ticks_option;
inline constexpr std::uint32_t default_ticks = 100;
extern const Option map_option;
extern const Option patient_option;
extern const Option record_option;

Engine engine_in(const Arguments& arguments);
/// From `--engine` and `--trace`.
Session::Setup setup_in(const Arguments& arguments);
std::uint32_t seed_in(const Arguments& arguments);
CastRequest cast_in(const Arguments& arguments);
/// The file that an option names, made absolute.
std::optional<Path> path_in(const Arguments& arguments, const Option& option);

}  // namespace gfc::engine
