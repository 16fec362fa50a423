#include "movie/dump.h"

#include "base/json.h"

namespace gfc::movie {
namespace {

Json to_json(const Shape& shape) {
  return {{"tension", shape.tension}, {"continuity", shape.continuity}, {"bias", shape.bias}};
}

Json to_json(const Key& key, const Stream& stream) {
  const Json value = stream.type == Type::string   ? Json(key.text)
                     : stream.type == Type::number ? Json(key.numbers[0])
                                                   : Json(key.numbers);
  Json json{{"time", key.time}, {"value", value}, {"cut", key.is_cut}, {"line", key.span.start().line}};
  if (stream.interpolator == Interpolator::tcb)
    json.update({{"in", to_json(key.sides.in)}, {"out", to_json(key.sides.out)}});
  return json;
}

Json to_json(const Stream& stream) {
  Json json{{"id", stream.id},
            {"name", stream.name},
            {"type", name_of(stream.type)},
            {"interpolator", name_of(stream.interpolator)},
            {"watchers", Json::array()},
            {"keys", Json::array()}};
  for (const runtime::movie::Watcher& watcher : stream.watchers) {
    json["watchers"].push_back({{"type", name_of(watcher.type)}});
    if (has_camera(watcher.type)) json["watchers"].back()["camera"] = watcher.camera;
  }
  for (const Key& key : stream.keys) json["keys"].push_back(to_json(key, stream));
  return json;
}

}  // namespace

std::string write_json(const Movie& movie) {
  Json streams = Json::array();
  for (const Stream& stream : movie.streams) streams.push_back(to_json(stream));
  return json_document({{"fps", movie.fps}, {"length", movie.length}, {"streams", std::move(streams)}});
}

}  // namespace gfc::movie
