#include "driver/checking.h"
#include "driver/printing.h"
#include "registry/requests.h"

namespace gfc::driver {
namespace {

Option page_format_option() {
  return {.name = "--format",
          .help = "For an editor: the page, or only its data",
          .kind = Option::Kind::choice,
          .choices = {"html", "json"}};
}

Status write_preview(const Arguments& arguments) {
  const Path file = file_in(arguments);
  registry::vet_preview(file, arguments);
  const Buffers unsaved = read_unsaved(arguments);
  Project project;
  project.files().overlay(unsaved);
  preview::Page page = registry::page_for(file, arguments, project);
  return publish(page, output_in(arguments), project, format_in(arguments) == "json");
}

}  // namespace

Command preview_command() {
  std::vector<Option> options{file_argument("A source of any language, or a .nird"),
                              output_option("The page, or - for standard output")};
  std::ranges::move(registry::preview_options(), std::back_inserter(options));
  options.insert(options.end(), {page_format_option(), unsaved_option});
  return {{"preview", "Write a page that shows or plays a source, and works offline",
           "  gfc preview story.axi -o story.html  the story's graph, to play through\n"
           "  gfc preview din.sif -o din.html --timeblock 110a\n"
           "  gfc preview guard.sbl -o fight.html --map cellar.map --ticks 1000\n"
           "  gfc preview fight.nird -o fight.html --from 9000",
           std::move(options)},
          write_preview};
}

}  // namespace gfc::driver
