#include <algorithm>
#include <cmath>
#include <set>

#include <gfc/film.h>
#include <gfc/versioned_file.h>

#include "film_fields.h"

namespace gfc::runtime::film {
namespace {

Catalogue::Entry read_entry(AtomReader& in) {
  const Catalogue::Entry entry{in.text(), in.text(), Catalogue::Ending{in.u32()}};
  if (entry.tag.empty() || entry.ending > Catalogue::Ending::implied) in.fail();
  return entry;
}

Catalogue::Line read_line(AtomReader& in) { return {in.text(), as_bytes(in.text())}; }

std::vector<Catalogue::Line> read_lines(AtomReader& in) { return read_list(in, read_line); }

Catalogue::Texts read_texts(AtomReader& in) {
  return {{in.text(), in.text()}, in.text(), in.text(), read_list(in, read_lines)};
}

Catalogue::Language read_language(AtomReader& in) { return {in.text(), in.text(), read_list(in, read_texts)}; }

Catalogue read_catalogue(AtomReader& in) {
  in.checksum();
  Catalogue catalogue{in.u32(), in.f64(), read_traits(in), read_list(in, read_entry), read_list(in, read_language)};
  std::set<std::string_view> tags;
  for (const Catalogue::Entry& entry : catalogue.records) tags.insert(entry.tag);
  const auto is_named_twice = [&](std::string_view trait) {
    return !trait.empty() && std::ranges::count(catalogue.traits, trait) > 1;
  };
  const auto has_each_record = [&](const Catalogue::Language& each) { return each.records.size() == tags.size(); };
  if (!std::isfinite(catalogue.fps) || catalogue.fps <= 0 || tags.size() != catalogue.records.size() ||
      std::ranges::any_of(catalogue.traits, is_named_twice) || catalogue.languages.empty() ||
      !std::ranges::all_of(catalogue.languages, has_each_record)) {
    in.fail();
  }
  return catalogue;
}

bool describes(const Catalogue& catalogue, const Film& film) {
  const std::vector<Record>& records = film.playlist.records;
  if (catalogue.playlist_checksum != film.playlist.checksum || catalogue.records.size() != records.size()) return false;
  const auto has_as_many = [](const auto& lines, const Track& segments) { return lines.size() == segments.size(); };
  for (const Catalogue::Language& language : catalogue.languages) {
    for (RecordId id = 0; id < records.size(); ++id) {
      std::span<const Track> tracks;
      if (records[id].is_film()) tracks = film.aux.films[records[id].cd_index].tracks;
      if (!std::ranges::equal(language.records[id].tracks, tracks, has_as_many)) return false;
    }
  }
  return true;
}

}  // namespace

std::optional<Catalogue> Catalogue::load(Bytes bytes, std::string& error) {
  return load_versioned(bytes, catalogue_tag, catalogue_version, read_catalogue, error);
}

std::optional<Film> Film::load(Bytes playlist, Bytes aux, Bytes catalogue, std::string& error) {
  std::optional<Film> film = load(playlist, aux, error);
  if (!film) return film;
  film->catalogue = Catalogue::load(catalogue, error);
  if (film->catalogue && describes(*film->catalogue, *film)) return film;
  error = film->catalogue ? "the catalogue is from another build than the playlist or the aux file"
                          : "the catalogue cannot be read: " + error;
  return std::nullopt;
}

}  // namespace gfc::runtime::film
