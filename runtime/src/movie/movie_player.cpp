#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

#include <gfc/movie_player.h>

namespace gfc::runtime::movie {
namespace {

/// How many of the sorted `items` lie at or before `time`. It gallops out from the last answer.
template <typename Item, typename TimeOf>
std::size_t count_reached(const std::vector<Item>& items, TimeOf time_of, double time, std::size_t hint) {
  const auto is_reached = [&](const Item& item) { return has_reached(time, std::invoke(time_of, item)); };
  std::size_t least = hint, most = hint;
  for (std::size_t stride = 1; least > 0 && !is_reached(items[least - 1]); stride *= 2) {
    most = least - 1;
    least -= std::min(least, stride);
  }
  for (std::size_t stride = 1; most < items.size() && is_reached(items[most]); stride *= 2) {
    least = most + 1;
    most = std::min(items.size(), most + stride);
  }
  const auto between = std::span(items).subspan(least, most - least);
  return least + static_cast<std::size_t>(std::ranges::partition_point(between, is_reached) - between.begin());
}

/// A watcher that does not suit the value, which only a file made by other means could hold, is passed over.
void give(const Sample& value, const Stream& stream, Watcher watcher, Watchers& host) {
  if (watcher.type == WatcherType::print) {
    host.print(stream, value);
  } else if (const auto* text = std::get_if<std::string_view>(&value)) {
    if (watcher.type == WatcherType::command) host.command(stream, *text);
  } else if (const auto* number = std::get_if<double>(&value)) {
    if (watcher.type == WatcherType::sim_time) host.sim_time(*number);
    if (watcher.type == WatcherType::camera_fov) host.camera_fov(watcher.camera, *number);
  } else if (const auto* vector = std::get_if<Vector>(&value)) {
    if (watcher.type == WatcherType::camera_location) host.camera_location(watcher.camera, *vector);
    if (watcher.type == WatcherType::camera_look) host.camera_look(watcher.camera, *vector);
  }
}

}  // namespace

Player::Player(const Movie& movie) : movie_(&movie), begun_(movie.streams.size()) { rewind(); }

void Player::rewind() {
  go_to_frame(0);
  has_moved_ = false;
}

void Player::go_to_frame(std::uint32_t frame) {
  move(movie_->time_of(frame), frame == 0 ? std::nullopt : std::optional(movie_->time_of(frame - 1)));
}

void Player::go_to_time(double time) {
  const double frame = std::round(time * movie_->fps);
  const bool is_a_frame = has_reached(time, frame / movie_->fps) && has_reached(frame / movie_->fps, time);
  const double previous = is_a_frame ? (frame - 1) / movie_->fps : time - 1 / movie_->fps;
  move(time, time <= 0 ? std::nullopt : std::optional(previous));
}

void Player::advance_to(double time) { move(time, has_moved_ ? std::optional(time_) : std::nullopt); }

void Player::move(double time, std::optional<double> previous_frame) {
  time_ = time;
  has_moved_ = true;
  previous_frame_ = previous_frame;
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

bool Player::reaches_a_key(std::size_t stream) const {
  if (begun_[stream] == 0) return false;
  return !previous_frame_ || !has_reached(*previous_frame_, movie_->streams[stream].times[begun_[stream] - 1]);
}

void Player::call(Watchers& watchers) const {
  for (std::size_t i = 0; i < begun_.size(); ++i) {
    const Stream& stream = movie_->streams[i];
    if (stream.watchers.empty() || stream.times.empty()) continue;
    const Sample value = sample(i);
    for (const Watcher watcher : stream.watchers) {
      if (watcher.type != WatcherType::command || reaches_a_key(i)) give(value, stream, watcher, watchers);
    }
  }
  for (const Command& command : commands_) {
    const Stream& stream = movie_->streams[command.stream];
    for (const Watcher watcher : stream.watchers) give(command.text, stream, watcher, watchers);
  }
}

}  // namespace gfc::runtime::movie
