#pragma once

#include <string>
#include <vector>

#include "base/source.h"

namespace gfc {

struct Output {
  Path path;
  std::string bytes;
};

/// Throws Failure if two outputs are one file, or if one is among `sources` under any name.
void require_distinct(const std::vector<Output>& outputs, const std::vector<Path>& sources);

/// Writes every output beside its place first, and moves them there only when all are whole. So a full disk or a
/// read-only folder, for which it throws Failure, leaves all the old files as they were.
void write_outputs(const std::vector<Output>& outputs);

}  // namespace gfc
