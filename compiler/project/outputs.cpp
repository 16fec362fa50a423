#include "project/outputs.h"

#include <cerrno>
#include <cstdio>
#include <set>
#include <sys/stat.h>
#include <unistd.h>

#include "base/edits.h"
#include "base/format.h"
#include "base/limits.h"
#include "project/disk.h"

namespace gfc {
namespace {

namespace fs = std::filesystem;

std::optional<std::pair<dev_t, ino_t>> identity_of(const Path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return std::pair(status.st_dev, status.st_ino);
}

/// Only a privileged user can give a file away, but its group may still be ours to choose.
bool copy_access(const struct stat& model, int descriptor) {
  [[maybe_unused]] const bool has_group = fchown(descriptor, model.st_uid, model.st_gid) == 0 ||
                                          fchown(descriptor, static_cast<uid_t>(-1), model.st_gid) == 0;
  return fchmod(descriptor, model.st_mode & ALLPERMS) == 0;
}

/// With a `model`, the file takes its owner and permissions.
void write_file(const Path& path, const Output& output, const struct stat* model = nullptr) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  if (file == nullptr) throw file_failure("write", output.path, errno);
  const bool written = (model == nullptr || copy_access(*model, fileno(file))) &&
                       std::fwrite(output.bytes.data(), 1, output.bytes.size(), file) == output.bytes.size();
  if (std::fclose(file) != 0 || !written) throw file_failure("write", output.path, errno);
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

Failure refusal_to_change(const Path& source, std::string_view reason) {
  return Failure(formatted("cannot change `{}`: {}", display_path(source), reason));
}

constexpr std::string_view changed_meanwhile = "another program has just changed it";

/// Files written under temporary names. Those not yet committed are removed with it.
class Staging {
 public:
  Staging() = default;
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging() {
    std::error_code already_moved;
    for (const Staged& file : files_) fs::remove(file.temporary, already_moved);
  }

  void add(const Output& output, const struct stat* model = nullptr) {
    std::error_code error;
    const fs::file_status status = fs::status(output.path, error);
    if (is_directory(status)) throw file_failure("write", output.path, EISDIR);
    // A pipe or a device cannot be replaced, only written to.
    if (is_other(status)) return write_file(output.path, output);
    const Path place = exists(status) ? fs::canonical(output.path) : output.path;
    fs::create_directories(place.parent_path(), error);
    if (error) throw file_failure("create the folder", place.parent_path(), error.value());
    files_.push_back({place.parent_path() / formatted(".gfc-{}-{}.tmp", getpid(), files_.size()), place});
    write_file(files_.back().temporary, output, model);
  }

  void commit() {
    for (const Staged& file : files_) {
      if (std::rename(file.temporary.c_str(), file.place.c_str()) != 0) throw file_failure("write", file.place, errno);
    }
  }

 private:
  struct Staged {
    Path temporary;
    Path place;
  };
  std::vector<Staged> files_;
};

}  // namespace

void require_distinct(const std::vector<Output>& outputs, const std::vector<Path>& sources) {
  std::set<std::pair<dev_t, ino_t>> source_identities;
  for (const Path& source : sources) {
    if (const auto identity = identity_of(source)) source_identities.insert(*identity);
  }
  std::set<Path> places;
  for (const Output& output : outputs) {
    if (const auto identity = identity_of(output.path); identity && source_identities.contains(*identity)) {
      throw Failure(formatted("`{}` is a source, and would be overwritten; choose another place with -o",
                              display_path(output.path)));
    }
    if (!places.insert(output.path).second) {
      throw Failure(formatted("two sources would both be built to `{}`; rename one, or build them to different folders",
                              display_path(output.path)));
    }
  }
}

void write_outputs(const std::vector<Output>& outputs) {
  Staging staging;
  for (const Output& output : outputs) {
    if (!is_there_already(output)) staging.add(output);
  }
  staging.commit();
}

std::string bytes_after(const std::vector<Edit>& edits, Files& files) {
  const SourceFile& source = *edits.front().span.file;
  const std::string old_bytes = files.bytes(source.path());
  if (decode(old_bytes).text != source.text()) throw refusal_to_change(source.path(), changed_meanwhile);
  std::optional<std::string> bytes = edited_bytes(old_bytes, edits);
  if (!bytes)
    throw refusal_to_change(source.path(), "the result would be misread in its encoding; save it as UTF-8 first");
  if (bytes->size() > limits::source_bytes) {
    throw refusal_to_change(source.path(), formatted("it would outgrow the limit of {} MiB for a source",
                                                     limits::source_bytes / limits::mebibyte));
  }
  return std::move(*bytes);
}

void replace_source(const Output& source, std::string_view old_text) {
  if (is_there_already(source)) return;
  const Path& path = source.path;
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) throw file_failure("read", path, errno);
  // Renaming asks only for the folder's permission, and `access` lets a privileged user write anything.
  if ((status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 || access(path.c_str(), W_OK) != 0)
    throw refusal_to_change(path, "it is read-only");
  if (decode(Disk().bytes(path)).text != old_text) throw refusal_to_change(path, changed_meanwhile);
  Staging staging;
  staging.add(source, &status);
  staging.commit();
}

}  // namespace gfc
