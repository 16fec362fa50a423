#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <gfc/atom_reader.h>
#include <gfc/film_catalogue.h>
#include <gfc/film_format.h>

/// A film's binaries, loaded. Each `load` checks every field, and for a damaged file gives nothing and says why.
namespace gfc::runtime::film {

using film_format::Kind;
using Profile = std::array<std::int16_t, film_format::scores_per_profile>;

/// An index into Playlist::records.
using RecordId = std::size_t;
/// The start is the first record, and nothing links to it.
inline constexpr RecordId start = 0;
inline constexpr RecordId open_link = 0;

/// Both are included.
struct Frames {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
};

struct Record {
  Kind kind = Kind::shot;
  std::uint16_t offset = 0;
  /// Only a censor's may be `open_link`. An end has none.
  std::vector<RecordId> links;
  /// The records that link here, in the order that numbers the tracks.
  std::vector<RecordId> entry_points;
  /// A film's.
  std::uint16_t cd_index = 0;
  /// A hyper is hit by so many clicks within these frames.
  std::uint16_t clicks = 0;
  Frames frames;
  /// One for each link of a switch or a burn, except a burn's default.
  std::vector<Profile> profiles;
  /// The count that a relay tests.
  RecordId count = 0;
  std::uint16_t disk = 0;
  /// Where in Viewer::memory a count, a burn or a skip lead-in has its word.
  std::optional<std::size_t> word;

  bool is_film() const { return film_format::layout_of(kind).is_film(); }
  bool takes_choice() const { return kind == Kind::loop || kind == Kind::hyper; }
};

struct Playlist {
  std::vector<Record> records;
  std::size_t film_count = 0;
  std::size_t word_count = 0;
  /// Of the bytes. It ties a catalogue to this playlist, and a viewer that was saved without one.
  std::uint32_t checksum = 0;

  static std::optional<Playlist> load(Bytes bytes, std::string& error);
};

struct Segment {
  Frames frames;
  /// The voice file as it is; empty for none.
  Bytes voice;
  std::string_view subtitle;
  Profile scores{};
  std::int16_t points = 0;
};

using Track = std::vector<Segment>;

/// Its voices and subtitles are views of the bytes that it was loaded from, which must outlive it.
struct Aux {
  struct Atom {
    std::size_t offset = 0;
    std::vector<Track> tracks;
  };
  /// By CD index.
  std::vector<Atom> films;

  static std::optional<Aux> load(Bytes bytes, std::string& error);
};

struct Film {
  Playlist playlist;
  Aux aux;
  /// With it, a viewer is saved by tag, and so survives a patch.
  std::optional<Catalogue> catalogue;

  /// `aux` and `catalogue` must outlive the result.
  static std::optional<Film> load(Bytes playlist, Bytes aux, Bytes catalogue, std::string& error);
  /// For GameFilm's own two binaries alone, which hold no tags, clips, labels or translations.
  static std::optional<Film> load(Bytes playlist, Bytes aux, std::string& error);
};

}  // namespace gfc::runtime::film
