#include "project/output/output_folder.h"

#include <algorithm>

#include "project/disk.h"
#include "project/languages.h"
#include "project/output/output_list.h"
#include "project/output/output_signatures.h"
#include "support/format.h"
#include "support/os/atomic_write.h"
#include "support/os/streams.h"
#include "support/text.h"

namespace gfc {
namespace {

bool is_gone(const Path& path) {
  std::error_code error;
  return status(path, error).type() == std::filesystem::file_type::not_found;
}

Output with_bytes(const Output& output) {
  return {output.path, output.original.empty() ? output.bytes : Disk().bytes(output.original)};
}

/// The folder in which a build found `source`, given that it put its output `file` in `folder`.
Path root_of(Path source, const Path& file, const Path& folder) {
  for (auto depth = std::ranges::distance(file.lexically_relative(folder)); depth > 0; --depth)
    source = source.parent_path();
  return source;
}

class FolderUpdate {
 public:
  explicit FolderUpdate(const Build& build) : build_(build), old_(list_in(build.folder)), new_(old_) {}

  StaleOutputs stage(os::AtomicWrite& writer) {
    std::vector<const Output*> changed;
    for (const Build::Product& product : build_.products) {
      for (const Output& planned : product.outputs) {
        const Output output = with_bytes(planned);
        if (os::write_if_stream(output.path, output.bytes)) continue;
        if (!is_there_already(output)) changed.push_back(&planned);
        new_.entries[output.path] = {{OutputList::hash_of(output.bytes)}, product.source};
      }
    }
    require_own(changed);
    StaleOutputs stale = take_stale();

    const Output list{build_.folder / OutputList::file_name, new_.text()};
    const std::string meanwhile = list_while_writing(changed).text();
    if (!changed.empty()) writer.add(list.path, meanwhile);
    for (const Output* output : changed) writer.add(output->path, with_bytes(*output).bytes);
    for (const Path& file : stale.removed) writer.add_removal(file, build_.folder);
    const bool is_listed_already = changed.empty() ? is_there_already(list) : meanwhile == list.bytes;
    if (!is_listed_already && !(old_.entries.empty() && new_.entries.empty())) writer.add(list.path, list.bytes);
    return stale;
  }

 private:
  const OutputList& list_in(const Path& folder) {
    const auto known = lists_.find(folder);
    return known != lists_.end() ? known->second : lists_.emplace(folder, OutputList::read(folder)).first->second;
  }

  /// Output folders can lie in one another, so any list above a file may be the one that names it.
  template <typename Predicate>
  bool any_list_above(Path file, const Predicate& holds) {
    while (file.has_relative_path()) {
      file = file.parent_path();
      if (holds(list_in(file))) return true;
    }
    return false;
  }

  bool is_listed(const Path& file) {
    return any_list_above(file, [&](const OutputList& list) { return list.entries.contains(file); });
  }

  bool is_own(const Path& file) {
    if (is_listed(file)) return any_list_above(file, [&](const OutputList& list) { return list.vouches_for(file); });
    Disk disk;
    const Language* language = language_of(file);
    return (language != nullptr && language->is_product(file, disk)) ||
           looks_built(file, [this](const Path& other) { return is_listed(other); });
  }

  void require_own(const std::vector<const Output*>& outputs) {
    std::vector<std::string> reasons;
    for (const Output* output : outputs) {
      std::error_code absent;
      if (!is_regular_file(output->path, absent) || is_empty(output->path, absent) || is_own(output->path)) continue;
      reasons.push_back(formatted("`{}`{}", display_path(output->path),
                                  is_listed(output->path) ? " (changed since gfc wrote it)" : ""));
    }
    if (reasons.empty()) return;
    constexpr std::size_t most_named = 10;
    throw Failure(
        formatted("gfc replaces only its own outputs, so nothing was written; move or remove {}, or choose "
                  "another folder with -o",
                  listed_at_most(std::move(reasons), most_named)));
  }

  /// Should gfc be killed, this list vouches for each file whether it is still the old one or already the new.
  OutputList list_while_writing(const std::vector<const Output*>& changed) const {
    OutputList list = old_;
    for (const Output* output : changed) {
      const OutputList::Entry& written = new_.entries.at(output->path);
      list.entries.try_emplace(output->path, written).first->second.hashes.insert(*written.hashes.begin());
    }
    return list;
  }

  /// The folders of sources that have been moved or renamed since the list was written, with where each is now. One
  /// shows by an output whose source is gone, and which another source now gives.
  std::map<Path, Path> moved_roots() const {
    std::map<Path, Path> moves;
    for (const auto& [file, entry] : old_.entries) {
      const Path& source = new_.entries.at(file).source;
      if (!entry.source.empty() && entry.source != source && is_gone(entry.source))
        moves.emplace(root_of(entry.source, file, build_.folder), root_of(source, file, build_.folder));
    }
    return moves;
  }

  /// Whether a source that this build would have found is no longer there.
  bool has_lost(const Path& source, const std::map<Path, Path>& moves) const {
    if (!is_gone(source)) return false;
    for (const auto& [old_root, root] : moves) {
      if (lies_in(source, old_root)) return is_gone(root / source.lexically_relative(old_root));
    }
    return std::ranges::any_of(build_.roots, [&](const Path& root) { return lies_in(source, root); });
  }

  /// Drops from the new list the outputs whose source is gone, or has been built here and no longer gives them.
  StaleOutputs take_stale() {
    std::set<Path> current;
    std::set<std::pair<Path, Path>> rebuilt;
    for (const Build::Product& product : build_.products) {
      current.insert(product.alternatives.begin(), product.alternatives.end());
      for (const Path& folder : product.folders) rebuilt.emplace(product.source, folder);
      for (const Output& output : product.outputs) {
        current.insert(output.path);
        rebuilt.emplace(product.source, output.path.parent_path());
      }
    }
    const std::map<Path, Path> moves = moved_roots();
    StaleOutputs stale;
    for (const auto& [file, entry] : old_.entries) {
      if (current.contains(file) || entry.source.empty()) continue;
      if (!rebuilt.contains({entry.source, file.parent_path()}) && !has_lost(entry.source, moves)) continue;
      // A master list that is now built from has become a source.
      const bool is_forgotten = is_gone(file) || build_.sources.contains(file);
      if (!is_forgotten && !old_.vouches_for(file)) {
        stale.kept.push_back(file);
        new_.entries.at(file).source.clear();
        continue;
      }
      if (!is_forgotten) stale.removed.push_back(file);
      new_.entries.erase(file);
    }
    return stale;
  }

  const Build& build_;
  std::map<Path, OutputList> lists_;
  const OutputList& old_;
  OutputList new_;
};

}  // namespace

std::vector<Path> Build::output_paths() const {
  std::vector<Path> paths;
  for (const Product& product : products)
    std::ranges::transform(product.outputs, std::back_inserter(paths), &Output::path);
  return paths;
}

StaleOutputs update_output_folder(const Build& build) {
  os::AtomicWrite writer;
  if (!build.products.empty()) writer.make_folder(build.folder);
  // A build system runs several gfcs at once, and each rewrites the list. Where the disk has no locks, an output that
  // drops off the list is still known by its signature.
  const os::FolderLock lock(build.folder);
  StaleOutputs stale = FolderUpdate(build).stage(writer);
  for (const Output* extra : write_streams(build.extras)) writer.add(extra->path, extra->bytes);
  writer.commit();
  return stale;
}

}  // namespace gfc
