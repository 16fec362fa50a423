#include "languages/movie/emit/emit.h"
#include "support/json.h"

namespace gfc::movie {
namespace {

Json to_json(const Shape& shape) {
  return {{"tension", shape.tension}, {"continuity", shape.continuity}, {"bias", shape.bias}};
}

Json value_json(Type type, const std::string& text, const Vector& numbers) {
  return type == Type::string ? Json(text) : type == Type::number ? Json(numbers[0]) : Json(numbers);
}

Json to_json(const Key& key, const Stream& stream) {
  Json json{{"time", key.time},
            {"value", value_json(stream.type, key.text, key.numbers)},
            {"cut", key.is_cut},
            {"line", key.span.start().line}};
  if (stream.interpolator == Interpolator::tcb)
    json.update({{"in", to_json(key.sides.in)}, {"out", to_json(key.sides.out)}});
  return json;
}

Json segment_json(const runtime::movie::Stream& stream, std::size_t segment) {
  const std::size_t axes = runtime::movie::dimensions(stream.type), terms = runtime::movie::order(stream.interpolator);
  Vector start{};
  Json polynomials;
  for (std::size_t axis = 0; axis < axes; ++axis) {
    const auto polynomial = std::span(stream.coefficients).subspan((segment * axes + axis) * terms, terms);
    start[axis] = polynomial.front();
    polynomials.push_back(polynomial);
  }
  Json json{{"time", stream.times[segment]},
            {"value", value_json(stream.type, axes == 0 ? stream.texts[segment] : "", start)}};
  if (axes != 0) json["coefficients"] = std::move(polynomials);
  return json;
}

/// All but the keys, of a movie's typed form or its compiled one.
template <typename AnyMovie>
Json outline_of(const AnyMovie& movie) {
  Json streams = Json::array();
  for (const auto& stream : movie.streams) {
    Json watched = Json::array();
    for (const runtime::movie::Watcher& watcher : stream.watchers) {
      watched.push_back({{"type", name_of(watcher.type)}});
      if (has_camera(watcher.type)) watched.back()["camera"] = watcher.camera;
    }
    streams.push_back({{"id", stream.id},
                       {"name", stream.name},
                       {"type", name_of(stream.type)},
                       {"interpolator", name_of(stream.interpolator)},
                       {"watchers", std::move(watched)},
                       {"keys", Json::array()}});
  }
  return {{"fps", movie.fps}, {"length", movie.length}, {"streams", std::move(streams)}};
}

}  // namespace

std::string write_json(const Movie& movie) {
  Json json = outline_of(movie);
  for (std::size_t i = 0; i < movie.streams.size(); ++i) {
    Json& keys = json["streams"][i]["keys"];
    for (const Key& key : movie.streams[i].keys) keys.push_back(to_json(key, movie.streams[i]));
  }
  return json_document(json);
}

std::string write_json(const runtime::movie::Movie& built) {
  Json json = outline_of(built);
  for (std::size_t i = 0; i < built.streams.size(); ++i) {
    Json& keys = json["streams"][i]["keys"];
    for (std::size_t segment = 0; segment < built.streams[i].times.size(); ++segment)
      keys.push_back(segment_json(built.streams[i], segment));
  }
  for (const runtime::movie::Command& command : built.commands)
    json["streams"][command.stream]["keys"].push_back({{"time", command.time}, {"value", command.text}});
  return json_document(json);
}

}  // namespace gfc::movie
