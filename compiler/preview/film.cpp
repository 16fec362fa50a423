#include <algorithm>

#include "languages/film/emit/aux_atoms.h"
#include "languages/film/emit/emit.h"
#include "languages/film/language.h"
#include "languages/film/story/narration.h"
#include "languages/film/story/story.h"
#include "languages/film/texts.h"
#include "preview/film_media.h"
#include "preview/previews.h"
#include "support/escaping.h"

namespace gfc::preview {
namespace {

std::string_view role_of(const film::Component& component) {
  if (component.kind == film::Kind::terminal) return "terminal";
  if (!runtime::film::choices_at({component.kind}).empty()) return "choice";
  return film::info(component.kind).is_film() ? "film" : "controller";
}

Json tracks_of(const film::Component& component, const FilmMedia& media, Page& page) {
  Json tracks = Json::array();
  for (const film::Track& track : component.data.tracks) {
    Json& segments = tracks.emplace_back(Json::array());
    for (const film::Segment& segment : track.segments) {
      segments.push_back({{"frames", {segment.frames.first, segment.frames.last}},
                          {"subtitle", film::plain_subtitle(segment.subtitle.value)},
                          {"voice", media.index_of(segment.voice_path)},
                          {"place", page.place(segment.span)}});
    }
  }
  return tracks;
}

/// A loop's label for a choice, or the profile for which a switch or a burn takes a link.
std::string link_label(const film::Component& component, std::size_t link, const film::Traits& traits) {
  const std::vector<film::Profile>& profiles = component.data.profiles;
  return link < profiles.size() ? film::scores_text(profiles[link].scores, traits) : film::label_of(component, link);
}

Json component_json(const film::Film& model, film::ComponentId id, const film::Verdict& verdict, const FilmMedia& media,
                    Page& page) {
  const film::Component& component = model.components[id];
  const film::Data& data = component.data;
  Json links = Json::array();
  for (std::size_t link = 0; link < component.links.size(); ++link) {
    links.push_back({{"to", or_null(component.links[link])},
                     {"name", film::link_name(component, link)},
                     {"label", link_label(component, link, model.traits)}});
  }
  const bool is_ending = std::ranges::binary_search(verdict.endings, id);
  return {{"tag", component.tag},
          {"noun", film::info(component.kind).noun},
          {"role", role_of(component)},
          {"caption", film::caption_of(component)},
          {"place", page.place(component.is_implicit ? Span() : component.data_span.value_or(component.span))},
          {"links", std::move(links)},
          {"count", or_null(component.count)},
          {"tracks", tracks_of(component, media, page)},
          {"clip", media.index_of(data.clip ? data.clip->path : std::nullopt)},
          {"ending", is_ending ? Json(data.ending ? data.ending->value : "") : Json()},
          {"isUnreachable", std::ranges::binary_search(verdict.unreachable, id)}};
}

Json fault_json(const film::Verdict::Fault& fault) {
  Json playthrough;
  if (fault.playthrough) {
    playthrough = {{"rating", fault.playthrough->rating}, {"choices", Json::array()}};
    for (const film::Choice choice : fault.playthrough->choices)
      playthrough["choices"].push_back(film::name_of(choice));
  }
  return {{"summary", fault.summary},
          {"components", fault.components},
          {"isDeadEnd", fault.is_dead_end},
          {"playthrough", std::move(playthrough)}};
}

}  // namespace

void show_film(const Request& request, Project& project, Page& page) {
  const AnalysedUnit unit = project.analyse(request.file);
  const Analysis* analysis = page.admit(unit);
  if (analysis == nullptr) return;
  const film::Film& model = film::film_of(*analysis);
  const film::Verdict& verdict = film::verdict_of(*analysis);

  FilmMedia media(model, project.files(), page);
  Json components = Json::array(), faults = Json::array();
  for (film::ComponentId id = 0; id < model.components.size(); ++id)
    components.push_back(component_json(model, id, verdict, media, page));
  for (const film::Verdict::Fault& fault : verdict.faults) faults.push_back(fault_json(fault));
  page.show({{"playlist", base64(film::write_playlist(model))},
             {"aux", base64(film::write_aux(model, nullptr).bytes)},
             {"ratings", film::format::ratings},
             {"fps", model.fps},
             {"traits", model.traits},
             {"media", media.take_json()},
             {"components", std::move(components)},
             {"faults", std::move(faults)}});
}

}  // namespace gfc::preview
