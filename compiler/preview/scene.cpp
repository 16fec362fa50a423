#include "languages/scene/emit/emit.h"
#include "languages/scene/functions.h"
#include "languages/scene/language.h"
#include "preview/previews.h"
#include "support/escaping.h"

namespace gfc::preview {
namespace {

/// Every point on the floor that any stage could have, as x and z, so that the room stays still as its stage changes.
Json landmarks_of(const std::vector<scene::Scene>& scenes) {
  Json points = Json::array();
  for (const scene::Scene& scene : scenes) {
    scene::for_each_written_field(scene, [&](const scene::Entry& entry, const scene::Field& field) {
      const auto* numbers = std::get_if<std::vector<double>>(&field.value);
      if (numbers == nullptr || entry.schema->head == scene::Head::keyword) return;
      if (field.schema->name == "pos") points.push_back({numbers->at(0), numbers->at(2)});
      if (field.schema->type != scene::Type::rectangle) return;
      points.push_back({numbers->at(0), numbers->at(1)});
      points.push_back({numbers->at(2), numbers->at(3)});
    });
  }
  return points;
}

Json known_functions() {
  Json functions = Json::array();
  for (const scene::FunctionSchema& function : scene::functions()) {
    functions.push_back({{"name", function.name},
                         {"isYesOrNo", function.answer == scene::Answer::zero_or_one},
                         {"isCount", function.answer == scene::Answer::count},
                         {"meaning", function.documentation}});
  }
  return functions;
}

}  // namespace

void show_scene(const Request& request, Project& project, Page& page) {
  const scene::Timeblocks timeblocks(project.configuration_in(request.file.parent_path()).settings);
  const std::string timeblock = scene::chosen_timeblock(timeblocks.split(request.file).timeblock, timeblocks,
                                                        request.arguments.text(scene::timeblock_option));
  const AnalysedUnit unit = project.analyse(request.file);
  const Analysis* analysis = page.admit(unit);
  if (analysis == nullptr) return;

  const std::vector<scene::Scene>& scenes = scene::scenes_of(*analysis);
  Json files = Json::array();
  for (const scene::Scene& scene : scenes) {
    // The page finds a source by the name that its binary holds.
    page.source(*scene.source);
    files.push_back({{"timeblock", scene.timeblock}, {"bytes", base64(scene::write_scene(scene, timeblocks))}});
  }
  page.show({{"timeblocks", timeblocks.all()},
             {"timeblock", timeblock},
             {"files", std::move(files)},
             {"functions", known_functions()},
             {"landmarks", landmarks_of(scenes)}});
}

}  // namespace gfc::preview
