#pragma once

#include "languages/film/story/survey.h"
#include "support/json.h"

/// What `gfc story` and `gfc strings` print.
namespace gfc::engine {

/// What a film's expectations never play.
struct Untested {
  std::size_t expectations = 0;
  std::vector<film::ComponentId> films;
  /// Of the other films, each with its index.
  std::vector<std::pair<film::ComponentId, std::size_t>> tracks;
};

/// `runs` has the JSON of `gfc run` for each expectation.
Untested untested_in(const film::Film& film, const std::vector<Json>& runs);

Json story_json(const film::Film& film, const film::Survey& survey, const Untested& untested);
std::string story_text(const film::Film& film, const film::Survey& survey, const Untested& untested);

/// The script for recording voices, with a row for each segment that has a line or a voice.
std::string script_csv(const film::Film& film);

}  // namespace gfc::engine
