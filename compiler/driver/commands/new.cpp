#include <array>

#include "driver/commands/commands.h"
#include "driver/console.h"
#include "registry/registry.h"

namespace gfc::driver {
namespace {

const Option name_argument{"NAME", "Its name, perhaps after a folder", Option::Kind::text};

registry::NewFiles new_workflow(const Path& name) {
  static constexpr auto workflows = std::to_array<registry::EmbeddedFile>({
#include "workflows.inc"
  });
  const auto written_to = [](Path file, std::string_view model) -> registry::NewFiles {
    return {{{std::move(file), std::string(find_named(workflows, model)->bytes)}},
            "fill in GFC_URL there with the address of gfc's archive"};
  };
  if (same_ignoring_case(name.stem().string(), "gitlab"))
    return written_to(name.parent_path() / ".gitlab-ci.yml", "gitlab.yml");
  const Path file = name.parent_path() / ".github/workflows" / name.filename();
  return written_to(extension_of(file) == ".yaml" ? file : registry::with_extension(file, ".yml"), "github.yml");
}

std::vector<registry::Template> all_templates() {
  std::vector<registry::Template> templates;
  for (const registry::Entry* entry : registry::entries()) {
    if (entry->starter.create != nullptr) templates.push_back(entry->starter);
  }
  templates.push_back({"ci", new_workflow});
  return templates;
}

Option kind_argument() {
  return {.name = "KIND",
          .help = "What to write",
          .kind = Option::Kind::choice,
          .choices = names_in(all_templates()),
          .is_required = true};
}

Status create(const Arguments& arguments) {
  const registry::Template chosen = *find_named(all_templates(), arguments.text_or(kind_argument(), ""));
  if (!arguments.text(name_argument) && chosen.create != new_workflow)
    throw Failure(formatted("{} needs a name, as in `gfc new {} intro`", with_article(chosen.name), chosen.name));
  const std::string name = arguments.text(name_argument).value_or("gfc");
  const std::string last = (chosen.is_folder ? absolute_path(name) : Path(name)).filename().string();
  if (last.empty() || last.starts_with('.'))
    throw Failure(formatted("`{}` does not end in a name for the file, or ends in a hidden one", name));
  const registry::NewFiles creation = chosen.create(absolute_path(name));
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

}  // namespace

Command new_command() {
  return {{"new",
           "Write a small working source to start from, or a CI workflow",
           "  gfc new monster ai/guard             ai/guard.sbl, with a test\n"
           "  gfc new dictionary words             a folder with two characters and a verb\n"
           "  gfc new ci github                    .github/workflows/github.yml\n"
           "  gfc new ci gitlab                    .gitlab-ci.yml",
           {kind_argument(), name_argument}},
          create};
}

}  // namespace gfc::driver
