#include <algorithm>

#include <gfc/detail/performance.h>
#include <gfc/dictionary_rules.h>
#include <gfc/stage.h>

namespace gfc::runtime::sba {

Performance::Performance(std::vector<Puppet> puppets, bool patient_only_idles)
    : Performance(std::move(puppets), Unplayed()) {
  for (std::size_t i = 1; i < players_.size(); ++i) players_[i].only_idles = patient_only_idles;
  play_tick();
}

Performance::Performance(std::vector<Puppet> puppets, Unplayed /*unplayed*/) {
  for (Puppet& puppet : puppets) players_.push_back({std::move(puppet)});
}

void Performance::for_each_saved_part(auto& performance, const auto& visit) {
  visit(&performance.record_.duration, sizeof performance.record_.duration);
  for (auto& player : performance.players_) {
    visit(&player.puppet.monster(), player.puppet.script().size);
    visit(&player.arrivals, sizeof player.arrivals);
    visit(&player.is_waiting, sizeof player.is_waiting);
  }
}

std::string Performance::save() const {
  std::string saved;
  for_each_saved_part(*this,
                      [&](const void* part, std::size_t size) { saved.append(static_cast<const char*>(part), size); });
  return saved;
}

void Performance::load(std::string_view saved) {
  record_ = {};
  bytes_recorded_ = 0;
  for (Player& player : players_) player.action.reset();
  for_each_saved_part(
      *this, [&](void* part, std::size_t size) { saved.remove_prefix(saved.copy(static_cast<char*>(part), size)); });
}

bool Performance::has_ended() const {
  return now() == longest_timeline || std::ranges::all_of(players_, &Player::has_ended);
}

void Performance::play_next_tick() {
  ++record_.duration;
  play_tick();
}

std::vector<const Puppet*> Performance::puppets() const {
  std::vector<const Puppet*> all;
  all.reserve(players_.size());
  for (const Player& player : players_) all.push_back(&player.puppet);
  return all;
}

Timeline Performance::timeline() const {
  Timeline timeline = record_;
  std::ranges::stable_sort(timeline.actions, {},
                           [](const Action& action) { return std::pair(action.start, action.who); });
  for (const Player& player : players_) timeline.poses.push_back(player.puppet.pose());
  return timeline;
}

bool Performance::has_room_for(const char* text, sbl_monster& self) {
  constexpr std::size_t most_bytes = std::size_t{1} << 28U;
  if (bytes_recorded_ < most_bytes) bytes_recorded_ += sizeof(Action) + std::strlen(text);
  if (bytes_recorded_ >= most_bytes) self.status = SBL_STOPPED;
  return bytes_recorded_ < most_bytes;
}

void Performance::begin(const sbl_monster& self, const char* name, std::int32_t line) {
  Player& player = players_[self.id];
  end_action(player);
  player.action = record_.actions.size();
  record_.actions.push_back({player.puppet.role(), name, static_cast<std::uint32_t>(line), now()});
}

void Performance::feel(const sbl_monster& self, const char* emotion) {
  if (const std::optional<std::size_t> action = players_[self.id].action) record_.actions[*action].emotion = emotion;
}

void Performance::sound(const sbl_monster& self, std::string file) {
  const Puppet& puppet = players_[self.id].puppet;
  if (puppet.character() == nullptr && is_characters_own(file)) return;
  record_.sounds.push_back({puppet.role(), now(), std::move(file)});
}

void Performance::arrive(const sbl_monster& self) { ++players_[self.id].arrivals; }

bool Performance::has_met(const sbl_monster& self) {
  Player& player = players_[self.id];
  player.is_waiting = !is_released(player);
  return !player.is_waiting;
}

bool Performance::is_released(const Player& player) const {
  return std::ranges::all_of(
      players_, [&](const Player& other) { return other.arrivals >= player.arrivals || other.has_ended(); });
}

void Performance::end_action(Player& player) {
  if (player.action) record_.actions[*player.action].end = now();
  player.action.reset();
}

/// A script that a meeting releases after its turn gets another, so that both go on in the same tick.
void Performance::play_tick() {
  const auto earlier_sounds = static_cast<std::ptrdiff_t>(record_.sounds.size());
  for (Player& player : players_) player.puppet.step(this);
  const auto can_go_on = [this](const Player& player) { return player.is_waiting && is_released(player); };
  for (auto next = std::ranges::find_if(players_, can_go_on); next != players_.end();
       next = std::ranges::find_if(players_, can_go_on)) {
    next->is_waiting = false;
    next->puppet.step_again(this);
  }
  for (Player& player : players_) {
    if (player.has_ended()) end_action(player);
    if (player.only_idles && has_ended()) player.puppet.step_again(this);
  }
  std::ranges::stable_sort(record_.sounds.begin() + earlier_sounds, record_.sounds.end(), {}, &Sound::who);
}

Timeline perform(const sbl_type& actor, const sbl_type* patient, std::uint32_t seed) {
  std::vector<Puppet> puppets{{actor, nullptr, Role::actor, seed}};
  if (patient != nullptr) puppets.emplace_back(*patient, nullptr, Role::patient, seed);
  Performance performance(std::move(puppets));
  while (!performance.has_ended()) performance.play_next_tick();
  return performance.timeline();
}

std::span<const gfc_extern> stage_externs() {
  static const std::array<gfc_extern, 5> externs{{GFC_EXTERN(sba_begin), GFC_EXTERN(sba_feel), GFC_EXTERN(sba_sound),
                                                  GFC_EXTERN(sba_arrive), GFC_EXTERN(sba_has_met)}};
  return externs;
}

}  // namespace gfc::runtime::sba

namespace {

gfc::runtime::sba::Performance& performance(void* host) { return *static_cast<gfc::runtime::sba::Performance*>(host); }

}  // namespace

void sba_begin(void* host, sbl_monster* self, const char* action, std::int32_t line) {
  if (performance(host).has_room_for(action, *self)) performance(host).begin(*self, action, line);
}

void sba_feel(void* host, sbl_monster* self, const char* emotion) {
  if (performance(host).has_room_for(emotion, *self)) performance(host).feel(*self, emotion);
}

void sba_sound(void* host, sbl_monster* self, const char* name, std::int32_t variant) {
  if (performance(host).has_room_for(name, *self))
    performance(host).sound(*self, variant < 0 ? name : name + std::to_string(variant) + ".wav");
}

void sba_arrive(void* host, sbl_monster* self) { performance(host).arrive(*self); }

bool sba_has_met(void* host, sbl_monster* self) { return performance(host).has_met(*self); }
