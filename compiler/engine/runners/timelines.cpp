#include "engine/runners/timelines.h"

#include "languages/sba/check/contents.h"

namespace gfc::engine {
namespace {

using runtime::sba::Pose;
using runtime::sba::Role;
using runtime::sba::Timeline;

const char* facing(const Pose& pose) { return pose.faces_right ? "right" : "left"; }

}  // namespace

double seconds(std::uint64_t ticks) { return static_cast<double>(ticks) / runtime::sba::ticks_per_second; }

void add_timeline(Json& story, const Timeline& timeline, std::uint64_t offset) {
  story["duration"] = seconds(offset + timeline.duration);
  for (const char* list : {"actions", "sounds"}) story.emplace(list, Json::array());
  for (const auto& action : timeline.actions) {
    story["actions"].push_back({{"who", sba::name_of(action.who)},
                                {"name", action.name},
                                {"line", action.line},
                                {"start", seconds(offset + action.start)},
                                {"end", seconds(offset + *action.end)}});
    if (!action.emotion.empty()) story["actions"].back()["emotion"] = action.emotion;
  }
  for (const auto& sound : timeline.sounds) {
    story["sounds"].push_back(
        {{"who", sba::name_of(sound.who)}, {"time", seconds(offset + sound.time)}, {"file", sound.file}});
  }
  Json& poses = story["final"] = Json::object();
  for (std::size_t role = 0; role < timeline.poses.size(); ++role) {
    const Pose& pose = timeline.poses[role];
    poses[sba::name_of(static_cast<Role>(role))] = {{"x", json_of(pose.x)},
                                                    {"y", json_of(pose.y)},
                                                    {"facing", facing(pose)},
                                                    {"depth", pose.depth},
                                                    {"angle", json_of(pose.angle)}};
  }
}

std::string timeline_table(const Timeline& timeline, std::uint64_t offset, const RoleNames& names) {
  const std::size_t width = std::max(width_of(names[0]), width_of(names[1]));
  const auto name = [&](Role who) {
    return formatted("{:<{}}", printable(names[static_cast<std::size_t>(who)]), width);
  };
  std::string text = formatted(" start     end  {:<{}}  what\n", "who", width);
  auto sound = timeline.sounds.begin();
  const auto add_sounds_before = [&](std::uint32_t time, Role who) {
    for (; sound != timeline.sounds.end() && std::pair(sound->time, sound->who) < std::pair(time, who); ++sound) {
      text += formatted("{:6.2f} {:7}  {}    plays {}\n", seconds(offset + sound->time), "", name(sound->who),
                        printable(sound->file));
    }
  };
  for (const auto& action : timeline.actions) {
    add_sounds_before(action.start, action.who);
    text += formatted("{:6.2f} {:7.2f}  {}  {}{}{} (line {})\n", seconds(offset + action.start),
                      seconds(offset + *action.end), name(action.who), action.name, action.emotion.empty() ? "" : ": ",
                      action.emotion, action.line);
  }
  add_sounds_before(UINT32_MAX, Role::actor);
  return text;
}

std::string final_poses(const Timeline& timeline, std::uint64_t offset, const RoleNames& names) {
  std::string text = formatted("after {:.2f} s:\n", seconds(offset + timeline.duration));
  for (std::size_t role = 0; role < timeline.poses.size(); ++role) {
    const Pose& pose = timeline.poses[role];
    text += formatted("  the {} is at ({}, {}), facing {}, at depth {} and angle {}\n", printable(names.at(role)),
                      pose.x, pose.y, facing(pose), pose.depth, pose.angle);
  }
  return text;
}

}  // namespace gfc::engine
