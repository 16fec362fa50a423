#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <variant>

#include <gfc/movie.h>

namespace gfc::runtime::movie {

using Vector = std::array<double, 3>;
/// Nothing for a Command stream, or one without keys.
using Sample = std::variant<std::monostate, std::string_view, double, Vector>;

/// What a game does with a movie. It overrides the watchers that it has a use for.
class Watchers {
 public:
  virtual ~Watchers() = default;

  virtual void print(const Stream& /*stream*/, const Sample& /*value*/) {}
  virtual void command(const Stream& /*stream*/, std::string_view /*text*/) {}
  virtual void sim_time(double /*time*/) {}
  virtual void camera_location(std::uint32_t /*camera*/, const Vector& /*location*/) {}
  virtual void camera_look(std::uint32_t /*camera*/, const Vector& /*point*/) {}
  virtual void camera_fov(std::uint32_t /*camera*/, double /*vertical_degrees*/) {}
};

/// Samples a movie, which must outlive it. It starts on frame 0. Only the constructor allocates.
/// A move takes time in the logarithm of how many keys it passes, so playing costs the same in a movie of any size.
class Player {
 public:
  explicit Player(const Movie& movie);

  void go_to_frame(std::uint32_t frame);
  /// Goes to a frame that lies at this time, one period after the frame before it.
  void go_to_time(double time);
  /// For a game with a clock of its own. The commands are all those since the last move, however uneven the steps, and
  /// on the first move all those since the start. A step back fires none, and those that it passes will fire again.
  void advance_to(double time);
  /// Back to frame 0, as if it had not yet moved.
  void rewind();

  double time() const { return time_; }
  Sample sample(std::size_t stream) const;
  /// Those that fire on this frame.
  std::span<const Command> commands() const { return commands_; }

  /// Gives this frame's values to their streams' watchers, in written order, and then its commands, in firing order.
  /// A Command watcher on a Constant stream is called only on a frame that reaches a key.
  void call(Watchers& watchers) const;

 private:
  void move(double time, std::optional<double> previous_frame);
  std::size_t commands_until(double time, std::size_t hint) const;
  bool reaches_a_key(std::size_t stream) const;

  const Movie* movie_;
  double time_ = 0;
  bool has_moved_ = false;
  std::optional<double> previous_frame_;
  /// For each stream, how many of its segments have begun.
  std::vector<std::size_t> begun_;
  std::size_t commands_fired_ = 0;
  std::span<const Command> commands_;
};

}  // namespace gfc::runtime::movie
