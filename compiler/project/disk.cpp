#include "project/disk.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <limits>

#include "base/format.h"
#include "base/limits.h"
#include "base/text.h"

namespace gfc {
namespace {

namespace fs = std::filesystem;

std::string read_start(const Path& path, std::size_t most) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (file == nullptr) throw file_failure("read", path, errno);
  std::string bytes;
  std::array<char, 64 * limits::kibibyte> chunk;
  while (std::feof(file.get()) == 0 && bytes.size() < most) {
    bytes.append(chunk.data(), std::fread(chunk.data(), 1, std::min(chunk.size(), most - bytes.size()), file.get()));
    if (std::ferror(file.get()) != 0) throw file_failure("read", path, errno);
  }
  return bytes;
}

/// Gives nothing once the file proves longer than `limit`.
std::optional<std::string> read_file(const Path& path, std::size_t limit) {
  std::error_code unknown;
  if (const auto size = fs::file_size(path, unknown); !unknown && size > limit) return std::nullopt;
  std::string bytes = read_start(path, limit + 1);
  if (bytes.size() > limit) return std::nullopt;
  return bytes;
}

}  // namespace

Path absolute_path(const Path& path) {
  if (path.empty()) throw Failure("a file or a folder cannot have an empty name");
  const Path whole = fs::absolute(path);
  // `..` after a symbolic link does not undo it, so only the system can resolve one.
  const Path normal = std::ranges::count(whole, "..") != 0 ? fs::weakly_canonical(whole) : whole.lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

bool lies_in(const Path& path, const Path& folder) { return std::ranges::mismatch(folder, path).in1 == folder.end(); }

std::string display_path(const Path& path) {
  static const Path working_folder = fs::current_path();
  const Path relative = path.lexically_relative(working_folder);
  return (relative.empty() || *relative.begin() == ".." ? path : relative).string();
}

Failure file_failure(std::string_view verb, const Path& path, int error_number) {
  return Failure(formatted("cannot {} `{}`: {}", verb, display_path(path),
                           lower_case(std::generic_category().message(error_number))));
}

std::vector<Folder::Entry> list_folder(const Path& path) {
  std::vector<Folder::Entry> entries;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, error)) {
    // Broken links, pipes and devices are left out: reading one could fail or never end.
    std::error_code broken;
    const bool is_folder = entry.is_directory(broken);
    if (is_folder || entry.is_regular_file(broken)) entries.push_back({entry.path().filename().string(), is_folder});
  }
  if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory) {
    throw file_failure("list", path, error.value());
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

std::optional<std::string> Disk::read_source(const Path& path) const {
  const std::string* buffer = look_at(path);
  if (buffer == nullptr) return read_file(path, limits::source_bytes);
  return buffer->size() <= limits::source_bytes ? std::optional(*buffer) : std::nullopt;
}

bool Disk::is_current(const Path& path) {
  const auto known = sources_.find(path.native());
  if (known == sources_.end() || known->second == nullptr) return false;
  try {
    std::optional<std::string> content = read_source(path);
    return content && decode(std::move(*content)).text == known->second->text();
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
  std::optional<std::string> content = read_source(path);
  auto file = content ? std::make_unique<SourceFile>(path, std::move(*content)) : nullptr;
  const std::scoped_lock lock(mutex_);
  return sources_.try_emplace(path.native(), std::move(file)).first->second.get();
}

const SourceFile& Disk::stand_in(const Path& path) {
  const std::scoped_lock lock(mutex_);
  return stand_ins_.try_emplace(path.native(), path, "").first->second;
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
  return buffer != nullptr ? buffer->substr(0, most) : read_start(path, most);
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
