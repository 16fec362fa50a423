#pragma once

#include "core/settings.h"
#include "languages/film/model.h"
#include "languages/film/story/conclusions.h"

/// What `gfc story` tells a producer.
namespace gfc::film {

/// A bound is missing where a cycle lets a viewer gain or lose points without limit.
struct PointsRange {
  std::optional<std::int16_t> least;
  std::optional<std::int16_t> most;
};

struct EndingSurvey {
  ComponentId film;
  /// Unknown only where the survey is not exact.
  std::optional<bool> is_reachable;
  std::optional<story::Playthrough> playthrough;
  /// Where the survey is not exact, there may be more.
  std::vector<std::uint16_t> ratings;
  /// Once the ending has played. Missing unless it is reachable and the survey is exact.
  std::optional<PointsRange> points;
};

struct Survey {
  /// Whether every state of the film was visited.
  bool is_exact = false;
  std::vector<EndingSurvey> endings;
  /// When the story ends, by whichever way. Missing unless it can, and the survey is exact.
  std::optional<PointsRange> points;
};

/// The film must have no errors of form.
Survey survey_story(const Film& film, const Settings& settings);

}  // namespace gfc::film
