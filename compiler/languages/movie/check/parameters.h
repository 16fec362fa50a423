#pragma once

#include "core/diagnostics.h"
#include "languages/movie/model.h"
#include "languages/movie/syntax/syntax.h"

namespace gfc::movie {

using Parameters = std::vector<syntax::Parameter>;

struct CurveParameters {
  Sides sides;
  bool is_cut = false;
};

std::vector<std::string> key_parameter_names(Interpolator interpolator);
std::vector<std::string> stream_parameter_names(Interpolator interpolator);
std::vector<std::string> watcher_parameter_names(WatcherType type);
/// Markdown; empty for a name that is no parameter's.
std::string parameter_documentation(std::string_view name);

/// Reads the block of a stream's interpolator, or, given the stream's own result, that of one of its keys.
CurveParameters read_curve_parameters(const Parameters& written, Interpolator interpolator, const Sides* of_stream,
                                      Diagnostics& diagnostics);

runtime::movie::Watcher read_watcher(const Parameters& written, WatcherType type, Diagnostics& diagnostics);

/// Reports `name` as given twice if it is, and says whether it is new.
bool is_first_mention(Span name, std::vector<Span>& seen, Diagnostics& diagnostics);

}  // namespace gfc::movie
