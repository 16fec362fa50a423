#include "support/os/reading.h"

#include <cerrno>
#include <dirent.h>
#include <fcntl.h>
#include <memory>
#include <sys/stat.h>
#include <tuple>
#include <unistd.h>

#include "support/format.h"
#include "support/limits.h"

namespace gfc::os {
namespace {

/// A file that is open for reading. A game has thousands of small ones, so this makes as few system calls as it can.
class OpenFile {
 public:
  explicit OpenFile(const Path& path) : path_(path), descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) throw file_failure("read", path, errno);
    if (fstat(descriptor_, &status_) == 0 && S_ISREG(status_.st_mode)) size_ = status_.st_size;
  }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() { close(descriptor_); }

  /// 0 where only reading it can tell, as for a pipe.
  std::size_t size() const { return size_; }

  /// Whether it has been written to since it was opened.
  bool has_changed() const {
    struct stat now{};
    const auto mark = [](const struct stat& of) { return std::tie(of.st_size, of.st_mtim.tv_sec, of.st_mtim.tv_nsec); };
    return size_ != 0 && fstat(descriptor_, &now) == 0 && mark(now) != mark(status_);
  }

  std::string read_up_to(std::size_t most) const {
    std::string bytes;
    for (std::size_t filled = 0; filled < most;) {
      // With a byte to spare, one read also shows that the file ends where it should.
      bytes.resize(std::min(most, filled < size_ ? size_ + 1 : filled + 64 * limits::kibibyte));
      const ssize_t count = read(descriptor_, bytes.data() + filled, bytes.size() - filled);
      if (count < 0 && errno != EINTR) throw file_failure("read", path_, errno);
      filled += std::max<ssize_t>(count, 0);
      bytes.resize(filled);
      if (count == 0 || (count > 0 && filled == size_)) break;
    }
    return bytes;
  }

 private:
  const Path& path_;
  int descriptor_;
  struct stat status_{};
  std::size_t size_ = 0;
};

}  // namespace

std::optional<std::string> read_file(const Path& path, std::size_t limit) {
  constexpr int most_attempts = 8;
  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    const OpenFile file(path);
    if (file.size() > limit) return std::nullopt;
    std::string bytes = file.read_up_to(limit + 1);
    if (bytes.size() > limit) return std::nullopt;
    if (!file.has_changed()) return bytes;
  }
  throw Failure(formatted("cannot read `{}`: another program keeps changing it", display_path(path)));
}

std::string read_start(const Path& path, std::size_t most_bytes) { return OpenFile(path).read_up_to(most_bytes); }

std::vector<FolderEntry> list_folder(const Path& path) {
  std::vector<FolderEntry> entries;
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(path.c_str()), closedir);
  if (folder == nullptr && (errno == ENOENT || errno == ENOTDIR)) return entries;
  if (folder == nullptr) throw file_failure("list", path, errno);
  while (const dirent* entry = readdir(folder.get())) {
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    unsigned type = entry->d_type;
    if (struct stat status{}; (type == DT_LNK || type == DT_UNKNOWN) && stat((path / name).c_str(), &status) == 0)
      type = IFTODT(status.st_mode);
    // Broken links, pipes and devices are left out: reading one could fail or never end.
    if (type == DT_DIR || type == DT_REG) entries.push_back({std::string(name), type == DT_DIR});
  }
  return entries;
}

std::optional<FileStamp> stamp_of(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileStamp{{status.st_dev, status.st_ino},
                   status.st_size,
                   std::chrono::seconds(status.st_ctim.tv_sec) + std::chrono::nanoseconds(status.st_ctim.tv_nsec),
                   S_ISDIR(status.st_mode)};
}

std::optional<FileIdentity> identity_of(const Path& path) {
  const std::optional<FileStamp> stamp = stamp_of(path);
  return stamp ? std::optional(stamp->identity) : std::nullopt;
}

}  // namespace gfc::os
