#pragma once

#include "languages/film/model.h"
#include "languages/film/story/playing.h"

namespace gfc::film {

/// Puts what the player does into words. `names` is the film that the player's was built from.
class Narrator {
 public:
  Narrator(const Film& names, const runtime::film::Film& film) : names_(names), film_(film) {}

  const Traits& traits() const { return names_.traits; }
  const Component& component(ComponentId id) const { return names_.components[id]; }
  const runtime::film::Record& record(ComponentId id) const { return film_.playlist.records[id]; }
  const std::string& target_of(const runtime::film::Step& step) const {
    return component(record(step.record).links[step.link]).tag;
  }
  /// "the loop `DOORS`".
  std::string described(ComponentId id) const { return describe(component(id).kind, component(id).tag); }

  /// Why a controller went the way that it did. `viewer` is from after the step.
  std::string reason(const runtime::film::Step& step, const runtime::film::Viewer& viewer) const;
  std::string lines(const runtime::film::Step& step, const runtime::film::Viewer& viewer) const;
  /// Shows the choices that the player is waiting for.
  std::string question(const runtime::film::Player& player) const;
  /// Why playing stopped, where that is a fault in the film; otherwise empty.
  std::string fault(Stop stop, const runtime::film::Viewer& viewer) const;

 private:
  std::string match_reason(const runtime::film::Step& step, const runtime::film::Profile& profile) const;
  std::string film_lines(const runtime::film::Step& step, const runtime::film::Viewer& viewer) const;

  const Film& names_;
  const runtime::film::Film& film_;
};

/// The first subtitle or the like, which says more of a component than its tag does. It may be empty.
std::string caption_of(const Component& component);
/// "10 0 -5 0 0", or where the scores have names, "brave+10 kind-5".
std::string scores_text(const runtime::film::Profile& profile, const Traits& traits);

}  // namespace gfc::film
