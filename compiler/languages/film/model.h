#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <gfc/film.h>

#include "core/source.h"
#include "languages/film/kinds.h"

/// A film's typed form, from which all its outputs are written.
namespace gfc::film {

/// In a master list these stand for the terminals, which therefore need not be written out, and for an open link.
inline constexpr std::string_view start_tag = "START";
inline constexpr std::string_view end_tag = "END";
inline constexpr std::string_view not_connected = "<nc>";

struct Text {
  std::string value;
  Span span;
};

/// `brave+5`.
struct NamedScore {
  Span name;
  std::int16_t amount = 0;
};

struct Profile {
  runtime::film::Profile scores{};
  Span span;
  /// As they are written. The checker moves them into `scores`, or into a segment's points.
  std::vector<NamedScore> named;
};

using runtime::film::Frames;

inline double seconds_of(Frames frames, double fps) { return (1.0 + frames.last - frames.first) / fps; }

struct Segment {
  Frames frames;
  Text voice;
  Text subtitle;
  Profile profile;
  std::int16_t points = 0;
  /// Where the voice file was found.
  std::optional<Path> voice_path;
  /// Of the frames.
  Span span;
};

struct Tag {
  /// In upper case. Empty for an open link.
  std::string name;
  Span span;
};

struct Track {
  /// None, for a way in that no `TRACK FROM` names.
  std::vector<Segment> segments;
  Span span;
  /// What `TRACK FROM` names, until the checker has put the tracks in order.
  std::optional<Tag> from;
};

struct Hyper {
  Frames frames;
  std::string message;
  std::uint16_t clicks = 0;
  Span clicks_span;
  Span message_span;
  Span frames_span;
};

struct Clip {
  /// Relative to the film's folder or to an asset folder. The span is that of the tag, for a clip that is named for it.
  Text name;
  /// Where it was found.
  std::optional<Path> path;
  /// False for one that has no `VIDEO` line, and was found by its film's tag.
  bool is_written = true;
};

/// What an AXI file, or a master list's lines other than its links, say of a component.
struct Data {
  std::vector<Profile> profiles;
  std::optional<Hyper> hyper;
  std::optional<std::uint16_t> disk;
  std::vector<Track> tracks;
  std::optional<Clip> clip;
  /// The labels of a loop's A and B, where `CHOICES` gives them.
  std::vector<Text> choices;
  /// The name that `ENDING` gives. It may be empty.
  std::optional<Text> ending;
};

/// An index into Film::components.
using ComponentId = std::size_t;

struct Component {
  /// In upper case.
  std::string tag;
  Span span;
  Kind kind;
  /// Only a censor's may be open. An end terminal has none.
  std::vector<std::optional<ComponentId>> links;
  /// In the order that numbers the entry points.
  std::vector<ComponentId> backlinks;
  /// The count that a relay tests.
  std::optional<ComponentId> count;
  Data data;
  /// A terminal that the source only mentions, as START or END.
  bool is_implicit = false;
  /// The tag of its record in the AXI file, where `span` is in a drawing.
  std::optional<Span> data_span;
};

/// The names of a profile's five scores. A score that the project has not named has an empty one.
using Traits = std::array<std::string, format::scores_per_profile>;

/// The name by which a source gives a score: its trait's, or else a letter from A to E.
inline std::string score_name(const Traits& traits, std::size_t score) {
  return traits[score].empty() ? std::string(1, static_cast<char>('A' + score)) : traits[score];
}

inline constexpr double default_fps = 25;

/// A film in another language, from a PO file.
struct Translation {
  /// As the file's name has it: `fr`, `pt_BR`.
  std::string language;
  /// By the tag of a line's component, which is empty for the title, and the original text.
  std::map<std::pair<std::string, std::string>, std::string> texts;
  /// By the path of the original voice file.
  std::map<Path, Path> voices;
};

struct Film {
  /// In playlist order, so the start terminal is the first.
  std::vector<Component> components;
  /// The stem of its source, which stands for a title where there is none.
  std::string name;
  /// What `TITLE` gives.
  std::optional<Text> title;
  Traits traits;
  double fps = default_fps;
  /// The language that it is written in.
  std::string language = "en";
  std::vector<Translation> translations;
};

}  // namespace gfc::film
