#include <algorithm>

#include "languages/film/emit/emit.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::film {
namespace {

std::string scores_of(const Profile& profile) {
  std::string text;
  for (const std::int16_t score : profile.scores) text += formatted(" {}", score);
  return text;
}

std::string data_lines(const Film& film, const Component& component) {
  std::string text;
  const Data& data = component.data;
  for (const Profile& profile : data.profiles) text += formatted("DATA{}\n", scores_of(profile));
  if (const auto& hyper = data.hyper) {
    text +=
        formatted("DATA {} {} {} {}\n", hyper->frames.first, hyper->frames.last, quote(hyper->message), hyper->clicks);
  }
  if (data.disk) text += formatted("DATA {}\n", *data.disk);
  if (component.count) text += formatted("DATA {}\n", film.components[*component.count].tag);
  return text;
}

std::string presentation_lines(const Data& data) {
  std::string text;
  if (data.clip && data.clip->is_written) text += formatted("VIDEO {}\n", quote(data.clip->name.value));
  if (!data.choices.empty())
    text += formatted("CHOICES {} {}\n", quote(data.choices[0].value), quote(data.choices[1].value));
  if (data.ending) text += formatted("ENDING {}\n", quote(data.ending->value));
  return text;
}

std::string link_lines(const Film& film, const Component& component) {
  std::vector<std::string> links, backlinks;
  links.reserve(component.links.size());
  backlinks.reserve(component.backlinks.size());
  for (const auto& id : component.links) links.emplace_back(id ? film.components[*id].tag : not_connected);
  for (const ComponentId id : component.backlinks) backlinks.push_back(film.components[id].tag);
  if (links.empty()) links.emplace_back(end_tag);
  if (backlinks.empty()) backlinks.emplace_back(&component == film.components.data() ? start_tag : not_connected);
  return formatted("LINK {}\nBACKLINK {}\n", joined(links, " "), joined(backlinks, " "));
}

std::string segment_lines(const Track& track) {
  std::string text;
  for (const Segment& segment : track.segments) {
    text += formatted("\t{} {} {} {}{} {}\n", segment.frames.first, segment.frames.last, quote(segment.voice.value),
                      quote(segment.subtitle.value), scores_of(segment.profile), segment.points);
  }
  return text;
}

/// Only `TRACK FROM` can leave a way in silent.
std::string track_lines(const Film& film, const Component& component) {
  const std::vector<Track>& tracks = component.data.tracks;
  std::string text;
  if (component.kind == Kind::loop || std::ranges::none_of(tracks, [](const Track& t) { return t.segments.empty(); })) {
    for (const Track& track : tracks) text += "TRACK\n" + segment_lines(track);
    return text;
  }
  for (std::size_t way = 0; way < component.backlinks.size(); ++way) {
    const Track& track = tracks[std::min(way, tracks.size() - 1)];
    if (!track.segments.empty())
      text += formatted("TRACK FROM {}\n{}", film.components[component.backlinks[way]].tag, segment_lines(track));
  }
  return text;
}

}  // namespace

std::string write_mlf(const Film& film) {
  std::string text = film.title ? formatted("TITLE {}\n", quote(film.title->value)) : "";
  for (const Component& component : film.components) {
    if (component.is_implicit) continue;
    const KindInfo& kind = info(component.kind);
    if (!text.empty()) text += '\n';
    text += formatted("{} {}\nTYPE {}\n", kind.is_film() ? "FILM" : "CONTROL", component.tag, kind.type);
    if (kind.is_film()) text += formatted("RULE {}\n", kind.rule);
    text += data_lines(film, component) + presentation_lines(component.data) + link_lines(film, component) +
            track_lines(film, component);
  }
  return text;
}

}  // namespace gfc::film
