#pragma once

#include <array>
#include <string_view>

#include <gfc/movie.h>

/// The names of types, interpolators and watchers, and which go together.
namespace gfc::movie {

using runtime::movie::Interpolator;
using runtime::movie::Type;
using runtime::movie::WatcherType;

template <typename Meaning>
struct Word {
  std::string_view name;
  Meaning meaning;
  /// Whole sentences, in Markdown.
  std::string_view documentation;
  /// Whether it can be used on a stream of each Type.
  std::array<bool, 3> fits{true, true, true};
};

inline constexpr std::array<bool, 3> only_strings{true, false, false};
inline constexpr std::array<bool, 3> only_numbers{false, true, false};
inline constexpr std::array<bool, 3> only_vectors{false, false, true};
inline constexpr std::array<bool, 3> numbers_and_vectors{false, true, true};

/// Each table is in the order of its enumeration.
inline constexpr std::array<Word<Type>, 3> types{
    {{"string", Type::string, "Text in quotes."},
     {"double", Type::number, "One number."},
     {"vector", Type::vector, "Three numbers, as in `(1, 2, 3)`, with y up."}}};

inline constexpr std::array<Word<Interpolator>, 4> interpolators{{
    {"Constant", Interpolator::constant, "Holds the value of each key until the next."},
    {"Linear", Interpolator::linear, "Goes from key to key in a straight line.", numbers_and_vectors},
    {"TCB", Interpolator::tcb, "Follows the Kochanek–Bartels spline through the keys.", numbers_and_vectors},
    {"Command", Interpolator::command, "Has no value between keys. Each fires once.", only_strings},
}};

inline constexpr std::array<Word<WatcherType>, 6> watchers{{
    {"Print", WatcherType::print, "Has the game print the value."},
    {"Command", WatcherType::command, "Has the game run the text as a command.", only_strings},
    {"SimTime", WatcherType::sim_time, "Sets the time of the game's simulation.", only_numbers},
    {"CameraLocation", WatcherType::camera_location, "Places a camera.", only_vectors},
    {"CameraLook", WatcherType::camera_look, "Aims a camera.", only_vectors},
    {"CameraFov", WatcherType::camera_fov, "Sets a camera's vertical field of view, in degrees.", only_numbers},
}};

constexpr std::string_view name_of(Type type) { return types.at(static_cast<std::size_t>(type)).name; }
constexpr std::string_view name_of(Interpolator kind) { return interpolators.at(static_cast<std::size_t>(kind)).name; }
constexpr std::string_view name_of(WatcherType type) { return watchers.at(static_cast<std::size_t>(type)).name; }
constexpr bool has_camera(WatcherType type) { return type >= WatcherType::camera_location; }

}  // namespace gfc::movie
