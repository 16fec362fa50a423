#include "languages/film/texts.h"

#include "support/format.h"
#include "support/text.h"

namespace gfc::film {

std::string plain_subtitle(std::string_view subtitle) {
  if (is_ascii(subtitle)) return std::string(subtitle);
  std::string plain;
  while (!subtitle.empty()) {
    const auto [c, size] = first_code_point(subtitle);
    subtitle.remove_prefix(size);
    if (c == U'…') {
      plain += "...";
    } else if (c >= U'‐' && c <= U'―') {
      plain += '-';
    } else if (c >= U'‘' && c <= U'‟') {
      plain += c < U'“' ? '\'' : '"';
    } else {
      append_code_point(plain, is_unusual_space(c) ? ' ' : c);
    }
  }
  return plain;
}

const Segment* labelling_segment(const Component& loop, std::size_t link) {
  if (loop.kind != Kind::loop || link > 1 || link >= loop.data.tracks.size()) return nullptr;
  const std::vector<Segment>& segments = loop.data.tracks[link].segments;
  const auto found = std::ranges::find_if(segments, [](const Segment& each) { return !each.subtitle.value.empty(); });
  return found == segments.end() ? nullptr : &*found;
}

std::string label_of(const Component& loop, std::size_t link) {
  if (link < loop.data.choices.size()) return loop.data.choices[link].value;
  const Segment* segment = labelling_segment(loop, link);
  return segment == nullptr ? "" : plain_subtitle(segment->subtitle.value);
}

const std::string& ending_name_of(const Component& film) {
  return film.data.ending && !film.data.ending->value.empty() ? film.data.ending->value : film.tag;
}

std::vector<Phrase> phrases_of(const Film& film) {
  std::vector<Phrase> phrases;
  if (film.title) phrases.push_back({"", *film.title, "the film's title"});
  for (const Component& component : film.components) {
    const Data& data = component.data;
    const auto add = [&](const Text& text, std::string purpose) {
      phrases.push_back({component.tag, text, std::move(purpose)});
    };
    if (data.hyper) add({data.hyper->message, data.hyper->message_span}, "tells the viewer to click quickly");
    for (std::size_t link = 0; link < data.choices.size(); ++link)
      add(data.choices[link], formatted("the button for choice {}", link == 0 ? 'A' : 'B'));
    if (data.ending) add(*data.ending, "the name of an ending");
    for_each_written_track(component, [&](std::size_t index, const Track& track) {
      for (const Segment& segment : track.segments) {
        const bool is_label = data.choices.empty() && &segment == labelling_segment(component, index);
        add(segment.subtitle,
            formatted("a subtitle that shows for {:.1f} s{}", seconds_of(segment.frames, film.fps),
                      is_label ? formatted(", and the button for choice {}", index == 0 ? 'A' : 'B') : ""));
      }
    });
  }
  std::erase_if(phrases, [](const Phrase& phrase) { return phrase.text.value.empty(); });
  return phrases;
}

}  // namespace gfc::film
