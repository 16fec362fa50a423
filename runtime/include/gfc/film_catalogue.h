#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <gfc/atom_reader.h>
#include <gfc/film_format.h>

namespace gfc::runtime::film {

inline constexpr std::string_view catalogue_tag = "CATL";
inline constexpr std::uint32_t catalogue_version = 1;

/// A `.cat` file: all that a game needs to present a film, and that GameFilm's own two binaries have no room for.
/// Its texts and voices are views of the bytes that it was loaded from, which must outlive it.
struct Catalogue {
  /// A viewer finds a `marked` ending by seeing it. An `implied` one is found when the story ends with no other film
  /// shown after it. A film has endings of only one of these kinds.
  enum class Ending : std::uint32_t { none, marked, implied };

  struct Entry {
    /// In upper case, and unique.
    std::string_view tag;
    /// The video file, with forward slashes, relative to the film's folder or to an asset folder. Empty for none.
    std::string_view clip;
    Ending ending = Ending::none;
  };

  struct Line {
    std::string_view subtitle;
    /// A voice file that takes the place of the segment's own. Empty where that one plays.
    Bytes voice;
  };

  /// All that a viewer reads or hears of one record.
  struct Texts {
    /// The labels of a loop's A and B.
    std::array<std::string_view, 2> choices;
    /// A hyper's.
    std::string_view message;
    /// The name of an ending.
    std::string_view ending;
    /// By track and segment, as in the aux atoms.
    std::vector<std::vector<Line>> tracks;
  };

  /// A line that has no translation stands in it in the original.
  struct Language {
    /// A BCP 47 tag: `fr`, `pt-BR`.
    std::string_view code;
    std::string_view title;
    /// By RecordId.
    std::vector<Texts> records;
  };

  /// Of the playlist that it was built with.
  std::uint32_t playlist_checksum = 0;
  /// Frames a second, for turning a segment's frames into times.
  double fps = 0;
  /// The names of a profile's scores. One that the project has not named is empty.
  std::array<std::string_view, film_format::scores_per_profile> traits;
  /// By RecordId.
  std::vector<Entry> records;
  /// The first is the one that the film was written in.
  std::vector<Language> languages;

  static std::optional<Catalogue> load(Bytes bytes, std::string& error);
};

}  // namespace gfc::runtime::film
