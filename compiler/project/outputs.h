#pragma once

#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "base/files.h"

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

/// Applies some edits to the file that they are of, which is replaced whole and keeps its encoding, its permissions and
/// its symbolic links. Throws Failure, and leaves it as it was, if it is read-only or has changed since it was read, or
/// if the result could not be read back.
void edit_source(const std::vector<Edit>& edits, Files& files);

}  // namespace gfc
