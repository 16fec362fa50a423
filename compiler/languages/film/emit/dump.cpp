#include "languages/film/emit/emit.h"
#include "support/json.h"

namespace gfc::film {
namespace {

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
  if (data.clip) json["video"] = data.clip->name.value;
  for (const Text& label : data.choices) json["choices"].push_back(label.value);
  if (data.ending) json["ending"] = data.ending->value;
  if (data.disk) json["disk"] = *data.disk;
  if (component.count) json["count"] = film.components[*component.count].tag;
  return json;
}

}  // namespace

std::string write_json(const runtime::film::Playlist& playlist, const Film& names) {
  Json records = Json::array();
  for (ComponentId id = 0; id < playlist.records.size(); ++id) {
    const runtime::film::Record& record = playlist.records[id];
    Json& json = records.emplace_back(Json{{"offset", record.offset}});
    if (record.is_film()) json["cd_index"] = record.cd_index;
    json.update(to_json(names, names.components[id]));
    json.erase("tracks");
  }
  return json_document({{"records", std::move(records)}});
}

std::string write_json(const runtime::film::Aux& aux) {
  Json films = Json::array();
  for (const runtime::film::Aux::Atom& atom : aux.films) {
    Json tracks = Json::array();
    for (const runtime::film::Track& track : atom.tracks) {
      Json& segments = tracks.emplace_back(Json::array());
      for (const runtime::film::Segment& segment : track) {
        segments.push_back({{"first_frame", segment.frames.first},
                            {"last_frame", segment.frames.last},
                            {"voice_bytes", segment.voice.size()},
                            {"subtitle", decode(std::string(segment.subtitle)).text},
                            {"scores", segment.scores},
                            {"points", segment.points}});
      }
    }
    films.push_back({{"cd_index", films.size()}, {"offset", atom.offset}, {"tracks", std::move(tracks)}});
  }
  return json_document({{"films", std::move(films)}});
}

std::string write_json(const Film& film) {
  Json components = Json::array();
  for (const Component& component : film.components) components.push_back(to_json(film, component));
  return json_document({{"components", std::move(components)}});
}

}  // namespace gfc::film
