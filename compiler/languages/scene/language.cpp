#include "languages/scene/language.h"

#include <algorithm>

#include "core/binaries.h"
#include "languages/scene/check/check.h"
#include "languages/scene/check/passes.h"
#include "languages/scene/codes.h"
#include "languages/scene/emit/emit.h"
#include "languages/scene/ide/ide.h"
#include "languages/scene/stages/stages.h"
#include "languages/scene/syntax/block_comments.h"
#include "languages/scene/syntax/parse.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

constexpr std::string_view extension = ".sif";
constexpr std::string_view output_extension = ".scene";
constexpr auto load_scene = load_binary<runtime::scene::File>;

/// A location: its generic scene, and those for single timeblocks.
class SceneAnalysis final : public Analysis {
 public:
  SceneAnalysis(const Unit& unit, Context& context) : timeblocks_(context.settings) {
    std::vector<NameInCondition> names;
    for (const SourceFile* file : unit) {
      syntax::Scene written = parse(*file, context);
      check_block_comments(*file, context.diagnostics);
      if (context.index != nullptr) index_headers(written, names, *context.index);
      scenes_.push_back(check(*file, std::move(written), timeblocks_, context.diagnostics));
    }
    const bool is_misnamed = report_unknown_timeblock(context.diagnostics);
    const std::vector<const Scene*> staged = one_for_each_timeblock(context.diagnostics);
    check_stages(staged, staged.front()->timeblock.empty() && !is_misnamed, timeblocks_, context);
    if (context.index != nullptr) index_lines(staged, names, timeblocks_, *context.index);
    check_assets(scenes_, context);
    for (const Scene& scene : scenes_) check_conventions(scene, timeblocks_, context);
  }

  const std::vector<Scene>& scenes() const { return scenes_; }

  std::vector<Artifact> emit(Files& /*files*/) const override {
    std::vector<Artifact> artifacts;
    artifacts.reserve(scenes_.size());
    for (const Scene& scene : scenes_)
      artifacts.push_back({scene.source, std::string(output_extension), write_scene(scene, timeblocks_)});
    return artifacts;
  }

  std::vector<std::string> forms() const override { return {"json"}; }

  std::string dump(const DumpRequest& request) const override {
    const auto built = [&](const Scene& scene) {
      return load_scene(scene.source->path(), write_scene(scene, timeblocks_));
    };
    const auto other_file = [&](const std::string& timeblock) {
      const auto found = std::ranges::find(scenes_, timeblock, &Scene::timeblock);
      return found != scenes_.end() ? std::optional(built(*found)) : std::nullopt;
    };
    return dump_stage(built(*std::ranges::find(scenes_, request.file, &Scene::source)), other_file, timeblocks_,
                      request);
  }

 private:
  /// `hal110p.sif` was meant for the location `hal`, but makes one of its own.
  bool report_unknown_timeblock(Diagnostics& diagnostics) const {
    const Scene& scene = scenes_.front();
    const auto ending = Timeblocks::lookalike_ending(scene.source->path().stem().string());
    if (!ending || !scene.timeblock.empty()) return false;
    diagnostics.report(codes::sif::unknown_timeblock, scene.source->whole().at_start(),
                       "this file's name ends in `{}`, which is not a timeblock, so it joins no stage; they are {}",
                       *ending, listed(timeblocks_.all(), "and"));
    return true;
  }

  /// With the generic file first.
  std::vector<const Scene*> one_for_each_timeblock(Diagnostics& diagnostics) const {
    std::vector<const Scene*> chosen;
    for (const Scene& scene : scenes_) {
      const auto rival = std::ranges::find(chosen, scene.timeblock, &Scene::timeblock);
      if (rival == chosen.end()) {
        chosen.insert(scene.timeblock.empty() ? chosen.begin() : chosen.end(), &scene);
      } else {
        diagnostics.report(codes::sif::duplicate_file, scene.source->whole().at_start(),
                           "the game ignores letter case, so it cannot tell this file from `{}`; gfc takes that one",
                           excerpt((*rival)->source->path().filename().string()));
      }
    }
    return chosen;
  }

  Timeblocks timeblocks_;
  std::vector<Scene> scenes_;
};

/// The location's other file is looked for beside it.
std::string dump_output(const Path& output, const DumpRequest& request, Files& files) {
  runtime::scene::File file = load_scene(output, files.bytes(output));
  const Timeblocks timeblocks(file.timeblocks);
  const std::string location = timeblocks.split(file.name).location;
  const auto other_file = [&](const std::string& timeblock) {
    const Folder::Entry* entry =
        files.folder(output.parent_path()).find(formatted("{}{}{}", location, timeblock, output_extension));
    if (entry == nullptr) return std::optional<runtime::scene::File>();
    const Path path = output.parent_path() / entry->name;
    return std::optional(load_scene(path, files.bytes(path)));
  };
  return dump_stage(std::move(file), other_file, timeblocks, request);
}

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
    return std::make_unique<SceneAnalysis>(unit, context);
  }

  ReadBack read_back() const override { return {{output_extension}, {"json"}, dump_output}; }

  std::vector<Edit> format(const SourceFile& file, ParseContext& context) const override {
    return format_scene(file, context);
  }

  Tokens tokens(const SourceFile& file) const override { return lex_into_braces(file); }

  void suggest(const Cursor& cursor, Suggestions& suggestions) const override { scene::suggest(cursor, suggestions); }
};

}  // namespace

const Option timeblock_option{"--timeblock", "The stage to show", Option::Kind::text, "NAME"};
const Option assume_option{.name = "--assume",
                           .help = "The value of a Sheep call (default: 0)",
                           .kind = Option::Kind::text,
                           .value_name = "CALL=N",
                           .count = {1, Option::unbounded}};

const Language& language() {
  static const SceneLanguage instance;
  return instance;
}

const std::vector<Scene>& scenes_of(const Analysis& analysis) {
  return dynamic_cast<const SceneAnalysis&>(analysis).scenes();
}

}  // namespace gfc::scene
