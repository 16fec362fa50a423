#include "project/outputs.h"

#include <fcntl.h>
#include <set>
#include <unistd.h>

#include "base/format.h"
#include "project/disk.h"
#include "project/staging.h"

namespace gfc {
namespace {

namespace fs = std::filesystem;

bool is_standard_output(const Path& path) {
  std::error_code absent;
  struct stat printed{};
  return is_symlink(path, absent) && fstat(STDOUT_FILENO, &printed) == 0 &&
         identity_of(path) == FileIdentity(printed.st_dev, printed.st_ino);
}

}  // namespace

bool is_stream(const Path& path) {
  std::error_code absent;
  return is_standard_output(path) || is_other(path, absent);
}

bool write_if_stream(const Output& output) {
  if (!is_stream(output.path)) return false;
  WritableFile stream(
      is_standard_output(output.path) ? dup(STDOUT_FILENO) : open(output.path.c_str(), O_WRONLY | O_CLOEXEC),
      output.path);
  stream.write(output.bytes);
  stream.close();
  return true;
}

std::optional<FileIdentity> identity_of(const Path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileIdentity(status.st_dev, status.st_ino);
}

bool is_there_already(const Output& output) {
  std::error_code absent;
  if (fs::file_size(output.path, absent) != output.bytes.size()) return false;
  try {
    return Disk().bytes(output.path) == output.bytes;
  } catch (const Failure&) {
    return false;  // What cannot be read may still be replaced.
  }
}

void require_distinct(const std::vector<Path>& outputs, const std::vector<Path>& sources) {
  std::set<FileIdentity> source_identities;
  for (const Path& source : sources) {
    if (const auto identity = identity_of(source)) source_identities.insert(*identity);
  }
  std::set<Path> places;
  for (const Path& output : outputs) {
    if (const auto identity = identity_of(output); identity && source_identities.contains(*identity)) {
      throw Failure(
          formatted("`{}` is a source, and would be overwritten; choose another place with -o", display_path(output)));
    }
    if (!places.insert(output).second) {
      throw Failure(formatted("two sources would both be built to `{}`; rename one, or build them to different folders",
                              display_path(output)));
    }
  }
}

void write_outputs(const std::vector<Output>& outputs) {
  std::vector<const Output*> changed;
  for (const Output& output : outputs) {
    if (!write_if_stream(output) && !is_there_already(output)) changed.push_back(&output);
  }
  Staging staging;
  for (const Output* output : changed) staging.add(output->path, output->bytes);
  staging.commit();
}

}  // namespace gfc
