#include "languages/film/emit/map.h"

#include "languages/film/check/tag_index.h"
#include "languages/film/emit/emit.h"
#include "support/format.h"
#include "support/json.h"
#include "support/text.h"

namespace gfc::film {
namespace {

constexpr int map_version = 1;

/// Null where it has none.
Json voices_of(const Component& component) {
  std::vector<std::vector<std::string>> names;
  bool has_any = false;
  for (const Track& track : component.data.tracks) {
    names.emplace_back();
    for (const Segment& segment : track.segments)
      has_any = !names.back().emplace_back(segment.voice.value).empty() || has_any;
  }
  return has_any ? Json(names) : Json();
}

}  // namespace

std::string write_map(const Film& film, const AuxAtoms& aux) {
  const std::vector<std::size_t> offsets = playlist_offsets(film);
  Json::object_t tags, voices;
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
    if (Json names = voices_of(component); !names.is_null()) voices.emplace_back(component.tag, std::move(names));
    if (!component.is_implicit) tags.emplace_back(component.tag, std::move(entry));
  }
  Json map{{"version", map_version}, {"tags", std::move(tags)}};
  if (!voices.empty()) map["voices"] = std::move(voices);
  return json_document(map);
}

std::optional<Map> read_map(std::string_view text, std::string& error) try {
  // Unlike our own Json, this one finds a key without a scan.
  const auto json = nlohmann::json::parse(text);
  if (json.at("version").get<int>() > map_version) {
    error = "it is of a version newer than this gfc";
    return std::nullopt;
  }
  Map map;
  const auto voices = json.find("voices");
  for (const auto& [tag, fields] : json.at("tags").items()) {
    MapEntry entry{tag, fields.value("hyper_message", "")};
    if (voices != json.end() && voices->contains(tag)) voices->at(tag).get_to(entry.voices);
    const bool is_new = map.emplace(fields.at("playlist_offset").get<std::size_t>(), std::move(entry)).second;
    if (is_new && can_be_tag(tag) && tag == upper_case(tag)) continue;
    error = formatted("its entry for `{}` is damaged", excerpt(tag));
    return std::nullopt;
  }
  return map;
} catch (const nlohmann::json::exception&) {
  error = "it is damaged, or is not a map";
  return std::nullopt;
}

}  // namespace gfc::film
