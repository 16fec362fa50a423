#include "project/output/outputs.h"

#include <set>

#include "project/disk.h"
#include "support/format.h"
#include "support/os/atomic_write.h"
#include "support/os/reading.h"
#include "support/os/streams.h"

namespace gfc {

bool is_there_already(const Output& output) {
  std::error_code absent;
  if (std::filesystem::file_size(output.path, absent) != output.bytes.size()) return false;
  try {
    return Disk().bytes(output.path) == output.bytes;
  } catch (const Failure&) {
    return false;  // What cannot be read may still be replaced.
  }
}

void require_distinct(const std::vector<Path>& outputs, const std::vector<Path>& sources) {
  std::set<os::FileIdentity> source_identities;
  for (const Path& source : sources) {
    if (const auto identity = os::identity_of(source)) source_identities.insert(*identity);
  }
  std::set<Path> places;
  for (const Path& output : outputs) {
    if (const auto identity = os::identity_of(output); identity && source_identities.contains(*identity)) {
      throw Failure(
          formatted("`{}` is a source, and would be overwritten; choose another place with -o", display_path(output)));
    }
    if (!places.insert(output).second) {
      throw Failure(formatted("two sources would both be built to `{}`; rename one, or build them to different folders",
                              display_path(output)));
    }
  }
}

std::vector<const Output*> write_streams(const std::vector<Output>& outputs) {
  std::vector<const Output*> changed;
  for (const Output& output : outputs) {
    if (!os::write_if_stream(output.path, output.bytes) && !is_there_already(output)) changed.push_back(&output);
  }
  return changed;
}

void write_outputs(const std::vector<Output>& outputs) {
  // A stream may block for ever, and Ctrl-C must still work then.
  const std::vector<const Output*> changed = write_streams(outputs);
  os::AtomicWrite writer;
  for (const Output* output : changed) writer.add(output->path, output->bytes);
  writer.commit();
}

}  // namespace gfc
