#include "preview/stage_recording.h"

#include "engine/dictionaries.h"
#include "support/escaping.h"

namespace gfc::preview {
namespace {

using runtime::sba::Role;
using runtime::sba::Sprite;
using runtime::sba::ticks_per_second;

constexpr std::uint32_t most_minutes = 20;
constexpr std::uint32_t most_ticks = most_minutes * 60 * ticks_per_second;

class StageRecorder {
 public:
  StageRecorder(const Production& production, std::uint32_t seed, Page& page)
      : production_(production), page_(page), stage_(production.dictionary, seed) {}

  /// False once there is no room for more.
  bool play(const sba::Sentence& sentence) {
    engine::start_sentence(stage_, sentence);
    const std::uint32_t start = now_;
    draw();
    while (!stage_.has_ended() && now_ < most_ticks) {
      stage_.tick(0, 1.0 / ticks_per_second);
      ++now_;
      draw();
    }
    for (const runtime::sba::SoundEvent& event : stage_.take_sounds())
      cues_.push_back({{"tick", start + event.time}, {"sound", sound(event.path)}});
    const sba_background* place = stage_.background();
    sentences_.push_back(
        {{"text", text_of(sentence)},
         {"place", page_.place(sentence.span)},
         {"start", start},
         {"end", now_},
         {"ambience", place != nullptr && place->sound != nullptr ? Json(sound(place->sound)) : Json()},
         {"parts", parts(start)}});
    return now_ < most_ticks;
  }

  Json finish() {
    return {{"width", runtime::sba::stage_width}, {"height", runtime::sba::stage_height},
            {"ticksPerSecond", ticks_per_second}, {"pictures", std::move(pictures_)},
            {"sounds", std::move(sounds_)},       {"sentences", std::move(sentences_)},
            {"cues", std::move(cues_)},           {"frames", std::move(frames_)}};
  }

 private:
  std::string text_of(const sba::Sentence& sentence) const {
    if (sentence.span.file != nullptr) return std::string(sentence.span.text());
    if (!production_.caption.empty()) return std::string(production_.caption);
    std::vector<std::string> words{sentence.actor, sentence.action, sentence.patient, sentence.background};
    std::erase(words, "");
    return joined(words, " / ");
  }

  std::size_t picture(const sba_image& image) {
    const auto [found, is_new] = picture_indices_.try_emplace(image.path, pictures_.size());
    if (is_new) {
      pictures_.push_back({{"name", image.path},
                           {"url", formatted("data:{};base64,{}", production_.picture_type,
                                             base64(production_.bytes_of(image.path)))}});
    }
    return found->second;
  }

  std::size_t sound(const char* path) {
    const auto [found, is_new] = sound_indices_.try_emplace(path, sounds_.size());
    if (is_new) sounds_.push_back({{"name", path}, {"bytes", base64(production_.bytes_of(path))}});
    return found->second;
  }

  void draw() {
    std::vector<Sprite> sprites = stage_.draw_list();
    if (!frames_.empty() && sprites == last_drawn_) return;
    Json drawn = Json::array();
    for (const Sprite& sprite : sprites) {
      const auto [a, b, c, d, e, f] = sprite.transform;
      drawn.push_back({picture(*sprite.image), sprite.who ? Json(*sprite.who) : Json(), rounded(a, 3), rounded(b, 3),
                       rounded(c, 3), rounded(d, 3), rounded(e, 1), rounded(f, 1)});
    }
    frames_.push_back({{"tick", now_}, {"sprites", std::move(drawn)}});
    last_drawn_ = std::move(sprites);
  }

  Json parts(std::uint32_t start) {
    const runtime::sba::Timeline timeline = stage_.timeline();
    Json parts = Json::array();
    for (const Role role : {Role::actor, Role::patient}) {
      const auto [character, script] = stage_.casting(role);
      if (character == nullptr) continue;
      Json actions = Json::array();
      for (const runtime::sba::Action& action : timeline.actions) {
        if (action.who != role || script == nullptr) continue;
        actions.push_back({{"name", action.emotion.empty() ? action.name : action.emotion},
                           {"line", action.line},
                           {"start", start + action.start},
                           {"end", action.end ? start + *action.end : now_}});
      }
      parts.push_back({{"character", character->name},
                       {"source", script != nullptr ? Json(page_.source(production_.source_of(*script))) : Json()},
                       {"actions", std::move(actions)}});
    }
    return parts;
  }

  const Production& production_;
  Page& page_;
  runtime::sba::Stage stage_;
  /// In ticks from the start of the story.
  std::uint32_t now_ = 0;
  std::vector<Sprite> last_drawn_;
  std::map<std::string_view, std::size_t> picture_indices_, sound_indices_;
  Json pictures_ = Json::array(), sounds_ = Json::array(), sentences_ = Json::array(), cues_ = Json::array(),
       frames_ = Json::array();
};

}  // namespace

void record_sentences(const std::vector<sba::Sentence>& story, const Production& production, std::uint32_t seed,
                      Page& page) {
  StageRecorder recorder(production, seed, page);
  for (const sba::Sentence& sentence : story) {
    if (recorder.play(sentence)) continue;
    page.note(formatted("A page holds only the first {} minutes of a story.", most_minutes));
    break;
  }
  page.show(recorder.finish());
}

}  // namespace gfc::preview
