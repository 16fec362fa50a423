#include <cmath>

#include "base/limits.h"
#include "base/readable.h"
#include "driver/checking.h"
#include "driver/json_output.h"
#include "driver/pages.h"
#include "driver/runners.h"
#include "driver/timelines.h"
#include "engine/dictionaries.h"
#include "engine/scripts.h"
#include "preview/previews.h"

namespace gfc::driver {
namespace {

using runtime::sba::Casting;
using runtime::sba::file_of;
using runtime::sba::Role;
using runtime::sba::Sprite;
using runtime::sba::Stage;

/// A sentence that has been played to its end.
struct Scene {
  const sba::Sentence* sentence;
  /// In ticks from the start of the story.
  std::uint64_t start;
  Casting actor;
  Casting patient;
  const sba_background* background;
  runtime::sba::Timeline timeline;
};

std::string story_json(const std::vector<Scene>& scenes) {
  Json story, sentences;
  for (const Scene& scene : scenes) {
    add_timeline(story, scene.timeline, scene.start);
    const sba_background* place = scene.background;
    sentences.push_back(
        {{"actor", scene.sentence->actor},
         {"action", scene.sentence->action},
         {"patient", scene.patient.character != nullptr ? Json(scene.sentence->patient) : Json()},
         {"background", place != nullptr ? Json(place->name) : Json()},
         {"actor_script", file_of(scene.actor.script->path)},
         {"patient_script", scene.patient.script != nullptr ? Json(file_of(scene.patient.script->path)) : Json()},
         {"background_sound", place != nullptr && place->sound != nullptr ? Json(file_of(place->sound)) : Json()},
         {"start", seconds(scene.start)},
         {"end", seconds(scene.start + scene.timeline.duration)}});
  }
  story["sentences"] = std::move(sentences);
  return json_document(story);
}

std::string heading_of(const Scene& scene) {
  const auto part_of = [](const Casting& casting) {
    return formatted("{} ({})", casting.character->name,
                     casting.script != nullptr ? file_of(casting.script->path) : "idle");
  };
  std::vector<std::string> parts{part_of(scene.actor), scene.sentence->action};
  if (scene.patient.character != nullptr) parts.push_back(part_of(scene.patient));
  if (scene.background != nullptr) parts.emplace_back(scene.background->name);
  return printable(joined(parts, " / ")) + '\n';
}

std::string story_text(const std::vector<Scene>& scenes) {
  std::string text;
  for (const Scene& scene : scenes) {
    const sba::Sentence& sentence = *scene.sentence;
    const RoleNames names{sentence.actor,
                          sentence.patient == sentence.actor ? "other " + sentence.patient : sentence.patient};
    text += heading_of(scene) + timeline_table(scene.timeline, scene.start, names);
    text += &scene == &scenes.back() ? final_poses(scene.timeline, scene.start, names) : "\n";
  }
  return text;
}

/// Without the noise in its last digits, and never -0.
float rounded(float number) { return std::round(number * 1000) / 1000 + 0; }

std::string draw_list_json(const std::vector<Sprite>& sprites) {
  Json list = Json::array();
  for (const Sprite& sprite : sprites) {
    const auto [a, b, c, d, e, f] = sprite.transform;
    Json transform = Json::array();
    for (const float number : {a, b, c, d, e, f}) transform.push_back(json_of(rounded(number)));
    list.push_back({{"image", sprite.image->path},
                    {"width", sprite.image->width},
                    {"height", sprite.image->height},
                    {"transform", std::move(transform)},
                    {"depth", sprite.depth},
                    {"who", sprite.who ? Json(sba::name_of(*sprite.who)) : Json()}});
  }
  return json_document({{"draw", std::move(list)}});
}

std::string draw_list_text(const std::vector<Sprite>& sprites) {
  std::string text = "depth  who      transform                                            image\n";
  for (const Sprite& sprite : sprites) {
    const auto [a, b, c, d, e, f] = sprite.transform;
    text += formatted("{:5}  {:<7}  {:6.3f} {:6.3f} {:6.3f} {:6.3f} {:11.3f} {:11.3f}  {}\n", sprite.depth,
                      sprite.who ? sba::name_of(*sprite.who) : "", rounded(a), rounded(b), rounded(c), rounded(d),
                      rounded(e), rounded(f), printable(sprite.image->path));
  }
  return text;
}

/// After the story's end, its last picture.
std::vector<Sprite> draw_list_at(double time, const std::vector<sba::Sentence>& story, Stage stage) {
  double left = time;
  for (const sba::Sentence& sentence : story) {
    engine::start_sentence(stage, sentence);
    left = stage.tick(time, left);
    if (!stage.has_ended()) break;
  }
  return stage.draw_list();
}

Status play(const std::vector<sba::Sentence>& story, const engine::CompiledDictionary& dictionary,
            const AnimateOptions& options) {
  Stage stage(dictionary.get(), options.seed);
  std::vector<Scene> scenes;
  std::uint64_t elapsed = 0;
  for (const sba::Sentence& sentence : story) {
    engine::start_sentence(stage, sentence);
    stage.tick(seconds(elapsed), seconds(runtime::sba::longest_timeline));
    const Scene& scene = scenes.emplace_back(Scene{&sentence, elapsed, stage.casting(Role::actor),
                                                   stage.casting(Role::patient), stage.background(), stage.timeline()});
    elapsed += scene.timeline.duration;
    Diagnostics diagnostics;
    engine::report_cut_off(scene.timeline, *dictionary.source_of(scene.actor.script),
                           dictionary.source_of(scene.patient.script), diagnostics);
    if (diagnostics.count() != 0) return report_errors(diagnostics.take());
  }
  if (options.at) {
    const std::vector<Sprite> sprites = draw_list_at(*options.at, story, Stage(dictionary.get(), options.seed));
    print(options.format == "json" ? draw_list_json(sprites) : draw_list_text(sprites));
  } else {
    print(options.format == "json" ? story_json(scenes) : story_text(scenes));
  }
  return Status::done;
}

/// Each argument is a sentence or more, unless the shell has split one into its words.
std::string story_in(const std::vector<std::string>& arguments) {
  if (arguments.size() == 1 && extension_of(arguments.front()) == ".txt")
    throw Failure(formatted("to read a story from a file, write `--file {}`", arguments.front()));
  const auto has_space = [](const std::string& argument) { return argument.find(' ') != std::string::npos; };
  return joined(arguments, std::ranges::all_of(arguments, has_space) ? "\n\n" : " ");
}

}  // namespace

Status animate(const AnimateOptions& options) {
  if (!options.file && options.sentences.empty())
    throw Failure("give a sentence, as in `gfc animate 'The dragon ate the broccoli.' --dictionary DIR`");
  if (options.at && *options.at < 0) throw Failure("--at is a time of 0 or more");
  Project project;
  const sba::Contents contents = engine::contents_of(options.dictionary, project);

  const SourceFile typed("<story>", story_in(options.sentences));
  const SourceFile* text = options.file ? project.files().source(absolute_path(*options.file)) : &typed;
  if (text == nullptr)
    throw Failure(formatted("the story is larger than the limit of {} MiB", limits::source_bytes / limits::mebibyte));
  Diagnostics diagnostics;
  const std::vector<sba::Sentence> story =
      require_text(*text, diagnostics) ? sba::read_story(*text, contents, diagnostics) : std::vector<sba::Sentence>();
  const Path story_path = options.file ? text->path() : contents.root / "story";
  preview::Page page(preview::Kind::story, story_path.filename().string(), story_path.parent_path());
  page.add_subject(contents.root);
  if (options.file) page.add_subject(story_path);
  if (diagnostics.count() != 0) {
    page.report(diagnostics.take());
    return options.page ? publish(page, *options.page, project) : report_errors(page.diagnostics());
  }

  const AnalysedUnit unit = engine::analyse_for(story, contents, project);
  if (options.page) {
    preview::show_story(story, unit, project.files(), engine_of(options), options.seed, page);
    const Status status = publish(page, *options.page, project);
    if (status != Status::done || !options.format) return status;
  } else if (!report_unit(unit)) {
    return Status::errors;
  }
  const engine::CompiledDictionary dictionary(*unit.analysis, project.files(), engine::stage_externs(),
                                              engine_of(options));
  return play(story, dictionary, options);
}

}  // namespace gfc::driver
