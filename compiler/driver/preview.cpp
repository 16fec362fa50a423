#include "driver/checking.h"
#include "driver/pages.h"
#include "preview/previews.h"

namespace gfc::driver {
namespace {

std::vector<std::string> options_for(const std::string& extension) {
  if (extension == ".sif") return {"--timeblock"};
  if (extension == ".sba") return {"--patient", "--seed"};
  if (extension == ".meta") return {"--seed"};
  if (extension == ".sbl") return {"--map", "--monster", "--count", "--ticks", "--seed"};
  return {};
}

Buffers read_unsaved() {
  const Json texts = Json::parse(read_input(), nullptr, false);
  if (!texts.is_object() || !std::ranges::all_of(texts, &Json::is_string))
    throw Failure(R"(--unsaved takes texts by their paths on standard input, as in {"a.sif": "[GENERAL]"})");
  Buffers buffers;
  for (const auto& [path, text] : texts.items()) buffers[absolute_path(path)] = text.get<std::string>();
  return buffers;
}

}  // namespace

Status write_preview(const PreviewOptions& options) {
  const preview::Request request{absolute_path(options.file),
                                 options.seed,
                                 {options.monster, options.count, path_in(options.map)},
                                 options.ticks,
                                 path_in(options.patient),
                                 options.timeblock};
  refuse_others(options.given, options_for(extension_of(request.file)), request.file);
  if (request.patient && extension_of(*request.patient) != ".sba") throw Failure("--patient takes an .sba file");
  const Buffers unsaved = options.reads_unsaved ? read_unsaved() : Buffers();
  Project project;
  project.files().overlay(unsaved);
  preview::Page page = preview::page_for(request, project);
  return publish(page, options.output, project, options.format == "json");
}

}  // namespace gfc::driver
