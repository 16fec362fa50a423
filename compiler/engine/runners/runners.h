#pragma once

#include "engine/dictionaries.h"
#include "engine/run_options.h"
#include "engine/runners/run.h"

/// The runners of the built-in languages. They throw Failure for a request that cannot be met.
namespace gfc::engine {

extern const Option choices_option;
extern const Option rating_option;
extern const Option at_option;

RunResult run_film(const RunRequest& request, RunOutput& output);
RunResult run_movie(const RunRequest& request, RunOutput& output);
RunResult run_monsters(const RunRequest& request, RunOutput& output);
RunResult run_scripts(const RunRequest& request, RunOutput& output);

/// For `gfc animate`. The request's analysis is of the part of a dictionary that the sentences need.
RunResult run_sentences(const std::vector<sba::Sentence>& sentences, const RunRequest& request, RunOutput& output);

}  // namespace gfc::engine
