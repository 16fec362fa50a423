#pragma once

#include "core/language.h"
#include "languages/film/model.h"
#include "languages/film/story/conclusions.h"
#include "languages/film/story/playing.h"

namespace gfc::film {

/// What story analysis reported, as data.
struct Verdict {
  struct Fault {
    /// Without the advice on how to see it.
    std::string summary;
    std::vector<ComponentId> components;
    std::optional<story::Playthrough> playthrough;
    /// False for an ending that is skipped.
    bool is_dead_end = true;
  };

  /// Ascending.
  std::vector<ComponentId> unreachable;
  std::vector<Fault> faults;
  /// The films that `ENDING` marks, or else those that the story can end with. Ascending.
  std::vector<ComponentId> endings;
};

/// Reports what no viewer can see, and where one can be stuck. The film must have no other errors.
Verdict check_story(const Film& film, Context& context);

/// "--choices a,b --rating 4".
std::string flags_for(const story::Playthrough& playthrough);

}  // namespace gfc::film
