#pragma once

#include "base/language.h"
#include "film/model.h"

namespace gfc::film {

/// In thousands of steps.
inline constexpr SettingKey budget_setting{"film.analysis_budget", SettingKey::Kind::positive_integer};

/// Reports what no viewer can reach, and where one can be stuck. The film must have no other errors.
void check_story(const Film& film, Context& context);

}  // namespace gfc::film
