#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

#include <gfc/movie_player.h>

namespace gfc::runtime::movie {
namespace {

/// How many of the sorted `items` lie at or before `time`. Tries the last answer and the one after it first.
template <typename Item, typename TimeOf>
std::size_t count_reached(const std::vector<Item>& items, TimeOf time_of, double time, std::size_t hint) {
  const auto is_reached = [&](const Item& item) { return has_reached(time, std::invoke(time_of, item)); };
  for (std::size_t count = hint; count <= std::min(hint + 1, items.size()); ++count) {
    if ((count == 0 || is_reached(items[count - 1])) && (count == items.size() || !is_reached(items[count])))
      return count;
  }
  return static_cast<std::size_t>(std::ranges::partition_point(items, is_reached) - items.begin());
}

}  // namespace

Player::Player(const Movie& movie) : movie_(&movie), begun_(movie.streams.size()) { go_to_frame(0); }

void Player::go_to_frame(std::uint32_t frame) {
  move(movie_->time_of(frame), frame == 0 ? std::nullopt : std::optional(movie_->time_of(frame - 1)));
}

void Player::go_to_time(double time) {
  const double frame = std::round(time * movie_->fps);
  const bool is_a_frame = has_reached(time, frame / movie_->fps) && has_reached(frame / movie_->fps, time);
  const double previous = is_a_frame ? (frame - 1) / movie_->fps : time - 1 / movie_->fps;
  move(time, time <= 0 ? std::nullopt : std::optional(previous));
}

void Player::move(double time, std::optional<double> previous_frame) {
  time_ = time;
  for (std::size_t i = 0; i < begun_.size(); ++i) {
    begun_[i] = count_reached(movie_->streams[i].times, std::identity(), time, begun_[i]);
  }
  const std::size_t first = previous_frame ? commands_until(*previous_frame, commands_fired_) : 0;
  commands_fired_ = std::max(first, commands_until(time, first));
  commands_ = std::span(movie_->commands).subspan(first, commands_fired_ - first);
}

std::size_t Player::commands_until(double time, std::size_t hint) const {
  return count_reached(movie_->commands, &Command::time, time, hint);
}

Sample Player::sample(std::size_t stream) const {
  const Stream& keys = movie_->streams[stream];
  if (keys.times.empty()) return {};
  const std::size_t segment = std::max<std::size_t>(begun_[stream], 1) - 1;
  if (keys.type == Type::string) return keys.texts[segment];

  const double start = keys.times[segment];
  const bool is_last = segment + 1 == keys.times.size();
  const double fraction = is_last ? 0 : std::max(0.0, (time_ - start) / (keys.times[segment + 1] - start));
  const std::size_t terms = order(keys.interpolator);
  Vector value{};
  for (std::size_t axis = 0; axis < dimensions(keys.type); ++axis) {
    const std::size_t first = (segment * dimensions(keys.type) + axis) * terms;
    for (std::size_t term = terms; term-- > 0;) value[axis] = value[axis] * fraction + keys.coefficients[first + term];
  }
  return keys.type == Type::vector ? Sample(value) : Sample(value[0]);
}

}  // namespace gfc::runtime::movie
