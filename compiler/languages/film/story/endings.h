#pragma once

#include "languages/film/model.h"
#include "languages/film/story/sightings.h"

namespace gfc::film::story {

EndingMarks ending_marks_of(const Film& film);

/// What a viewer must bring about to find each of the film's endings, in the order of the records. A film that `ENDING`
/// marks must be shown. Where it marks none, a film must be the last to be shown.
std::vector<Goal> ending_goals(const EndingMarks& marks);

/// Leaves out the unmarked films that viewers do see, but never last.
std::vector<Goal> endings_in(const EndingMarks& marks, const Conclusions& conclusions);

}  // namespace gfc::film::story
