#include "languages/film/emit/aux_atoms.h"

#include <gfc/atom_writer.h>

#include "languages/film/texts.h"
#include "support/failure.h"

namespace gfc::film {
namespace {

constexpr std::size_t word_bytes = 4;
using format::segment_record_size;
using format::track_record_size;

class AuxWriter {
 public:
  explicit AuxWriter(Files* files) : files_(files) {}

  AuxAtoms write(const Film& film) {
    std::vector<std::uint32_t> offsets;
    for (const Component& component : film.components) {
      if (!info(component.kind).is_film()) continue;
      offsets.push_back(out_.size());
      out_.atom(format::aux_tag, [&] { write_tracks(component.data.tracks); });
    }
    return {out_.take(), std::move(offsets)};
  }

 private:
  /// Writes the atoms that the table just before them lists, filling in each one's offset and size.
  template <typename Item>
  void write_listed(const std::vector<Item>& items, std::size_t record_size, std::string_view tag,
                    void (AuxWriter::*write_item)(const Item&)) {
    const std::uint32_t first = out_.size();
    std::size_t record = first - items.size() * record_size;
    for (const Item& item : items) {
      out_.patch_u32(record, out_.size() - first);
      out_.patch_u32(record + word_bytes, out_.atom(tag, [&] { (this->*write_item)(item); }));
      record += record_size;
    }
  }

  void write_tracks(const std::vector<Track>& tracks) {
    out_.zeros(2 * word_bytes);
    out_.atom(format::track_table_tag, [&] {
      out_.count(tracks.size());
      out_.zeros(word_bytes + tracks.size() * track_record_size);
    });
    write_listed(tracks, track_record_size, format::track_tag, &AuxWriter::write_track);
  }

  void write_track(const Track& track) {
    out_.atom(format::segment_table_tag, [&] {
      out_.count(track.segments.size());
      for (const Segment& segment : track.segments) {
        out_.zeros(2 * word_bytes);
        out_.u32(segment.frames.first);
        out_.u32(segment.frames.last);
      }
    });
    write_listed(track.segments, segment_record_size, format::segment_tag, &AuxWriter::write_segment);
  }

  void write_segment(const Segment& segment) {
    const std::string voice = segment.voice_path && files_ != nullptr ? files_->bytes(*segment.voice_path) : "";
    if (out_.size() + voice.size() > INT32_MAX) throw Failure("the voice files would take the aux file past 2 GiB");
    out_.atom(format::voice_tag, [&] { out_.text(voice); });
    out_.atom(format::subtitle_tag, [&] { out_.bytes(plain_subtitle(segment.subtitle.value) + '\0'); });
    out_.atom(format::score_tag, [&] {
      for (const std::int16_t score : segment.profile.scores) out_.i16(score);
      out_.i16(segment.points);
    });
  }

  Files* files_;
  runtime::AtomWriter out_;
};

}  // namespace

AuxAtoms write_aux(const Film& film, Files* files) { return AuxWriter(files).write(film); }

}  // namespace gfc::film
