#include "core/files.h"

#include <algorithm>
#include <tuple>

#include <gfc/accents.h>

#include "support/failure.h"
#include "support/text.h"

namespace gfc {
namespace {

constexpr std::string_view slashes = "/\\";

std::optional<Path> descend(Files& files, Path base, std::string_view folders) {
  while (!folders.empty()) {
    const std::string_view part = folders.substr(0, folders.find_first_of(slashes));
    folders.remove_prefix(std::min(part.size() + 1, folders.size()));
    if (part == "..") {
      base = base.parent_path();
    } else if (!part.empty() && part != ".") {
      const Folder::Entry* entry = files.folder(base).find(part);
      if (entry == nullptr || !entry->is_folder) return std::nullopt;
      base /= entry->name;
    }
  }
  return base;
}

}  // namespace

bool lies_in(const Path& path, const Path& folder) { return std::ranges::mismatch(folder, path).in1 == folder.end(); }

std::string Folder::key_of(std::string_view name) {
  if (is_ascii(name)) return lower_case(name);
  DecodedText decoded = decode(std::string(name));
  // An old archive unpacks to names that are not UTF-8. Latin-1 gives each of those a key of its own.
  if (decoded.first_invalid) decoded = decode(std::string(name), "ISO-8859-1");
  return case_folded(runtime::with_composed_accents(decoded.text));
}

Folder::Folder(std::vector<Entry> entries) : entries_(std::move(entries)) {
  for (Entry& entry : entries_) entry.lowered = key_of(entry.name);
  const auto key = [](const Entry* entry) { return std::tie(entry->lowered, entry->name); };
  // Entries are slow to move, and may have come in order from another Folder.
  std::vector<Entry*> order;
  order.reserve(entries_.size());
  for (Entry& entry : entries_) order.push_back(&entry);
  if (std::ranges::is_sorted(order, {}, key)) return;
  std::ranges::sort(order, {}, key);
  std::vector<Entry> sorted;
  sorted.reserve(order.size());
  for (Entry* entry : order) sorted.push_back(std::move(*entry));
  entries_ = std::move(sorted);
}

std::span<const Folder::Entry> Folder::starting_with(std::string_view prefix) const {
  const std::string lowered = key_of(prefix);
  const auto start_of = [&](const Entry& entry) { return std::string_view(entry.lowered).substr(0, lowered.size()); };
  return std::ranges::equal_range(entries_, std::string_view(lowered), {}, start_of);
}

const Folder::Entry* Folder::find(std::string_view name) const {
  const std::string lowered = key_of(name);
  const Entry* found = nullptr;
  auto entry = std::ranges::lower_bound(entries_, lowered, {}, &Entry::lowered);
  for (; entry != entries_.end() && entry->lowered == lowered; ++entry) {
    if (found == nullptr || entry->name == name) found = &*entry;
  }
  return found;
}

std::optional<Path> Files::find(Path base, std::string_view name) {
  const std::size_t start = name.find_last_of(slashes) + 1;
  const auto parent = descend(*this, std::move(base), name.substr(0, start));
  const Folder::Entry* entry = parent ? folder(*parent).find(name.substr(start)) : nullptr;
  if (entry == nullptr || entry->is_folder) return std::nullopt;
  return *parent / entry->name;
}

std::optional<Path> Files::find_folder(Path base, std::string_view name) {
  return descend(*this, name.starts_with('/') ? base.root_path() : std::move(base), name);
}

std::optional<Path> Files::sibling(const Path& path, std::string_view extension) {
  const Folder::Entry* entry = folder(path.parent_path()).find(path.stem().string() + std::string(extension));
  if (entry == nullptr || entry->is_folder) return std::nullopt;
  return path.parent_path() / entry->name;
}

bool Files::may_be_plain_text(const Path& path) {
  try {
    const SourceFile* file = source(path);
    return file == nullptr || file->is_plain_text();
  } catch (const Failure&) {
    return true;  // Whoever goes on to read it reports the failure.
  }
}

}  // namespace gfc
