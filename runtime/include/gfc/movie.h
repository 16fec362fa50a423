#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <gfc/atom_reader.h>

/// A compiled keyframe movie. docs/formats.md has the layout of its file.
namespace gfc::runtime::movie {

inline constexpr std::uint32_t format_version = 2;
inline constexpr std::string_view file_tag = "KEYS";
inline constexpr std::string_view stream_tag = "STRM";
inline constexpr std::string_view commands_tag = "CMDS";

/// Files store these numbers, so each of the three keeps its order.
enum class Type : std::uint16_t { string, number, vector };
enum class Interpolator : std::uint16_t { constant, linear, tcb, command };
enum class WatcherType : std::uint16_t { print, command, sim_time, camera_location, camera_look, camera_fov };

inline constexpr double most_frames = 4'000'000'000;

/// How many numbers a value has.
constexpr std::size_t dimensions(Type type) { return type == Type::vector ? 3 : type == Type::number ? 1 : 0; }
/// How many coefficients describe one of those numbers over a segment.
constexpr std::size_t order(Interpolator interpolator) {
  return interpolator == Interpolator::tcb ? 4 : interpolator == Interpolator::linear ? 2 : 1;
}

/// Whether `time` is at or after `moment`, but for the rounding of decimal numbers.
bool has_reached(double time, double moment);

struct Watcher {
  WatcherType type;
  std::uint32_t camera;
};

/// A segment runs from one key to the next; the last runs on for ever. A Command stream has none.
struct Stream {
  std::string id;
  std::string name;
  Type type = Type::number;
  Interpolator interpolator = Interpolator::constant;
  std::vector<Watcher> watchers;
  /// Each segment's start, ascending.
  std::vector<double> times;
  /// For each segment and each of its numbers, a polynomial in the fraction of the segment that has passed, constant
  /// term first.
  std::vector<double> coefficients;
  /// For a string stream, each segment's value.
  std::vector<std::string> texts;
};

struct Command {
  double time;
  /// An index into Movie::streams.
  std::uint32_t stream;
  std::string text;
};

struct Movie {
  double fps = 0;
  double length = 0;
  std::vector<Stream> streams;
  /// In the order in which they fire.
  std::vector<Command> commands;

  double time_of(std::uint32_t frame) const { return frame / fps; }
  std::uint32_t frame_count() const;

  /// Gives nothing, and says why in `error`, for bytes that are damaged or of a later version.
  static std::optional<Movie> load(Bytes bytes, std::string& error);
};

}  // namespace gfc::runtime::movie
