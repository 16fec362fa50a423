#include "project/disk.h"

#include <algorithm>
#include <cerrno>
#include <limits>
#include <tuple>

#include "support/format.h"
#include "support/limits.h"
#include "support/os/reading.h"
#include "support/text.h"

namespace gfc {
namespace {

namespace fs = std::filesystem;

}  // namespace

const std::string* Disk::look_at(const Path& path) const {
  if (listener_) {
    const std::scoped_lock lock(listening_);
    listener_(path);
  }
  if (buffers_ == nullptr) return nullptr;
  const auto found = buffers_->find(path);
  return found == buffers_->end() ? nullptr : &found->second;
}

std::unique_ptr<Disk> Disk::fresh_view() const {
  auto view = std::make_unique<Disk>(encodings_);
  view->buffers_ = buffers_;
  return view;
}

bool Disk::is_file(const Path& path) {
  std::error_code absent;
  return look_at(path) != nullptr || is_regular_file(path, absent);
}

std::unique_ptr<SourceFile> Disk::read_source(const Path& path) const {
  if (const std::string* buffer = look_at(path))
    return buffer->size() <= limits::source_bytes ? std::make_unique<SourceFile>(path, *buffer) : nullptr;
  std::optional<std::string> bytes = os::read_file(path, limits::source_bytes);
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
  auto content = os::read_file(path, std::numeric_limits<std::int32_t>::max());
  if (!content) throw file_failure("read", path, EFBIG);
  return std::move(*content);
}

std::string Disk::first_bytes(const Path& path, std::size_t most) {
  const std::string* buffer = look_at(path);
  return buffer != nullptr ? buffer->substr(0, most) : os::read_start(path, most);
}

const Folder& Disk::folder(const Path& path) {
  look_at(path);
  const std::scoped_lock lock(mutex_);
  if (const auto found = folders_.find(path.native()); found != folders_.end()) return found->second;
  std::vector<Folder::Entry> entries;
  for (auto& [name, is_folder] : os::list_folder(path)) entries.push_back({std::move(name), is_folder});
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
