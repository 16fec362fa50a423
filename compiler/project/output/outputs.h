#pragma once

#include <string>
#include <vector>

#include "core/files.h"

namespace gfc {

struct Output {
  Path path;
  std::string bytes;
  /// A file to copy in place of `bytes`, so that many large ones need not fit in memory together. Only
  /// `update_output_folder` reads it.
  Path original;
};

bool is_there_already(const Output& output);

/// Writes the outputs that are pipes or devices. Gives those of the others that differ from what is on the disk.
std::vector<const Output*> write_streams(const std::vector<Output>& outputs);

/// Throws Failure if two outputs are one file, or if one is among `sources` under any name.
void require_distinct(const std::vector<Path>& outputs, const std::vector<Path>& sources);

/// Writes every output beside its place first, and moves them there in order when all are whole. So a full disk or a
/// read-only folder, for which it throws Failure, leaves all the old files as they were. A file that has the right
/// bytes already is not touched, so that what is made from it is not made again.
void write_outputs(const std::vector<Output>& outputs);

}  // namespace gfc
