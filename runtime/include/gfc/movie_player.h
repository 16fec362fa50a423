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

/// Samples a movie, which must outlive it. Only the constructor allocates.
/// A move to the same or the next segment takes constant time, and any other is a binary search.
class Player {
 public:
  explicit Player(const Movie& movie);

  void go_to_frame(std::uint32_t frame);
  /// Goes to a frame that lies at this time, one period after the frame before it.
  void go_to_time(double time);

  double time() const { return time_; }
  Sample sample(std::size_t stream) const;
  /// Those that fire on this frame.
  std::span<const Command> commands() const { return commands_; }

 private:
  void move(double time, std::optional<double> previous_frame);
  std::size_t commands_until(double time, std::size_t hint) const;

  const Movie* movie_;
  double time_ = 0;
  /// For each stream, how many of its segments have begun.
  std::vector<std::size_t> begun_;
  std::size_t commands_fired_ = 0;
  std::span<const Command> commands_;
};

}  // namespace gfc::runtime::movie
