#pragma once

#include <string>
#include <vector>

#include "base/files.h"

namespace gfc {

struct Output {
  Path path;
  std::string bytes;
};

/// A device and a file's number on it, which all of the file's names share.
using FileIdentity = std::pair<std::uint64_t, std::uint64_t>;
/// Nothing where there is no such file.
std::optional<FileIdentity> identity_of(const Path& path);

bool is_there_already(const Output& output);

/// A pipe or a device cannot be replaced, only written to. Nor can the file behind a link such as /dev/stdout, which a
/// shell may be appending to.
bool is_stream(const Path& path);
/// Says whether the output was one.
bool write_if_stream(const Output& output);

/// Throws Failure if two outputs are one file, or if one is among `sources` under any name.
void require_distinct(const std::vector<Path>& outputs, const std::vector<Path>& sources);

/// Writes every output beside its place first, and moves them there in order when all are whole. So a full disk or a
/// read-only folder, for which it throws Failure, leaves all the old files as they were. A file that has the right
/// bytes already is not touched, so that what is made from it is not made again.
void write_outputs(const std::vector<Output>& outputs);

}  // namespace gfc
