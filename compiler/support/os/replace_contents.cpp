#include <cerrno>
#include <fcntl.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "support/format.h"
#include "support/os/atomic_write.h"
#include "support/os/reading.h"

namespace gfc::os {
namespace {

/// Whether the file has what its copy lacks: other names, its owner or group, or attributes such as an access list.
bool is_more_than_copy(const Path& file, const struct stat& status, const Path& copy) {
  struct stat copied{};
  return status.st_nlink > 1 || listxattr(file.c_str(), nullptr, 0) > 0 || stat(copy.c_str(), &copied) != 0 ||
         copied.st_uid != status.st_uid || copied.st_gid != status.st_gid;
}

/// Writes into the file itself, which cannot be done in one step. So its staged copy stands in at `place` meanwhile,
/// and it waits under the name `aside`.
void rewrite_aside(const Path& path, std::string_view bytes, const Path& place, const Path& aside,
                   AtomicWrite& writer) {
  const WritableFile file(open(aside.c_str(), O_WRONLY | O_CLOEXEC), path);
  const auto size = static_cast<off_t>(bytes.size());
  // A full disk should show while the old text is still whole. Not every disk can be asked.
  file.require(fallocate(file.descriptor(), FALLOC_FL_KEEP_SIZE, 0, size) == 0 || (errno != ENOSPC && errno != EDQUOT));
  writer.commit();
  try {
    file.write(bytes);
    file.require(ftruncate(file.descriptor(), size) == 0 && fsync(file.descriptor()) == 0);
    file.require(rename(aside.c_str(), place.c_str()) == 0);
  } catch (const Failure& failure) {
    throw Failure(formatted("{}; it has the new text, but has parted from its other hard links, which may be damaged",
                            failure.what()));
  }
}

struct stat status_of(const Path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) throw file_failure("read", path, errno);
  return status;
}

}  // namespace

bool is_read_only(const Path& path) {
  // Renaming asks only for the folder's permission, and `access` lets a privileged user write anything.
  return (status_of(path).st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 || access(path.c_str(), W_OK) != 0;
}

bool replace_contents(const Path& path, std::string_view old_bytes, std::string_view new_bytes) {
  const struct stat status = status_of(path);
  const Path place = canonical(path);
  AtomicWrite writer;
  const Path copy = writer.add(path, new_bytes, &status);
  // As late as can be, since writing takes the longest.
  if (read_file(path, old_bytes.size()) != old_bytes) return false;
  if (is_more_than_copy(place, status, copy)) {
    const Path aside = writer.temporary_beside(place);
    if (link(place.c_str(), aside.c_str()) == 0) {
      rewrite_aside(path, new_bytes, place, aside, writer);
      return true;
    }
    // On a disk without hard links, the copy must do.
    if (status.st_nlink > 1) throw file_failure("write", path, errno);
  }
  writer.commit();
  return true;
}

}  // namespace gfc::os
