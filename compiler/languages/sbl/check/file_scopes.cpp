#include "languages/sbl/check/file_scopes.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace gfc::sbl {
namespace {

void add_declarer(const FileScope& file, Declarers& declarers) {
  const auto add = [&](const auto& declarations) {
    for (const auto& each : declarations) {
      std::vector<const FileScope*>& files = declarers[each.name.text];
      if (files.empty() || files.back() != &file) files.push_back(&file);
    }
  };
  const syntax::File& written = file.source->syntax;
  add(written.constants);
  add(written.variables);
  add(written.functions);
  add(written.enums);
  add(written.monsters);
}

/// Modules come before their users, so only a cycle takes more than one round.
void follow_uses(std::vector<FileScope>& files) {
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (FileScope& file : files) {
      for (const std::size_t used : file.source->uses) has_grown = file.sees.add_all(files[used].sees) || has_grown;
    }
  }
}

}  // namespace

std::vector<FileScope> file_scopes(std::span<const Source> sources, Declarers& declarers) {
  std::vector<FileScope> files(sources.size());
  for (FileScope& file : std::views::reverse(files)) {
    file.index = static_cast<std::size_t>(&file - files.data());
    file.source = &sources[file.index];
    file.all = files;
    file.sees = FileSet(files.size());
    file.sees.add(file.index);
    if (files.size() == 1) continue;
    file.declarers = &declarers;
    add_declarer(file, declarers);
  }
  follow_uses(files);
  return files;
}

}  // namespace gfc::sbl
