#include "project/source_writing.h"

#include <cerrno>
#include <fcntl.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/format.h"
#include "base/limits.h"
#include "project/disk.h"
#include "project/outputs.h"
#include "project/staging.h"

namespace gfc {
namespace {

Failure refusal_to_change(const Path& source, std::string_view reason) {
  return Failure(formatted("cannot change `{}`: {}", display_path(source), reason));
}

constexpr std::string_view changed_meanwhile = "another program has just changed it";

/// Whether the file has what its copy lacks: other names, its owner or group, or attributes such as an access list.
bool is_more_than_copy(const Path& file, const struct stat& status, const Path& copy) {
  struct stat copied{};
  return status.st_nlink > 1 || listxattr(file.c_str(), nullptr, 0) > 0 || stat(copy.c_str(), &copied) != 0 ||
         copied.st_uid != status.st_uid || copied.st_gid != status.st_gid;
}

/// Writes into the file itself, which cannot be done in one step. So its staged copy stands in at `place` meanwhile,
/// and it waits under the name `aside`.
void rewrite_aside(const Output& source, const Path& place, const Path& aside, Staging& staging) {
  const WritableFile file(open(aside.c_str(), O_WRONLY | O_CLOEXEC), source.path);
  const auto size = static_cast<off_t>(source.bytes.size());
  // A full disk should show while the old text is still whole. Not every disk can be asked.
  file.require(fallocate(file.descriptor(), FALLOC_FL_KEEP_SIZE, 0, size) == 0 || (errno != ENOSPC && errno != EDQUOT));
  staging.commit();
  try {
    file.write(source.bytes);
    file.require(ftruncate(file.descriptor(), size) == 0 && fsync(file.descriptor()) == 0);
    file.require(rename(aside.c_str(), place.c_str()) == 0);
  } catch (const Failure& failure) {
    throw Failure(formatted("{}; it has the new text, but has parted from its other hard links, which may be damaged",
                            failure.what()));
  }
}

std::string with_text(const Path& path, std::string_view old_bytes, std::string_view text, std::string_view encoding) {
  std::optional<std::string> bytes = with_new_text(old_bytes, encoding, text);
  if (!bytes) throw refusal_to_change(path, "the result cannot be written in its encoding; save it as UTF-8 first");
  if (bytes->size() > limits::source_bytes) {
    throw refusal_to_change(
        path, formatted("it would outgrow the limit of {} MiB for a source", limits::source_bytes / limits::mebibyte));
  }
  return std::move(*bytes);
}

}  // namespace

void replace_source(const Path& path, std::string_view old_text, std::string_view new_text, std::string_view encoding) {
  const std::string old_bytes = Disk().bytes(path);
  const std::string text_now = decode(old_bytes, encoding).text;
  // It may have been changed already under another of its names.
  if (text_now == new_text) return;
  if (text_now != old_text) throw refusal_to_change(path, changed_meanwhile);
  const Output source{path, with_text(path, old_bytes, new_text, encoding)};
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) throw file_failure("read", path, errno);
  // Renaming asks only for the folder's permission, and `access` lets a privileged user write anything.
  if ((status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 || access(path.c_str(), W_OK) != 0)
    throw refusal_to_change(path, "it is read-only");
  const Path place = canonical(path);
  Staging staging;
  const Path copy = staging.add(path, source.bytes, &status);
  // As late as can be, since writing takes the longest.
  if (Disk().bytes(path) != old_bytes) throw refusal_to_change(path, changed_meanwhile);
  if (is_more_than_copy(place, status, copy)) {
    const Path aside = staging.temporary_beside(place);
    if (link(place.c_str(), aside.c_str()) == 0) return rewrite_aside(source, place, aside, staging);
    // On a disk without hard links, the copy must do.
    if (status.st_nlink > 1) throw file_failure("write", path, errno);
  }
  staging.commit();
}

}  // namespace gfc
