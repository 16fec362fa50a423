#include "scene/language.h"

#include <algorithm>

#include "base/failure.h"
#include "base/text.h"
#include "scene/check.h"
#include "scene/dump.h"
#include "scene/emit.h"
#include "scene/parse.h"

namespace gfc::scene {
namespace {

constexpr std::string_view extension = ".sif";

/// A location: its generic scene, and those for single timeblocks.
class Location final : public Analysis {
 public:
  Location(const Unit& unit, Context& context) : timeblocks_(context.settings) {
    for (const SourceFile* file : unit) {
      scenes_.push_back(check(*file, parse(*file, context), timeblocks_, context.diagnostics));
    }
  }

  std::vector<Artifact> emit(Files& /*files*/) const override {
    std::vector<Artifact> artifacts;
    artifacts.reserve(scenes_.size());
    for (const Scene& scene : scenes_) artifacts.push_back({scene.source, ".scene", write_scene(scene)});
    return artifacts;
  }

  std::vector<std::string> forms() const override { return {"json"}; }

  std::string dump(const DumpRequest& request) const override {
    const Scene& asked = *std::ranges::find(scenes_, request.file, &Scene::source);
    const std::string timeblock = lower_case(request.timeblock.value_or(asked.timeblock));
    if (request.timeblock && !timeblocks_.contains(timeblock)) {
      throw Failure(formatted("`{}` is not a timeblock; they are {}", timeblock, listed(timeblocks_.all(), "and")));
    }
    if (!asked.timeblock.empty() && timeblock != asked.timeblock) {
      throw Failure(formatted("this scene is for the timeblock {}, not {}", asked.timeblock, timeblock));
    }
    std::vector<const Scene*> stage;
    const auto add = [&](const std::string& wanted) {
      const auto found = std::ranges::find(scenes_, wanted, &Scene::timeblock);
      if (found != scenes_.end()) stage.push_back(wanted == asked.timeblock ? &asked : &*found);
    };
    add("");
    if (!timeblock.empty()) add(timeblock);
    return dump_stage(stage, timeblock, request.assumptions);
  }

 private:
  Timeblocks timeblocks_;
  std::vector<Scene> scenes_;
};

class SceneLanguage final : public Language {
 public:
  std::vector<std::string_view> extensions() const override { return {extension}; }

  std::vector<SettingKey> settings() const override { return {timeblocks_setting}; }

  bool claims(const Path& path, Files& files) const override { return files.may_be_plain_text(path); }

  std::vector<Path> unit_of(const Path& path, Files& files, const Settings& settings) const override {
    const Timeblocks timeblocks(settings);
    const std::string location = timeblocks.split(path).location;
    std::vector<Path> unit;
    for (const Folder::Entry& entry : files.folder(path.parent_path()).starting_with(location)) {
      const bool is_generic_or_specific =
          entry.lowered.ends_with(extension) && timeblocks.split(entry.name).location == location;
      const Path member = path.parent_path() / entry.name;
      if (is_generic_or_specific && !entry.is_folder && claims(member, files)) unit.push_back(member);
    }
    return std::ranges::count(unit, path) != 0 ? unit : std::vector{path};
  }

  std::unique_ptr<Analysis> analyse(const Unit& unit, Context& context) const override {
    return std::make_unique<Location>(unit, context);
  }
};

}  // namespace

const Language& language() {
  static const SceneLanguage instance;
  return instance;
}

}  // namespace gfc::scene
