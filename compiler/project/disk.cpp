#include "project/disk.h"

#include <algorithm>
#include <cerrno>
#include <dirent.h>
#include <fcntl.h>
#include <limits>
#include <sys/stat.h>
#include <tuple>
#include <unistd.h>

#include "base/format.h"
#include "base/limits.h"
#include "base/text.h"

namespace gfc {
namespace {

namespace fs = std::filesystem;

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

/// Gives nothing once the file proves longer than `limit`. Starts again if it changes meanwhile, so as not to give a
/// part of each text.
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

}  // namespace

Path absolute_path(const Path& path) {
  if (path.empty()) throw Failure("a file or a folder cannot have an empty name");
  const Path whole = fs::absolute(path);
  // `..` after a symbolic link does not undo it, so only the system can resolve one.
  const Path normal = std::ranges::count(whole, "..") != 0 ? fs::weakly_canonical(whole) : whole.lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

std::string display_path(const Path& path) {
  static const Path working_folder = fs::current_path();
  // The usual case, without taking the paths apart.
  const std::string_view whole = path.native(), start = working_folder.native();
  if (whole.size() > start.size() + 1 && whole.starts_with(start) && whole[start.size()] == '/' &&
      whole.find("/.", start.size()) == std::string_view::npos && whole.find("//") == std::string_view::npos)
    return std::string(whole.substr(start.size() + 1));
  const Path relative = path.lexically_relative(working_folder);
  return (relative.empty() || *relative.begin() == ".." ? path : relative).string();
}

Failure file_failure(std::string_view verb, const Path& path, int error_number) {
  return Failure(formatted("cannot {} `{}`: {}", verb, display_path(path),
                           lower_case(std::generic_category().message(error_number))));
}

std::vector<Folder::Entry> list_folder(const Path& path) {
  std::vector<Folder::Entry> entries;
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

const std::string* Disk::look_at(const Path& path) const {
  if (listener_) {
    const std::scoped_lock lock(listening_);
    listener_(path);
  }
  if (buffers_ == nullptr) return nullptr;
  const auto found = buffers_->find(path);
  return found == buffers_->end() ? nullptr : &found->second;
}

bool Disk::is_file(const Path& path) {
  std::error_code absent;
  return look_at(path) != nullptr || is_regular_file(path, absent);
}

std::unique_ptr<SourceFile> Disk::read_source(const Path& path) const {
  if (const std::string* buffer = look_at(path))
    return buffer->size() <= limits::source_bytes ? std::make_unique<SourceFile>(path, *buffer) : nullptr;
  std::optional<std::string> bytes = read_file(path, limits::source_bytes);
  return bytes ? std::make_unique<SourceFile>(path, std::move(*bytes), encodings_(path)) : nullptr;
}

bool Disk::is_current(const Path& path) {
  const auto known = sources_.find(path.native());
  if (known == sources_.end() || known->second == nullptr) return false;
  try {
    const std::unique_ptr<SourceFile> now = read_source(path);
    const auto is_valid = [](const SourceFile& file) { return !file.decoded().first_invalid; };
    return now != nullptr && now->text() == known->second->text() && is_valid(*now) == is_valid(*known->second);
  } catch (const Failure&) {
    return false;
  }
}

std::vector<Path> Disk::forget(const Path& path) {
  sources_.erase(path.native());
  folders_.erase(path.native());
  std::vector<Path> roots;
  for (const auto& [root, flattened] : flattened_) {
    if (flattened.parts.contains(path) || root == path.native()) roots.emplace_back(root);
  }
  for (const Path& root : roots) flattened_.erase(root.native());
  return roots;
}

const SourceFile* Disk::source(const Path& path) {
  look_at(path);
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = sources_.find(path.native()); found != sources_.end()) return found->second.get();
  }
  std::unique_ptr<SourceFile> file = read_source(path);
  const std::scoped_lock lock(mutex_);
  return sources_.try_emplace(path.native(), std::move(file)).first->second.get();
}

const SourceFile& Disk::stand_in(const Path& path) {
  const std::scoped_lock lock(mutex_);
  return stand_ins_.try_emplace(path.native(), path, "").first->second;
}

Path Disk::real_path(const Path& path) {
  std::error_code error;
  Path real = fs::weakly_canonical(path, error);
  return error ? path : real;
}

std::vector<const SourceFile*> Disk::sources() {
  const std::scoped_lock lock(mutex_);
  std::vector<const SourceFile*> files;
  files.reserve(sources_.size());
  for (const auto& [path, file] : sources_)
    files.push_back(file != nullptr ? file.get() : &stand_ins_.try_emplace(path, path, "").first->second);
  return files;
}

std::string Disk::bytes(const Path& path) {
  if (const std::string* buffer = look_at(path)) return *buffer;
  auto content = read_file(path, std::numeric_limits<std::int32_t>::max());
  if (!content) throw file_failure("read", path, EFBIG);
  return std::move(*content);
}

std::string Disk::first_bytes(const Path& path, std::size_t most) {
  const std::string* buffer = look_at(path);
  return buffer != nullptr ? buffer->substr(0, most) : OpenFile(path).read_up_to(most);
}

const Folder& Disk::folder(const Path& path) {
  look_at(path);
  const std::scoped_lock lock(mutex_);
  if (const auto found = folders_.find(path.native()); found != folders_.end()) return found->second;
  std::vector<Folder::Entry> entries = list_folder(path);
  if (buffers_ != nullptr) {
    for (auto next = buffers_->upper_bound(path); next != buffers_->end() && lies_in(next->first, path); ++next) {
      const Path& file = next->first;
      if (file.parent_path() == path &&
          std::ranges::count(entries, file.filename().native(), &Folder::Entry::name) == 0)
        entries.push_back({file.filename()});
    }
  }
  return folders_.try_emplace(path.native(), std::move(entries)).first->second;
}

const Folder& Disk::flattened(const Path& path) {
  look_at(path);
  const std::scoped_lock lock(flattening_);
  if (const auto found = flattened_.find(path.native()); found != flattened_.end()) return found->second.files;
  std::vector<Folder::Entry> files;
  std::set<Path> parts;
  for (std::vector<Path> pending{path}; !pending.empty();) {
    std::error_code gone;
    const Path next = fs::canonical(pending.back(), gone);
    pending.pop_back();
    if (gone || parts.contains(next)) continue;
    const Path& part = *parts.insert(next).first;
    for (const Folder::Entry& entry : folder(part).entries()) {
      if (!entry.is_folder) files.push_back({.name = entry.name, .folder = &part});
      if (entry.is_folder && !entry.name.starts_with('.')) pending.push_back(part / entry.name);
    }
  }
  return flattened_.emplace(path.native(), Flattened{std::move(parts), Folder(std::move(files))}).first->second.files;
}

}  // namespace gfc
