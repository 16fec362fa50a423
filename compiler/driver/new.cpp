#include <algorithm>
#include <array>

#include "base/ascii.h"
#include "base/text.h"
#include "driver/commands.h"
#include "driver/completions.h"
#include "driver/console.h"
#include "project/disk.h"
#include "project/languages.h"
#include "project/outputs.h"

namespace gfc::driver {
namespace {

struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

/// The files of templates/.
constexpr auto templates = std::to_array<EmbeddedFile>({
#include "templates.inc"
});

/// A new dictionary's characters and background, which are the example dictionary's.
constexpr auto starter_cast = std::to_array<EmbeddedFile>({
#include "starter_cast.inc"
});

struct Creation {
  std::vector<Output> files;
  /// What to do with them.
  std::string next_step;
};

std::string template_text(std::string_view name) { return std::string(find_named(templates, name)->bytes); }

/// As an argument in a shell.
std::string typed(const Path& path) {
  const std::string name = display_path(path), safe = name.starts_with('-') ? "./" + name : name;
  return safe.find_first_of(" !\"#$&'()*;<>?[\\]`{|}~") == std::string::npos ? safe : single_quoted(safe);
}

/// `cave-troll` gives `CaveTroll`. SBL's names are ASCII, and start with a letter.
std::string monster_name(const Path& file) {
  std::string name;
  bool starts_word = true;
  for (const char c : file.stem().string()) {
    const bool is_plain = is_letter_or_digit(c);
    if (is_plain) name += starts_word ? upper_case({&c, 1}) : std::string(1, c);
    starts_word = !is_plain && is_ascii({&c, 1});
  }
  return name.empty() || is_digit(name.front()) ? "Monster" + name : name;
}

/// The extension may have been given already.
Path with_extension(const Path& path, std::string_view extension) {
  if (extension_of(path) == extension) return path;
  if (language_of(path) != nullptr)
    throw Failure(
        formatted("this kind is written as a {} file; give its name without {}", extension, extension_of(path)));
  return Path(path) += extension;
}

Creation one_source(const Path& name, std::string_view model, std::string_view command) {
  const Path path = with_extension(name, extension_of(model));
  std::string text = template_text(model);
  constexpr std::string_view gap = "Starter";
  const std::string monster = monster_name(path);
  for (std::size_t at = text.find(gap); at != std::string::npos; at = text.find(gap, at + monster.size()))
    text.replace(at, gap.size(), monster);
  Disk disk;
  if (language_of(path)->is_product(path, disk))
    throw Failure(formatted("`{}` would be taken for the output of the film beside it", display_path(path)));
  return {{{path, text}}, formatted("try `gfc {0} {1}` and `gfc test {1}`", command, typed(path))};
}

Creation dictionary(const Path& folder) {
  Creation creation{{}, formatted("try `gfc animate \"The robot greeted the cat.\" --dictionary {}`", typed(folder))};
  constexpr std::string_view prefix = "dictionary/";
  for (const auto& [name, bytes] : templates) {
    if (name.starts_with(prefix)) creation.files.push_back({folder / name.substr(prefix.size()), std::string(bytes)});
  }
  for (const auto& [name, bytes] : starter_cast) creation.files.push_back({folder / name, std::string(bytes)});
  return creation;
}

Creation workflow(const Path& name) {
  const std::string next_step = "fill in GFC_URL there with the address of gfc's archive";
  if (same_ignoring_case(name.stem().string(), "gitlab"))
    return {{{name.parent_path() / ".gitlab-ci.yml", template_text("gitlab.yml")}}, next_step};
  const Path file = name.parent_path() / ".github/workflows" / name.filename();
  return {{{extension_of(file) == ".yaml" ? file : with_extension(file, ".yml"), template_text("github.yml")}},
          next_step};
}

struct Kind {
  std::string_view name;
  Creation (*create)(const Path& name);
};

constexpr std::array<Kind, 6> kinds{
    {{"film", [](const Path& name) { return one_source(name, "film.mlf", "run"); }},
     {"scene", [](const Path& name) { return one_source(name, "scene.sif", "dump"); }},
     {"movie", [](const Path& name) { return one_source(name, "movie.movie", "run"); }},
     {"dictionary", dictionary},
     {"monster", [](const Path& name) { return one_source(name, "monster.sbl", "run"); }},
     {"ci", workflow}}};

}  // namespace

std::vector<std::string> template_kinds() { return names_in(kinds); }

Status create(const NewOptions& options) {
  if (!options.name && options.kind != "ci")
    throw Failure(formatted("{} needs a name, as in `gfc new {} intro`", with_article(options.kind), options.kind));
  const std::string name = options.name.value_or("gfc");
  const std::string last = (options.kind == "dictionary" ? absolute_path(name) : Path(name)).filename().string();
  if (last.empty() || last.starts_with('.'))
    throw Failure(formatted("`{}` does not end in a name for the file, or ends in a hidden one", name));
  const Creation creation = find_named(kinds, options.kind)->create(absolute_path(name));
  Disk disk;
  for (const Output& file : creation.files) {
    std::error_code absent;
    // Names that differ only in case are one name on many of a team's disks.
    const Folder::Entry* twin = disk.folder(file.path.parent_path()).find(file.path.filename().string());
    const Path taken = twin != nullptr ? file.path.parent_path() / twin->name : file.path;
    if (exists(symlink_status(taken, absent))) throw Failure(formatted("`{}` exists already", display_path(taken)));
  }
  write_outputs(creation.files);
  const std::string what = creation.files.size() == 1 ? display_path(creation.files.front().path)
                                                      : formatted("{} to {}", counted(creation.files.size(), "file"),
                                                                  display_path(absolute_path(name)));
  print(printable(formatted("wrote {}; {}", what, creation.next_step)) + '\n');
  return Status::done;
}

}  // namespace gfc::driver
