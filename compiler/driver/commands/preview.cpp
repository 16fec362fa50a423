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

const Option unsaved_option{"--unsaved",
                            "For an editor: read texts to use in place of files, as a JSON object on standard input"};

Buffers read_unsaved() {
  const Json texts = parse_json(read_input()).value_or(Json());
  if (!texts.is_object() || !std::ranges::all_of(texts, &Json::is_string))
    throw Failure(R"(--unsaved takes texts by their paths on standard input, as in {"a.sif": "[GENERAL]"})");
  Buffers buffers;
  for (const auto& [path, text] : texts.items()) buffers[absolute_path(path)] = text.get<std::string>();
  return buffers;
}

Status write_preview(const Arguments& arguments) {
  const Path file = file_in(arguments);
  registry::vet_preview(file, arguments);
  const Buffers unsaved = arguments.has(unsaved_option) ? read_unsaved() : Buffers();
  Project project;
  project.files().overlay(unsaved);
  preview::Page page = registry::page_for(file, arguments, project);
  return publish(page, output_in(arguments), project, format_in(arguments) == "json");
}

}  // namespace

Command preview_command() {
  std::vector<Option> options{file_argument("A source of any language"),
                              output_option("The page, or - for standard output")};
  std::ranges::move(registry::preview_options(), std::back_inserter(options));
  options.insert(options.end(), {page_format_option(), unsaved_option});
  return {{"preview", "Write a page that shows or plays a source, and works offline",
           "  gfc preview story.axi -o story.html  the story's graph, to play through\n"
           "  gfc preview din.sif -o din.html --timeblock 110a\n"
           "  gfc preview guard.sbl -o fight.html --map cellar.map --ticks 1000",
           std::move(options)},
          write_preview};
}

}  // namespace gfc::driver
