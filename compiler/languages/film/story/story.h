#pragma once

#include "core/language.h"
#include "languages/film/model.h"
#include "languages/film/story/playthrough.h"

namespace gfc::film {

/// In thousands of steps.
inline constexpr SettingKey budget_setting{"film.analysis_budget", SettingKey::Kind::positive_integer};

/// What story analysis reported, as data.
struct Verdict {
  struct Fault {
    /// Without the advice on how to see it.
    std::string summary;
    std::vector<ComponentId> components;
    std::optional<story::Playthrough> playthrough;
  };

  /// Ascending.
  std::vector<ComponentId> unreachable;
  std::vector<Fault> faults;
};

/// Reports what no viewer can reach, and where one can be stuck. The film must have no other errors.
Verdict check_story(const Film& film, Context& context);

}  // namespace gfc::film
