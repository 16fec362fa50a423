#include "project/git.h"

#include <ranges>

#include "support/os/process.h"

namespace gfc::git {
namespace {

constexpr std::string_view repository_name = ".git";
constexpr std::string_view index_name = "index";

/// Runs git, and gives what it prints. The `GIT_` variables are removed, since in a hook they point every command at
/// one repository. An editor also opens folders that it does not trust, so the two ways in which a repository's
/// settings could make git run a program are turned off: a file system monitor, and a transport for missing objects.
std::string run_git(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"git", "-c", "core.fsmonitor=false"});
  std::vector<std::string> variables = os::environment();
  std::erase_if(variables, [](const std::string& variable) { return variable.starts_with("GIT_"); });
  variables.emplace_back("GIT_ALLOW_PROTOCOL=");
  return os::output_of(arguments, variables);
}

Ignored ask(const Path& repository, const Path& work_tree, const Path& folder) {
  const std::string names = run_git({"-C", folder, "--git-dir", repository, "--work-tree", work_tree, "ls-files", "-z",
                                     "--others", "--ignored", "--exclude-standard", "--directory"});
  Ignored ignored;
  for (const auto part : std::views::split(names, '\0')) {
    std::string_view name(part.begin(), part.end());
    if (name == "./") return {};
    if (name.ends_with('/')) name.remove_suffix(1);
    if (!name.empty()) ignored.paths.insert(folder / name);
  }
  return ignored;
}

/// Git reads .gitignore files only for a repository, so this lends it an empty one.
Ignored ask_without_repository(const Path& work_tree, const Path& folder) {
  const std::optional<Path> repository = os::make_temporary_folder("gfc-git-");
  if (!repository) return {};
  run_git({"init", "--quiet", "--bare", "--template=", *repository});
  Ignored ignored = ask(*repository, work_tree, folder);
  std::error_code left_behind;
  remove_all(*repository, left_behind);
  return ignored;
}

}  // namespace

bool is_repository(const Path& folder) {
  std::error_code absent;
  return exists(folder / repository_name, absent);
}

bool decides_what_is_ignored(const Path& file) {
  return file.filename() == ignore_file_name ||
         (file.filename() == index_name && file.parent_path().filename() == repository_name);
}

std::optional<Ignored> ignored_in(const Path& folder, const Path& project_root, Disk& disk) {
  // Git sees a folder where it really is.
  std::vector<Path> upwards{disk.real_path(folder)};
  while (!is_repository(upwards.back()) && upwards.back().has_relative_path())
    upwards.push_back(upwards.back().parent_path());
  const bool is_in_repository = is_repository(upwards.back());
  if (!is_in_repository) {
    const auto root = std::ranges::find(upwards, project_root.empty() ? Path() : disk.real_path(project_root));
    upwards.erase(root != upwards.end() ? root + 1 : upwards.begin() + 1, upwards.end());
  }
  // Looking at each also tells whoever watches the disk.
  const auto rules =
      std::ranges::count_if(upwards, [&](const Path& at) { return disk.is_file(at / ignore_file_name); });
  const Path& top = upwards.back();
  if (!is_in_repository) return rules != 0 ? std::optional(ask_without_repository(top, folder)) : std::nullopt;
  Ignored ignored = ask(top / repository_name, top, folder);
  ignored.index = top / repository_name / index_name;
  return ignored;
}

}  // namespace gfc::git
