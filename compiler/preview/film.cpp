#include <algorithm>

#include "languages/film/emit/aux_atoms.h"
#include "languages/film/emit/emit.h"
#include "languages/film/language.h"
#include "languages/film/story/narration.h"
#include "languages/film/story/story.h"
#include "preview/previews.h"
#include "support/escaping.h"

namespace gfc::preview {
namespace {

std::string_view role_of(const film::Component& component) {
  if (component.kind == film::Kind::terminal) return "terminal";
  if (!runtime::film::choices_at({component.kind}).empty()) return "choice";
  return film::info(component.kind).is_film() ? "film" : "controller";
}

Json tracks_of(const film::Component& component, Page& page) {
  Json tracks = Json::array();
  for (const film::Track& track : component.data.tracks) {
    Json& segments = tracks.emplace_back(Json::array());
    for (const film::Segment& segment : track.segments) {
      segments.push_back({{"frames", {segment.frames.first, segment.frames.last}},
                          {"subtitle", segment.subtitle.value},
                          {"place", page.place(segment.span)}});
    }
  }
  return tracks;
}

Json component_json(const film::Component& component, bool is_unreachable, Page& page) {
  Json links = Json::array();
  for (std::size_t link = 0; link < component.links.size(); ++link)
    links.push_back({{"to", or_null(component.links[link])}, {"name", film::link_name(component, link)}});
  return {{"tag", component.tag},
          {"noun", film::info(component.kind).noun},
          {"role", role_of(component)},
          {"caption", film::caption_of(component)},
          {"place", page.place(component.is_implicit ? Span() : component.data_span.value_or(component.span))},
          {"links", std::move(links)},
          {"count", or_null(component.count)},
          {"tracks", tracks_of(component, page)},
          {"isUnreachable", is_unreachable}};
}

Json fault_json(const film::Verdict::Fault& fault) {
  Json playthrough;
  if (fault.playthrough) {
    playthrough = {{"rating", fault.playthrough->rating}, {"choices", Json::array()}};
    for (const film::Choice choice : fault.playthrough->choices)
      playthrough["choices"].push_back(film::name_of(choice));
  }
  return {{"summary", fault.summary}, {"components", fault.components}, {"playthrough", std::move(playthrough)}};
}

}  // namespace

void show_film(const Request& request, Project& project, Page& page) {
  const AnalysedUnit unit = project.analyse(request.file);
  const Analysis* analysis = page.admit(unit);
  if (analysis == nullptr) return;
  const film::Film& model = film::film_of(*analysis);
  const film::Verdict& verdict = film::verdict_of(*analysis);

  Json components = Json::array(), faults = Json::array();
  for (const film::Component& component : model.components) {
    components.push_back(
        component_json(component, std::ranges::binary_search(verdict.unreachable, components.size()), page));
  }
  for (const film::Verdict::Fault& fault : verdict.faults) faults.push_back(fault_json(fault));
  page.show({{"playlist", base64(film::write_playlist(model))},
             {"aux", base64(film::write_aux(model, nullptr).bytes)},
             {"ratings", film::format::ratings},
             {"components", std::move(components)},
             {"faults", std::move(faults)}});
}

}  // namespace gfc::preview
