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
  /// Whether it can be used on a stream of each Type.
  std::array<bool, 3> fits{true, true, true};
};

inline constexpr std::array<bool, 3> only_strings{true, false, false};
inline constexpr std::array<bool, 3> only_numbers{false, true, false};
inline constexpr std::array<bool, 3> only_vectors{false, false, true};
inline constexpr std::array<bool, 3> numbers_and_vectors{false, true, true};

/// Each table is in the order of its enumeration.
inline constexpr std::array<Word<Type>, 3> types{
    {{"string", Type::string}, {"double", Type::number}, {"vector", Type::vector}}};

inline constexpr std::array<Word<Interpolator>, 4> interpolators{{
    {"Constant", Interpolator::constant},
    {"Linear", Interpolator::linear, numbers_and_vectors},
    {"TCB", Interpolator::tcb, numbers_and_vectors},
    {"Command", Interpolator::command, only_strings},
}};

inline constexpr std::array<Word<WatcherType>, 6> watchers{{
    {"Print", WatcherType::print},
    {"Command", WatcherType::command, only_strings},
    {"SimTime", WatcherType::sim_time, only_numbers},
    {"CameraLocation", WatcherType::camera_location, only_vectors},
    {"CameraLook", WatcherType::camera_look, only_vectors},
    {"CameraFov", WatcherType::camera_fov, only_numbers},
}};

constexpr std::string_view name_of(Type type) { return types.at(static_cast<std::size_t>(type)).name; }
constexpr std::string_view name_of(Interpolator kind) { return interpolators.at(static_cast<std::size_t>(kind)).name; }
constexpr std::string_view name_of(WatcherType type) { return watchers.at(static_cast<std::size_t>(type)).name; }
constexpr bool has_camera(WatcherType type) { return type >= WatcherType::camera_location; }

}  // namespace gfc::movie
