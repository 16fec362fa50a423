#include "sba/contents.h"

#include "base/format.h"
#include "base/text.h"

namespace gfc::sba {
namespace {

using runtime::sba::plain_name;

/// Unity puts a .meta beside every file and folder, named for the whole of its name, and may leave one behind.
bool is_unitys(const Path& file, Files& files) {
  constexpr std::string_view signature = "fileFormatVersion";
  if (extension_of(file) != metadata_extension) return false;
  if (files.folder(file.parent_path()).find(file.stem().string()) != nullptr) return true;
  return file.stem().has_extension() &&
         (extension_of(file.stem()) == metadata_extension || files.first_bytes(file, signature.size()) == signature);
}

/// What Notepad makes of a source, and a photograph as a background. A script that names a stray says so itself.
bool was_meant_for(const Shelf& shelf, const std::string& lowered, const Folder& folder) {
  if (lowered.ends_with(formatted("{}.txt", shelf.extension))) return true;
  const bool is_photograph = lowered.ends_with(".jpg") || lowered.ends_with(".jpeg");
  return is_photograph && shelf.folder == backgrounds_folder && shelf.extension == picture_extension &&
         folder.find(Path(lowered).replace_extension(picture_extension).string()) == nullptr;
}

/// Gives all the files of the shelf's kind, also the hidden.
std::vector<Path> fill(Shelf& shelf, Contents& contents, Files& files) {
  std::vector<Path> found;
  const auto folder = files.find_folder(contents.root, shelf.folder);
  if (!folder) return found;
  contents.folders.push_back(*folder);
  const Folder& listing = files.folder(*folder);
  for (const Folder::Entry& entry : listing.entries()) {
    if (entry.is_folder || entry.name.starts_with('.')) continue;
    if (was_meant_for(shelf, entry.lowered, listing))
      contents.strays.push_back({*folder / entry.name, shelf.extension});
    if (!entry.lowered.ends_with(shelf.extension)) continue;
    Path path = *folder / entry.name;
    if (is_unitys(path, files)) continue;
    const std::string stem = entry.name.substr(0, entry.name.size() - shelf.extension.size());
    const auto [first, is_new] = shelf.files.emplace(plain_name(stem), path);
    if (!is_new) contents.hidden.push_back({path, first->second});
    found.push_back(std::move(path));
  }
  return found;
}

}  // namespace

std::optional<ScriptName> read_script_name(const Path& script) {
  std::string name = plain_name(script.stem().string());
  if (name.empty() || name.back() < '0' || name.back() > '9') return std::nullopt;
  const auto variant = static_cast<std::uint32_t>(name.back() - '0');
  name.pop_back();
  const std::size_t space = name.rfind(' ');
  if (space == std::string::npos || space == 0) return std::nullopt;
  for (const Role role : {Role::actor, Role::patient}) {
    if (name.substr(space + 1) == name_of(role)) return ScriptName{name.substr(0, space), role, variant};
  }
  return std::nullopt;
}

const Path* Shelf::find(std::string_view file) const {
  const auto found = files.find(runtime::sba::asset_name(file));
  return found == files.end() ? nullptr : &found->second;
}

Contents::Contents(Path folder, Files& files) : root(std::move(folder)) {
  sources = fill(scripts, *this, files);
  for (Path& path : fill(characters, *this, files)) sources.push_back(std::move(path));
  for (Shelf* shelf : {&images, &sounds, &backgrounds, &background_sounds}) fill(*shelf, *this, files);
  for (const auto& [stem, path] : scripts.files) {
    if (const auto name = read_script_name(path))
      variants[name->action][static_cast<std::size_t>(name->role)].set(name->variant);
  }
}

const Path* Contents::script_for(const std::string& action, Role role, std::int32_t silly) const {
  const auto found = variants.find(action);
  if (found == variants.end()) return nullptr;
  const auto variant = runtime::sba::nearest_variant(found->second[static_cast<std::size_t>(role)], silly);
  return variant ? scripts.find(formatted("{} {}{}", action, name_of(role), *variant)) : nullptr;
}

bool Contents::has_actor(const std::string& action) const {
  return variants.at(action)[static_cast<std::size_t>(Role::actor)].any();
}

bool is_dictionary(const Path& folder, Files& files) {
  return files.find_folder(folder, scripts_folder) && files.find_folder(folder, metadata_folder);
}

std::optional<Path> dictionary_of(const Path& source, Files& files) {
  const Path folder = source.parent_path();
  const std::string_view proper = extension_of(source) == script_extension ? scripts_folder : metadata_folder;
  if (!same_ignoring_case(folder.filename().string(), proper)) return std::nullopt;
  Path root = folder.parent_path();
  if (!is_dictionary(root, files) || files.find_folder(root, proper) != folder) return std::nullopt;
  const Folder::Entry* listed = files.folder(folder).find(source.filename().string());
  const bool is_in = listed != nullptr && listed->name == source.filename() && !listed->name.starts_with('.') &&
                     !is_unitys(source, files);
  return is_in ? std::optional(std::move(root)) : std::nullopt;
}

std::optional<Path> proper_folder_of(const Path& script, Files& files) {
  for (Path folder = script.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    const Path root = folder.parent_path();
    if (same_ignoring_case(folder.filename().string(), scripts_folder) && is_dictionary(root, files))
      return files.find_folder(root, scripts_folder);
  }
  return std::nullopt;
}

}  // namespace gfc::sba
