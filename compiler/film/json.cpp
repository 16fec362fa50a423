#include "film/json.h"

#include "base/json.h"
#include "film/playlist.h"

namespace gfc::film {
namespace {

constexpr int map_version = 1;

Json to_json(const Track& track) {
  Json segments = Json::array();
  for (const Segment& segment : track.segments) {
    segments.push_back({{"first_frame", segment.frames.first},
                        {"last_frame", segment.frames.last},
                        {"voice", segment.voice.value},
                        {"subtitle", segment.subtitle.value},
                        {"scores", segment.profile.scores},
                        {"points", segment.points}});
  }
  return segments;
}

Json to_json(const Film& film, const Component& component) {
  const KindInfo& kind = info(component.kind);
  const Data& data = component.data;
  Json json{{"tag", component.tag}, {"type", kind.type}, {"links", Json::array()}, {"backlinks", Json::array()}};
  for (const auto& id : component.links) json["links"].push_back(id ? Json(film.components[*id].tag) : Json());
  for (const ComponentId id : component.backlinks) json["backlinks"].push_back(film.components[id].tag);
  if (kind.is_film()) json.update({{"rule", kind.rule}, {"tracks", Json::array()}});
  for (const Track& track : data.tracks) json["tracks"].push_back(to_json(track));
  for (const Profile& profile : data.profiles) json["profiles"].push_back(profile.scores);
  if (data.hyper) {
    json["hyper"] = {{"first_frame", data.hyper->frames.first},
                     {"last_frame", data.hyper->frames.last},
                     {"message", data.hyper->message},
                     {"clicks", data.hyper->clicks}};
  }
  if (data.disk) json["disk"] = *data.disk;
  if (component.count) json["count"] = film.components[*component.count].tag;
  return json;
}

}  // namespace

std::string write_map(const Film& film, const AuxAtoms& aux) {
  const std::vector<std::size_t> offsets = playlist_offsets(film);
  Json::object_t tags;
  tags.reserve(film.components.size());
  std::size_t cd_index = 0;
  for (ComponentId id = 0; id < film.components.size(); ++id) {
    const Component& component = film.components[id];
    Json entry{{"playlist_offset", offsets[id]}};
    if (info(component.kind).is_film()) {
      entry["cd_index"] = cd_index;
      entry["aux_offset"] = aux.offsets[cd_index++];
    }
    if (component.data.hyper) entry["hyper_message"] = component.data.hyper->message;
    if (!component.is_implicit) tags.emplace_back(component.tag, std::move(entry));
  }
  return json_document({{"version", map_version}, {"tags", std::move(tags)}});
}

std::string write_json(const Film& film) {
  Json components = Json::array();
  for (const Component& component : film.components) components.push_back(to_json(film, component));
  return json_document({{"components", std::move(components)}});
}

}  // namespace gfc::film
