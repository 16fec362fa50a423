#pragma once

#include <cstdint>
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

struct Profile {
  runtime::film::Profile scores{};
  Span span;
};

struct Text {
  std::string value;
  Span span;
};

using runtime::film::Frames;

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
};

/// What an AXI file, or the DATA and TRACK lines of a master list, say of a component.
struct Data {
  std::vector<Profile> profiles;
  std::optional<Hyper> hyper;
  std::optional<std::uint16_t> disk;
  std::vector<Track> tracks;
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

struct Film {
  /// In playlist order, so the start terminal is the first.
  std::vector<Component> components;
};

}  // namespace gfc::film
