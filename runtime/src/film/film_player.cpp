#include <algorithm>
#include <bit>

#include <gfc/film_player.h>

namespace gfc::runtime::film {
namespace {

constexpr std::size_t default_link = 2;

void add_saturating(std::int16_t& total, std::int16_t amount) {
  total = static_cast<std::int16_t>(std::clamp(total + amount, INT16_MIN, INT16_MAX));
}

std::uint16_t with_bit(std::uint16_t word, std::size_t bit) { return static_cast<std::uint16_t>(word | 1U << bit); }

}  // namespace

std::span<const Choice> choices_at(const Record& record) {
  static constexpr std::array of_loop{Choice::a, Choice::b, Choice::none};
  static constexpr std::array of_hyper{Choice::hit, Choice::miss};
  if (record.kind == Kind::loop) return of_loop;
  if (record.kind == Kind::hyper) return of_hyper;
  return {};
}

void add_scores(Profile& profile, const Profile& scores) {
  for (std::size_t i = 0; i < scores.size(); ++i) add_saturating(profile[i], scores[i]);
}

std::int64_t squared_distance(const Profile& left, const Profile& right) {
  std::int64_t sum = 0;
  for (std::size_t i = 0; i < left.size(); ++i) sum += std::int64_t{left[i] - right[i]} * (left[i] - right[i]);
  return sum;
}

Player::Player(const Film& film, int rating) : film_(&film) {
  viewer_.rating = static_cast<std::uint16_t>(std::clamp<int>(rating, 1, film_format::ratings));
  viewer_.memory.resize(film.playlist.word_count);
  if (film.catalogue) history_ = History(film.playlist);
}

Status Player::status() const {
  if (record().links.empty()) return Status::ended;
  if (is_censored(viewer_.at)) return Status::censor_hole;
  return watch_.has_found_one ? Status::controller_cycle : Status::playing;
}

std::optional<Step> Player::preview(Choice choice) const {
  if (status() != Status::playing) return std::nullopt;
  Step step{viewer_.at};
  const Record& keeper = record().kind == Kind::relay ? film_->playlist.records[record().count] : record();
  if (keeper.word) step.word_before = step.word_after = viewer_.memory[*keeper.word];
  decide(step, choice);
  if (record().is_film()) stage_film(step);
  return step;
}

std::optional<Step> Player::advance(Choice choice) {
  const std::optional<Step> step = preview(choice);
  if (!step) return step;
  const Record& passed = record();
  if (passed.takes_choice()) history_.note_choice(viewer_);
  if (passed.word) history_.note_write(viewer_.at, step->word_before, step->word_after);
  for (const Segment& segment : step->segments) {
    add_scores(viewer_.profile, segment.scores);
    add_saturating(viewer_.points, segment.points);
  }
  if (passed.word) viewer_.memory[*passed.word] = step->word_after;
  if (passed.kind == Kind::skip_lead_in && step->word_after == step->word_before) viewer_.is_skipping = true;
  if (passed.kind == Kind::lead_out || passed.takes_choice()) viewer_.is_skipping = false;
  if (step->fade != Fade::none) viewer_.is_faded_out = step->fade == Fade::out;
  viewer_.from = viewer_.at;
  viewer_.at = passed.links[step->link];
  watch_for_cycle(*step);
  return step;
}

void Player::decide(Step& step, Choice choice) const {
  const std::vector<RecordId>& links = record().links;
  const std::uint16_t word = step.word_before;
  switch (record().kind) {
    case Kind::hyper: step.link = choice == Choice::hit ? 0 : 1; break;
    case Kind::loop:
      step.link = choice == Choice::a ? 0 : choice == Choice::b ? 1 : default_link;
      step.is_blocked = step.link != default_link && is_censored(links[step.link]);
      if (step.is_blocked) step.link = default_link;
      break;
    case Kind::skip_lead_in: step.word_after = with_bit(word, entry_point()); break;
    case Kind::burn:
      step.link = best_match(word);
      if (std::popcount(word) + 1 < std::ssize(links)) step.word_after = with_bit(word, step.link);
      break;
    case Kind::switch_: step.link = best_match(0); break;
    case Kind::count:
      step.link = std::min<std::size_t>(word, links.size() - 1);
      step.word_after = static_cast<std::uint16_t>(step.link + 1);
      break;
    case Kind::relay: step.link = word >= film_->playlist.records[record().count].links.size() ? 1 : 0; break;
    case Kind::censor: step.link = viewer_.rating - 1U; break;
    case Kind::change_disk: step.disk = record().disk; break;
    default: break;
  }
}

void Player::stage_film(Step& step) const {
  step.shows_film = !viewer_.is_skipping || record().kind != Kind::shot;
  if (step.shows_film == viewer_.is_faded_out) step.fade = step.shows_film ? Fade::in : Fade::out;
  const std::vector<Track>& tracks = film_->aux.films[record().cd_index].tracks;
  const bool is_loop = record().kind == Kind::loop;
  if (!step.shows_film || tracks.empty() || (is_loop && step.link == default_link)) return;
  const std::size_t track = is_loop ? step.link : std::min(entry_point(), tracks.size() - 1);
  if (track >= tracks.size() || tracks[track].empty()) return;
  step.track = track;
  step.segments = tracks[track];
}

/// With every profile's link burnt, a burn's default is what is left.
std::size_t Player::best_match(std::uint16_t burnt) const {
  const std::vector<Profile>& profiles = record().profiles;
  std::size_t best = profiles.size();
  std::int64_t least = INT64_MAX;
  for (std::size_t link = 0; link < profiles.size(); ++link, burnt >>= 1U) {
    const std::int64_t distance = squared_distance(profiles[link], viewer_.profile);
    if ((burnt & 1U) != 0 || distance >= least) continue;
    best = link;
    least = distance;
  }
  return best;
}

bool Player::is_censored(RecordId id) const {
  const Record& target = film_->playlist.records[id];
  return target.kind == Kind::censor && target.links[viewer_.rating - 1U] == open_link;
}

std::size_t Player::entry_point() const {
  const std::vector<RecordId>& all = record().entry_points;
  return std::ranges::find(all, viewer_.from) - all.begin();
}

/// Only a film that is shown changes the profile. So whatever comes round without one, and with the memory unchanged,
/// will do so for ever.
void Player::watch_for_cycle(const Step& step) {
  if (step.shows_film || step.word_after != step.word_before) {
    watch_ = {};
  } else if (viewer_.at == watch_.landmark) {
    watch_.has_found_one = true;
  } else if (std::has_single_bit(++watch_.steps)) {
    watch_.landmark = viewer_.at;
  }
}

}  // namespace gfc::runtime::film
