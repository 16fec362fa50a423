// Completes the path after `use`.

#include <algorithm>
#include <set>

#include "languages/sbl/ide/offers.h"
#include "support/failure.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

/// How far below a folder a module is looked for, before the folder is taken to hold something else.
constexpr int deepest_module_search = 3;

bool can_be_used(std::string_view name) {
  return !name.empty() && !is_digit(name.front()) && std::ranges::all_of(name, is_in_name);
}

bool is_module(const Folder::Entry& entry) {
  return !entry.is_folder && extension_of(entry.name) == ".sbl" && can_be_used(Path(entry.name).stem().native());
}

bool holds_modules(const Path& folder, Files& files, int depth) {
  try {
    return std::ranges::any_of(files.folder(folder).entries(), [&](const Folder::Entry& entry) {
      return is_module(entry) || (entry.is_folder && depth > 1 && can_be_used(entry.name) &&
                                  holds_modules(folder / entry.name, files, depth - 1));
    });
  } catch (const Failure&) {
    return false;  // Nothing in it could be used.
  }
}

}  // namespace

void offer_modules(const Path& within, const Cursor& cursor, Suggestions& suggestions) {
  Context& context = cursor.context;
  const SourceFile& user = cursor.file();
  std::vector<Path> starts = module_folders(context.settings);
  starts.push_back(user.path().parent_path());
  std::ranges::copy(folders_above(user, context.settings.root), std::back_inserter(starts));
  std::set<std::string> names;
  if (within.empty()) names.emplace("arena");
  for (const Path& start : starts) {
    const std::optional<Path> folder = context.files.find_folder(start, within.native());
    if (!folder) continue;
    for (const Folder::Entry& entry : context.files.folder(*folder).entries()) {
      const Path path = *folder / entry.name;
      if (is_module(entry) && path != user.path()) names.insert(path.stem());
      if (entry.is_folder && can_be_used(entry.name) && holds_modules(path, context.files, deepest_module_search))
        names.insert(entry.name + '/');
    }
  }
  for (const std::string& name : names) suggestions.offer_file(name);
}

}  // namespace gfc::sbl
