#include <gfc/film.h>

#include "film_fields.h"

namespace gfc::runtime::film {
namespace {

using namespace film_format;

/// Reads the atoms that fill the rest of `in`, each of which must lie where its record in `table` says.
/// `read` takes an atom's contents, and the rest of its record.
template <typename Item>
std::vector<Item> read_listed(AtomReader& in, AtomReader& table, std::size_t count, std::string_view tag,
                              Item (*read)(AtomReader&, AtomReader&)) {
  std::vector<Item> items;
  const std::size_t all = in.left();
  while (items.size() < count && !in.failed()) {
    if (table.u32() != all - in.left()) in.fail();
    AtomReader atom = in.open(tag);
    if (table.u32() != atom_header_size + atom.left()) in.fail();
    items.push_back(read(atom, table));
  }
  if (!table.at_end() || !in.at_end()) in.fail();
  return items;
}

Segment read_segment(AtomReader& in, AtomReader& record) {
  Segment segment{read_frames(record)};
  AtomReader voice = in.open(voice_tag);
  segment.voice = as_bytes(voice.text());

  AtomReader subtitle = in.open(subtitle_tag);
  const std::string_view padded = as_text(subtitle.bytes(subtitle.left()));
  segment.subtitle = padded.substr(0, padded.find('\0'));
  const std::size_t padding = atom_alignment - segment.subtitle.size() % atom_alignment;
  if (padded.substr(segment.subtitle.size()) != std::string(padding, '\0')) in.fail();

  AtomReader score = in.open(score_tag);
  segment.scores = read_profile(score);
  segment.points = score.i16();
  if (!voice.at_end() || !score.at_end() || !in.at_end()) in.fail();
  return segment;
}

Track read_track(AtomReader& in, AtomReader& /*record*/) {
  AtomReader table = in.open(segment_table_tag);
  return read_listed(in, table, table.count(segment_record_size), segment_tag, read_segment);
}

std::vector<Track> read_tracks(AtomReader& in) {
  in.zeros(2 * sizeof(std::uint32_t));
  AtomReader table = in.open(track_table_tag);
  const std::size_t count = table.count(track_record_size);
  table.zeros(sizeof(std::uint32_t));
  return read_listed(in, table, count, track_tag, read_track);
}

}  // namespace

std::optional<Aux> Aux::load(Bytes bytes, std::string& error) {
  Aux aux;
  for (AtomReader file(bytes); !file.at_end();) {
    const std::size_t offset = bytes.size() - file.left();
    AtomReader atom = file.open(aux_tag);
    aux.films.push_back({offset, read_tracks(atom)});
    if (file.failed()) {
      error = "the aux file's atom at byte " + std::to_string(offset) + " is damaged or cut short";
      return std::nullopt;
    }
  }
  return aux;
}

}  // namespace gfc::runtime::film
