#include "project/output/output_list.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "project/disk.h"
#include "project/output/output_signatures.h"
#include "support/format.h"
#include "support/hash.h"
#include "support/os/reading.h"

namespace gfc {
namespace {

constexpr std::string_view format_name = "gfc-output";
constexpr int version = 1;

bool is_version_0(std::string_view text) {
  return text.empty() || text.starts_with("gfc looks for no sources in a folder that holds this file.");
}

void add_files_that_look_built(const Path& folder, OutputList& list) {
  for (const os::FolderEntry& entry : os::list_folder(folder)) {
    const Path path = folder / entry.name;
    if (entry.is_folder && !is_symlink(path)) add_files_that_look_built(path, list);
    if (!entry.is_folder && looks_built(path, [](const Path&) { return false; }))
      list.entries[path].hashes.insert(OutputList::hash_of(Disk().bytes(path)));
  }
}

bool stays_inside(const Path& name) {
  return name.is_relative() && name.has_filename() && name.filename() != "." && std::ranges::count(name, "..") == 0;
}

}  // namespace

std::uint64_t OutputList::hash_of(std::string_view contents) { return Hash().add(contents).value(); }

OutputList OutputList::parse(const Path& folder, std::string_view text) {
  const auto refusal = [&](std::string_view reason) {
    return Failure(
        formatted("cannot read `{}`, gfc's list of its outputs: {}", display_path(folder / file_name), reason));
  };
  const auto damage_at = [&](std::size_t line) {
    return refusal(formatted("line {} is damaged; remove the list", line));
  };
  std::istringstream in{std::string(text)};
  in.imbue(std::locale::classic());
  std::string name;
  int found_version = 0;
  if (!(in >> name >> found_version) || name != format_name) throw damage_at(1);
  if (found_version > version) throw refusal("it is of a version newer than this gfc");
  OutputList list{folder};
  for (std::size_t line = 2; !(in >> std::ws).eof(); ++line) {
    std::uint64_t hash = 0;
    Path file, source;
    if (!(in >> std::hex >> hash >> file >> source) || !stays_inside(file)) throw damage_at(line);
    Entry& entry = list.entries[(folder / file).lexically_normal()];
    entry.hashes.insert(hash);
    if (!source.empty()) entry.source = (folder / source).lexically_normal();
  }
  return list;
}

OutputList OutputList::read(const Path& folder) {
  OutputList list{folder};
  Disk disk;
  if (!disk.is_file(folder / file_name)) return list;
  const std::string text = disk.bytes(folder / file_name);
  if (!is_version_0(text)) return parse(folder, text);
  add_files_that_look_built(folder, list);
  return list;
}

std::string OutputList::text() const {
  std::ostringstream out;
  out << formatted("{} {}\n", format_name, version);
  for (const auto& [file, entry] : entries) {
    for (const std::uint64_t hash : entry.hashes) {
      out << formatted("{:016x} ", hash) << file.lexically_relative(folder) << ' '
          << entry.source.lexically_relative(folder) << '\n';
    }
  }
  return out.str();
}

bool OutputList::vouches_for(const Path& file) const {
  const auto entry = entries.find(file);
  Disk disk;
  return entry != entries.end() && disk.is_file(file) && entry->second.hashes.contains(hash_of(disk.bytes(file)));
}

}  // namespace gfc
