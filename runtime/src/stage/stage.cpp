#include <algorithm>
#include <map>
#include <utility>

#include <gfc/detail/performance.h>
#include <gfc/dictionary_rules.h>
#include <gfc/stage.h>

#include "stage_sprites.h"

namespace gfc::runtime::sba {
namespace {

/// So that the error in a sum of frames does not hold a tick back.
constexpr double tolerance_in_ticks = 0.001;

template <typename Named>
const Named* find_named(const Named* all, std::uint32_t count, std::string_view word) {
  const std::string plain = plain_name(word);
  const Named* found = std::find_if(all, all + count, [&](const Named& each) { return each.name == plain; });
  return found == all + count ? nullptr : found;
}

Casting cast(const sba_dictionary& dictionary, std::string_view name, std::string_view action, Role role) {
  const sba_character* character = find_named(dictionary.characters, dictionary.character_count, name);
  if (character == nullptr) return {};
  const std::string plain_action = plain_name(action);
  std::array<const sba_script*, SBA_LEVELS> scripts{};
  std::bitset<SBA_LEVELS> variants;
  for (const sba_script& script : std::span(dictionary.scripts, dictionary.script_count)) {
    if (static_cast<Role>(script.role) != role || script.action != plain_action) continue;
    scripts.at(script.variant) = &script;
    variants.set(script.variant);
  }
  const auto variant = nearest_variant(variants, character->traits[SBA_SILLY]);
  return {character, variant ? scripts[*variant] : nullptr};
}

/// Sounds or pictures, by the names that scripts have for them.
template <typename Asset>
class Assets {
 public:
  void add(const char* path, const Asset* asset) { by_name_.emplace(asset_name(file_of(path)), asset); }

  const Asset* find(std::string_view file, const Puppet& asker) const {
    const auto found = by_name_.find(asset_name(file, plain_name(asker.character()->name)));
    return found == by_name_.end() ? nullptr : found->second;
  }

 private:
  std::map<std::string, const Asset*> by_name_;
};

}  // namespace

struct Stage::State {
  const sba_dictionary* dictionary;
  /// That of the next sentence.
  std::uint32_t seed;
  Assets<char> sounds;
  Assets<sba_image> pictures;
  const sba_background* background = nullptr;
  float background_volume = 1;

  std::array<Casting, 2> cast;
  std::optional<Performance> performance;
  /// Since the sentence began.
  double seconds = 0;
  /// How many of the performance's sounds have become events.
  std::size_t sounds_heard = 0;
  std::vector<SoundEvent> events;

  const char* path_of(const Sound& sound) const { return sounds.find(sound.file, performance->puppet(sound.who)); }

  void listen() {
    for (; sounds_heard < performance->sounds().size(); ++sounds_heard) {
      const Sound& sound = performance->sounds()[sounds_heard];
      if (const char* path = path_of(sound)) events.push_back({sound.who, sound.time, path});
    }
  }
};

Stage::Stage(const sba_dictionary& dictionary, std::uint32_t seed)
    : state_(std::make_unique<State>(State{&dictionary, seed})) {
  for (const char* path : std::span(dictionary.sounds, dictionary.sound_count)) state_->sounds.add(path, path);
  for (const sba_image& picture : std::span(dictionary.pictures, dictionary.picture_count))
    state_->pictures.add(picture.path, &picture);
}

Stage::Stage(Stage&&) noexcept = default;
Stage& Stage::operator=(Stage&&) noexcept = default;
Stage::~Stage() = default;

bool Stage::animateSentence(std::string_view actor, std::string_view action, std::string_view patient,
                            std::string_view background) {
  State& state = *state_;
  const sba_dictionary& dictionary = *state.dictionary;
  const Casting first = cast(dictionary, actor, action, Role::actor);
  const Casting second = cast(dictionary, patient, action, Role::patient);
  const sba_background* place = find_named(dictionary.backgrounds, dictionary.background_count, background);
  if (first.script == nullptr || (second.character == nullptr && !patient.empty())) return false;
  if (place == nullptr && !background.empty()) return false;

  std::vector<Puppet> puppets{{*first.script->type, first.character, Role::actor, state.seed}};
  if (second.character != nullptr) {
    puppets.emplace_back(second.script != nullptr ? *second.script->type : *dictionary.idler, second.character,
                         Role::patient, state.seed);
  }
  // A large step, so that the later sentences of one seed are not the first of the next.
  state.seed += 0x9E3779B9;
  state.cast = {first, second};
  if (place != nullptr) state.background = place;
  state.performance.emplace(std::move(puppets), second.script == nullptr);
  state.seconds = 0;
  state.sounds_heard = 0;
  state.listen();
  return true;
}

double Stage::tick(double /*time*/, double dt) {
  if (!(dt > 0)) return 0;
  if (has_ended()) return dt;
  State& state = *state_;
  state.seconds += dt;
  const double ticks = state.seconds * ticks_per_second + tolerance_in_ticks;
  while (!has_ended() && state.performance->now() + 1 <= ticks) state.performance->play_next_tick();
  state.listen();
  const double played = static_cast<double>(state.performance->now()) / ticks_per_second;
  return has_ended() ? std::max(state.seconds - played, 0.0) : 0;
}

bool Stage::has_ended() const { return !state_->performance || state_->performance->has_ended(); }

std::vector<Sprite> Stage::draw_list() const {
  const State& state = *state_;
  std::vector<Sprite> sprites;
  if (!state.performance) return sprites;
  if (state.background != nullptr) add_background(*state.background, sprites);
  for (const Puppet* puppet : state.performance->puppets()) add_figure(*puppet, sprites);
  std::ranges::stable_sort(sprites, std::greater(), &Sprite::depth);
  for (const Puppet* puppet : state.performance->puppets()) {
    add_emblem(*puppet, state.pictures.find(puppet->read_text("emblem"), *puppet), sprites);
    add_burst(*puppet, state.pictures.find(puppet->read_text("burst"), *puppet), sprites);
  }
  return sprites;
}

void Stage::draw(Renderer& renderer) const {
  for (const Sprite& sprite : draw_list()) renderer.draw(sprite);
}

std::vector<SoundEvent> Stage::take_sounds() { return std::exchange(state_->events, {}); }

const sba_background* Stage::background() const { return state_->background; }

float Stage::background_volume() const { return state_->background_volume; }

void Stage::set_background_volume(float volume) { state_->background_volume = volume > 0 ? std::min(volume, 1.0F) : 0; }

Casting Stage::casting(Role role) const { return state_->cast.at(static_cast<std::size_t>(role)); }

Timeline Stage::timeline() const {
  if (!state_->performance) return {};
  Timeline timeline = state_->performance->timeline();
  for (const Sound& sound : std::exchange(timeline.sounds, {})) {
    if (const char* path = state_->path_of(sound)) {
      timeline.sounds.push_back({sound.who, sound.time, std::string(file_of(path))});
    } else if (!is_characters_own(sound.file)) {
      timeline.sounds.push_back(sound);
    }
  }
  return timeline;
}

}  // namespace gfc::runtime::sba
