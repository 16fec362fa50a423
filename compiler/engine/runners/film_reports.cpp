#include "engine/runners/film_reports.h"

#include "engine/runners/csv.h"
#include "languages/film/story/story.h"
#include "languages/film/texts.h"
#include "support/text.h"

namespace gfc::engine {
namespace {

constexpr int story_report_version = 1;

Json points_json(const std::optional<film::PointsRange>& points) {
  if (!points) return nullptr;
  return {{"least", or_null(points->least)},
          {"most", or_null(points->most)},
          {"unlimited", !points->least || !points->most}};
}

Json ending_json(const film::Film& film, const film::EndingSurvey& ending) {
  const film::Component& component = film.components[ending.film];
  Json choices, rating;
  if (ending.playthrough) {
    choices = Json::array();
    for (const film::Choice choice : ending.playthrough->choices) choices.push_back(film::name_of(choice));
    rating = ending.playthrough->rating;
  }
  return {{"tag", component.tag},
          {"name", film::ending_name_of(component)},
          {"reachable", or_null(ending.is_reachable)},
          {"choices", std::move(choices)},
          {"rating", std::move(rating)},
          {"ratings", ending.ratings},
          {"points", points_json(ending.points)}};
}

std::string points_text(const film::PointsRange& points) {
  if (points.least && points.most)
    return points.least == points.most ? std::to_string(*points.least)
                                       : formatted("{} to {}", *points.least, *points.most);
  if (points.least) return formatted("{} or more; a cycle makes them unlimited", *points.least);
  if (points.most) return formatted("{} or less; a cycle makes the losses unlimited", *points.most);
  return "any; cycles make both gains and losses unlimited";
}

std::string ending_text(const film::Film& film, const film::EndingSurvey& ending, bool is_exact) {
  const film::Component& component = film.components[ending.film];
  const std::string& name = film::ending_name_of(component);
  std::string text = printable(name == component.tag ? name : formatted("{} ({})", name, component.tag)) + '\n';
  if (!ending.playthrough)
    return text +
           (ending.is_reachable ? "  no viewer can reach it\n" : "  no way to it was found, but one may exist\n");
  std::vector<std::string> ratings;
  ratings.reserve(ending.ratings.size());
  for (const std::uint16_t rating : ending.ratings) ratings.push_back(std::to_string(rating));
  text += formatted("  {}: {}\n  ratings: {}{}\n", ending.playthrough->is_shortest ? "shortest way" : "one way",
                    film::flags_for(*ending.playthrough), joined(ratings, ", "),
                    is_exact || ratings.size() == film::format::ratings ? "" : ", and perhaps others");
  return ending.points ? text + formatted("  points: {}\n", points_text(*ending.points)) : text;
}

std::string untested_text(const film::Film& film, const Untested& untested) {
  if (untested.expectations == 0) return "The film has no expectations. `gfc: test` comments would add some.\n";
  if (untested.films.empty() && untested.tracks.empty()) return "The expectations play every film and every track.\n";
  std::string text = "The expectations never play:\n";
  for (const film::ComponentId id : untested.films) text += formatted("  {}\n", printable(film.components[id].tag));
  for (const auto& [id, track] : untested.tracks)
    text += formatted("  {}, track {}\n", printable(film.components[id].tag), track + 1);
  return text;
}

}  // namespace

Untested untested_in(const film::Film& film, const std::vector<Json>& runs) {
  std::map<std::string, std::set<std::size_t>> played;
  for (const Json& run : runs) {
    if (!run.contains("films")) continue;
    for (const Json& passed : run["films"]) {
      if (passed["skipped"] == true) continue;
      std::set<std::size_t>& tracks = played[passed["tag"].get<std::string>()];
      if (!passed["track"].is_null()) tracks.insert(passed["track"].get<std::size_t>());
    }
  }
  Untested untested{runs.size()};
  for (film::ComponentId id = 0; id < film.components.size(); ++id) {
    const film::Component& component = film.components[id];
    if (!film::info(component.kind).is_film()) continue;
    const auto found = played.find(component.tag);
    if (found == played.end()) {
      untested.films.push_back(id);
      continue;
    }
    film::for_each_written_track(component, [&](std::size_t index, const film::Track& track) {
      const auto is_same = [&](std::size_t other) { return component.data.tracks[other].span == track.span; };
      if (std::ranges::none_of(found->second, is_same)) untested.tracks.emplace_back(id, index);
    });
  }
  return untested;
}

Json story_json(const film::Film& film, const film::Survey& survey, const Untested& untested) {
  Json endings = Json::array(), films = Json::array(), tracks = Json::array();
  for (const film::EndingSurvey& ending : survey.endings) endings.push_back(ending_json(film, ending));
  for (const film::ComponentId id : untested.films) films.push_back(film.components[id].tag);
  for (const auto& [id, track] : untested.tracks)
    tracks.push_back({{"tag", film.components[id].tag}, {"track", track}});
  return {{"version", story_report_version},
          {"exact", survey.is_exact},
          {"endings", std::move(endings)},
          {"points", points_json(survey.points)},
          {"untested", {{"films", std::move(films)}, {"tracks", std::move(tracks)}}}};
}

std::string story_text(const film::Film& film, const film::Survey& survey, const Untested& untested) {
  std::string text = survey.endings.empty() ? "The film has no endings.\n\n" : "";
  for (const film::EndingSurvey& ending : survey.endings) text += ending_text(film, ending, survey.is_exact) + '\n';
  if (survey.points) text += formatted("Points at the end: {}.\n", points_text(*survey.points));
  if (!survey.is_exact)
    text += "The story has too many states to search them all, so the range of points is not known.\n";
  return text + untested_text(film, untested);
}

std::string script_csv(const film::Film& film) {
  std::string text = "tag,track,first_frame,last_frame,voice,line\n";
  const auto field = [](const std::string& value) { return value.empty() ? value : csv_text(value); };
  for (const film::Component& component : film.components) {
    film::for_each_written_track(component, [&](std::size_t index, const film::Track& track) {
      for (const film::Segment& segment : track.segments) {
        if (segment.voice.value.empty() && segment.subtitle.value.empty()) continue;
        text += formatted("{},{},{},{},{},{}\n", field(component.tag), index + 1, segment.frames.first,
                          segment.frames.last, field(segment.voice.value), field(segment.subtitle.value));
      }
    });
  }
  return text;
}

}  // namespace gfc::engine
