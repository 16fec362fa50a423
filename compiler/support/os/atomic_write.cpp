#include "support/os/atomic_write.h"

#include <atomic>
#include <cerrno>
#include <fcntl.h>
#include <ranges>
#include <set>
#include <sys/file.h>
#include <thread>
#include <unistd.h>
#include <utility>

#include "support/format.h"
#include "support/os/process.h"
#include "support/text.h"

namespace gfc::os {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporary_prefix = ".gfc-";
constexpr std::string_view temporary_suffix = ".tmp";

std::atomic<int> waiting_signal = 0;

/// What precedes the process's number in a temporary name. Numbers mean nothing to another machine or container that
/// shares the disk, so each has its own.
const std::string& local_prefix() {
  static const std::string prefix = [] {
    std::array<char, 256> host{};
    gethostname(host.data(), host.size() - 1);
    std::error_code unknown;
    const std::string realm = host.data() + fs::read_symlink("/proc/self/ns/pid", unknown).string();
    return formatted("{}{:08x}-", temporary_prefix, static_cast<std::uint32_t>(std::hash<std::string>()(realm)));
  }();
  return prefix;
}

bool is_abandoned(std::string_view name) {
  if (!name.starts_with(local_prefix()) || !name.ends_with(temporary_suffix)) return false;
  name.remove_prefix(local_prefix().size());
  const auto owner = static_cast<pid_t>(parse_integer(name.substr(0, name.find('-'))).value_or(0));
  return owner > 0 && !is_running(owner);
}

/// Once for each folder, since `fmt` may change thousands of files in one.
void remove_abandoned(const Path& folder) {
  static std::set<std::string> swept;
  if (!swept.insert(folder.native()).second) return;
  std::error_code unlisted;
  for (fs::directory_iterator entry(folder, unlisted), end; entry != end; entry.increment(unlisted)) {
    if (is_abandoned(entry->path().filename().native())) unlink(entry->path().c_str());
  }
}

/// The file that `path` stands for.
Path place_of(const Path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (is_directory(status)) throw file_failure("write", path, EISDIR);
  if (!is_symlink(path, error)) return path;
  Path place = fs::canonical(path, error);
  if (error) throw Failure(formatted("cannot write `{}`: it is a link that leads to no file", display_path(path)));
  return place;
}

void remove_with_emptied_folders(const Path& file, const Path& top) {
  if (unlink(file.c_str()) != 0 && errno != ENOENT) throw file_failure("remove", file, errno);
  for (Path folder = file.parent_path(); folder != top && rmdir(folder.c_str()) == 0;) folder = folder.parent_path();
}

/// A Windows disk refuses to replace a file while a program has it open, as a game does for a moment when it reloads.
void move_into_place(const Path& temporary, const Path& place) {
  constexpr int most_attempts = 100;
  constexpr std::chrono::milliseconds pause{3};
  for (int attempt = 1; rename(temporary.c_str(), place.c_str()) != 0; ++attempt) {
    if (errno != EACCES && errno != EBUSY) throw file_failure("write", place, errno);
    if (attempt == most_attempts)
      throw Failure(
          formatted("cannot replace `{}`: it is in use by another program, or protected", display_path(place)));
    std::this_thread::sleep_for(pause);
  }
}

/// Only a privileged user can give a file away, but its group may still be ours to choose.
bool copy_access(const struct stat& model, int descriptor) {
  [[maybe_unused]] const bool has_group = fchown(descriptor, model.st_uid, model.st_gid) == 0 ||
                                          fchown(descriptor, static_cast<uid_t>(-1), model.st_gid) == 0;
  return fchmod(descriptor, model.st_mode & ALLPERMS) == 0;
}

}  // namespace

WritableFile::WritableFile(int descriptor, Path shown) : descriptor_(descriptor), shown_(std::move(shown)) {
  require(descriptor >= 0);
}

WritableFile::~WritableFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void WritableFile::require(bool has_succeeded) const {
  if (!has_succeeded) throw file_failure("write", shown_, errno);
}

void WritableFile::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    require(count >= 0 || errno == EINTR);
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
}

void WritableFile::close() { require(::close(std::exchange(descriptor_, -1)) == 0); }

// Blocking the signals would hold for this thread alone.
AtomicWrite::AtomicWrite() {
  struct sigaction action{};
  action.sa_handler = [](int signal) { waiting_signal = signal; };
  action.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < requests_to_end.size(); ++i) sigaction(requests_to_end[i], &action, &usual_actions_[i]);
}

AtomicWrite::~AtomicWrite() {
  for (const Path& temporary : temporaries_) unlink(temporary.c_str());
  for (const Path& folder : std::views::reverse(new_folders_)) rmdir(folder.c_str());
  for (std::size_t i = 0; i < requests_to_end.size(); ++i) sigaction(requests_to_end[i], &usual_actions_[i], nullptr);
  if (const int signal = waiting_signal.exchange(0)) raise(signal);
}

Path AtomicWrite::add(const Path& path, std::string_view bytes, const struct stat* model) {
  const Path place = place_of(path);
  make_folder(place.parent_path());
  Path temporary = temporary_beside(place);
  const int descriptor = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                              model != nullptr ? S_IRUSR | S_IWUSR : DEFFILEMODE);
  if (descriptor < 0 && errno == EACCES)
    throw Failure(formatted("cannot write `{}`: its folder is read-only", display_path(path)));
  WritableFile file(descriptor, path);
  file.write(bytes);
  if (model != nullptr) file.require(copy_access(*model, descriptor) && fsync(descriptor) == 0);
  file.close();
  files_.push_back({temporary, place});
  return temporary;
}

void AtomicWrite::add_removal(const Path& path, const Path& top) { files_.push_back({.place = path, .top = top}); }

void AtomicWrite::commit() {
  for (const Staged& file : std::exchange(files_, {})) {
    if (file.temporary.empty()) {
      remove_with_emptied_folders(file.place, file.top);
    } else {
      move_into_place(file.temporary, file.place);
    }
  }
  new_folders_.clear();
}

Path AtomicWrite::temporary_beside(const Path& place) {
  remove_abandoned(place.parent_path());
  Path name =
      place.parent_path() / formatted("{}{}-{}{}", local_prefix(), getpid(), temporaries_.size(), temporary_suffix);
  // An earlier process may have had our number.
  unlink(name.c_str());
  temporaries_.push_back(name);
  return name;
}

void AtomicWrite::make_folder(const Path& folder) {
  std::error_code error;
  if (is_directory(folder, error) || !folder.has_relative_path()) return;
  make_folder(folder.parent_path());
  if (fs::create_directory(folder, error)) new_folders_.push_back(folder);
  if (error) throw file_failure("create the folder", folder, error == std::errc::file_exists ? ENOTDIR : error.value());
}

FolderLock::FolderLock(const Path& folder) : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  while (flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
  }
}

FolderLock::~FolderLock() { close(descriptor_); }

}  // namespace gfc::os
