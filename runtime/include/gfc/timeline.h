#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <gfc/sbl.h>

/// Runs compiled .sba scripts against each other, and records what happens. Times are in ticks.
namespace gfc::runtime::sba {

inline constexpr std::uint32_t ticks_per_second = 60;
/// A day.
inline constexpr std::uint32_t longest_timeline = 24 * 60 * 60 * ticks_per_second;

/// Also the id of the monster that a script runs as.
enum class Role : std::uint32_t { actor, patient };

struct Action {
  Role who;
  std::string name;
  std::uint32_t line;
  std::uint32_t start;
  /// Absent while it is under way, and so if the timeline was cut off during it.
  std::optional<std::uint32_t> end;
  /// Only for an Emotion.
  std::string emotion;
};

struct Sound {
  Role who;
  std::uint32_t time;
  std::string file;
};

struct Pose {
  float x;
  float y;
  bool faces_right;
  std::int32_t depth;
  /// In degrees, counterclockwise.
  float angle;
};

struct Timeline {
  std::uint32_t duration = 0;
  /// Both are by time, with the actor first.
  std::vector<Action> actions;
  std::vector<Sound> sounds;
  /// At the end, by role.
  std::vector<Pose> poses;
};

/// Plays to the end of both scripts, or to `longest_timeline`. They may come from the JIT or from object files.
Timeline perform(const sbl_type& actor, const sbl_type* patient, std::uint32_t seed);

}  // namespace gfc::runtime::sba

/// What compiled scripts call. `perform` and the stage are their hosts.
extern "C" {
void sba_begin(void* host, sbl_monster* self, const char* action, std::int32_t line);
void sba_feel(void* host, sbl_monster* self, const char* emotion);
void sba_sound(void* host, sbl_monster* self, const char* name, std::int32_t variant);
void sba_arrive(void* host, sbl_monster* self);
bool sba_has_met(void* host, sbl_monster* self);
}
