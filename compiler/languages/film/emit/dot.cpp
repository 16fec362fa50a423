#include <map>

#include "languages/film/emit/emit.h"
#include "languages/film/story/narration.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::film {
namespace {

std::string node_line(const Component& component) {
  const KindInfo& kind = info(component.kind);
  const std::string caption = excerpt(caption_of(component));
  std::string label = dot_string(formatted("{} {}", kind.noun, printable(component.tag)));
  if (!caption.empty()) label += " + \"\\n\" + " + dot_string(caption);
  std::string_view look = kind.is_film() ? "shape=box" : "shape=hexagon, fillcolor=lightblue";
  if (component.kind == Kind::loop || component.kind == Kind::hyper) look = "shape=box, fillcolor=gold";
  if (component.kind == Kind::terminal) look = "shape=ellipse, fillcolor=lightgrey";
  return formatted("  {} [label={}, {}]\n", dot_string(component.tag), label, look);
}

}  // namespace

std::string write_dot(const Film& film) {
  const auto node = [&](ComponentId id) { return dot_string(film.components[id].tag); };
  std::string text = "digraph {\n  node [style=filled, fillcolor=white]\n";
  for (const Component& component : film.components) text += node_line(component);
  for (ComponentId id = 0; id < film.components.size(); ++id) {
    const Component& component = film.components[id];
    std::map<ComponentId, std::vector<std::string>> names;
    for (std::size_t link = 0; link < component.links.size(); ++link) {
      if (const auto to = component.links[link]) names[*to].push_back(link_name(component, link));
    }
    for (const auto& [to, all] : names) {
      const std::string label = joined(all, ", ");
      text +=
          formatted("  {} -> {}{}\n", node(id), node(to), label.empty() ? "" : " [label=" + dot_string(label) + "]");
    }
    if (component.count) {
      text +=
          formatted("  {} -> {} [style=dashed, arrowhead=odot, constraint=false]\n", node(*component.count), node(id));
    }
  }
  return text + "}\n";
}

}  // namespace gfc::film
