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
/// read-only folder, for which it throws Failure, leaves all the old files as they were. A file that has the right
/// bytes already is not touched, so that what is made from it is not made again.
void write_outputs(const std::vector<Output>& outputs);

/// What the file that one or more edits are of would hold after them, in its own encoding. Throws Failure if it has
/// changed since it was read, or if the result could not be read back.
std::string bytes_after(const std::vector<Edit>& edits, Files& files);

/// Replaces a source whole, and keeps its permissions and its symbolic links. Throws Failure, and leaves it as it was,
/// if it is read-only or no longer holds `old_text`.
void replace_source(const Output& source, std::string_view old_text);

}  // namespace gfc
