#include "driver/checking.h"
#include "driver/json_output.h"
#include "driver/runners.h"
#include "engine/scripts.h"

namespace gfc::driver {
namespace {

using runtime::sba::Pose;
using runtime::sba::Role;
using runtime::sba::Timeline;

double seconds(std::uint32_t ticks) { return static_cast<double>(ticks) / runtime::sba::ticks_per_second; }
const char* name_of(Role role) { return role == Role::actor ? "actor" : "patient"; }
const char* facing(const Pose& pose) { return pose.faces_right ? "right" : "left"; }

std::string timeline_json(const Timeline& timeline) {
  Json json{{"duration", seconds(timeline.duration)}, {"actions", Json::array()}, {"sounds", Json::array()}};
  for (const auto& action : timeline.actions) {
    json["actions"].push_back({{"who", name_of(action.who)},
                               {"name", action.name},
                               {"line", action.line},
                               {"start", seconds(action.start)},
                               {"end", seconds(*action.end)}});
    if (!action.emotion.empty()) json["actions"].back()["emotion"] = action.emotion;
  }
  for (const auto& sound : timeline.sounds) {
    json["sounds"].push_back({{"who", name_of(sound.who)}, {"time", seconds(sound.time)}, {"file", sound.file}});
  }
  for (std::size_t role = 0; role < timeline.poses.size(); ++role) {
    const Pose& pose = timeline.poses[role];
    json["final"][name_of(static_cast<Role>(role))] = {{"x", json_of(pose.x)},
                                                       {"y", json_of(pose.y)},
                                                       {"facing", facing(pose)},
                                                       {"depth", pose.depth},
                                                       {"angle", json_of(pose.angle)}};
  }
  return json_document(json);
}

std::string timeline_text(const Timeline& timeline) {
  std::string text = " start     end  who      what\n";
  auto sound = timeline.sounds.begin();
  const auto add_sounds_before = [&](std::uint32_t time, Role who) {
    for (; sound != timeline.sounds.end() && std::pair(sound->time, sound->who) < std::pair(time, who); ++sound) {
      text += formatted("{:6.2f} {:7}  {:<7}    plays {}\n", seconds(sound->time), "", name_of(sound->who),
                        printable(sound->file));
    }
  };
  for (const auto& action : timeline.actions) {
    add_sounds_before(action.start, action.who);
    text +=
        formatted("{:6.2f} {:7.2f}  {:<7}  {}{}{} (line {})\n", seconds(action.start), seconds(*action.end),
                  name_of(action.who), action.name, action.emotion.empty() ? "" : ": ", action.emotion, action.line);
  }
  add_sounds_before(UINT32_MAX, Role::actor);
  text += formatted("after {:.2f} s:\n", seconds(timeline.duration));
  for (std::size_t role = 0; role < timeline.poses.size(); ++role) {
    const Pose& pose = timeline.poses[role];
    text += formatted("  the {} is at ({}, {}), facing {}, at depth {} and angle {}\n",
                      name_of(static_cast<Role>(role)), pose.x, pose.y, facing(pose), pose.depth, pose.angle);
  }
  return text;
}

}  // namespace

Status run_scripts(const ir::Behaviour& actor, const ir::Behaviour* patient, const RunOptions& options) {
  Diagnostics diagnostics;
  const Timeline timeline = engine::perform_scripts(actor, patient, options.seed, diagnostics, engine_of(options));
  if (report_errors(diagnostics.take()) != Status::done) return Status::errors;
  print(options.as_json() ? timeline_json(timeline) : timeline_text(timeline));
  return Status::done;
}

}  // namespace gfc::driver
