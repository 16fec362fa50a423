#include <algorithm>
#include <bit>

#include <gfc/atom_writer.h>
#include <gfc/film_player.h>
#include <gfc/versioned_file.h>

#include "film_fields.h"

namespace gfc::runtime::film {
namespace {

constexpr std::string_view viewer_tag = "VIEW";
constexpr std::uint32_t viewer_version = 1;

struct Saved {
  std::uint32_t checksum = 0;
  Viewer viewer;
};

bool read_flag(AtomReader& in) {
  const std::uint16_t flag = in.u16();
  if (flag > 1) in.fail();
  return flag != 0;
}

Saved read_saved(AtomReader& in) {
  Saved saved{in.u32(), {in.u16(), in.u16(), in.u16(), read_profile(in), in.i16(), read_flag(in), read_flag(in)}};
  saved.viewer.memory.resize(in.count(sizeof(std::uint16_t)));
  for (std::uint16_t& word : saved.viewer.memory) word = in.u16();
  in.zeros(in.left() % atom_alignment);
  return saved;
}

bool can_hold(const Record& record, std::uint16_t word) {
  const std::size_t width = std::bit_width(word);
  if (record.kind == Kind::count) return word <= record.links.size();
  if (record.kind == Kind::skip_lead_in) return width <= record.entry_points.size();
  return width <= record.profiles.size() && std::popcount(word) < std::ssize(record.links);
}

bool fits(const Viewer& viewer, const Playlist& playlist) {
  if (viewer.rating < 1 || viewer.rating > film_format::ratings ||
      std::max(viewer.at, viewer.from) >= playlist.records.size() || viewer.memory.size() != playlist.word_count) {
    return false;
  }
  const bool came_by_a_link = std::ranges::count(playlist.records[viewer.at].entry_points, viewer.from) != 0;
  return (came_by_a_link || viewer.at == start) && std::ranges::all_of(playlist.records, [&](const Record& record) {
           return !record.word || can_hold(record, viewer.memory[*record.word]);
         });
}

}  // namespace

std::string Player::save() const {
  AtomWriter out;
  out.atom(viewer_tag, [&] {
    out.u32(viewer_version);
    out.u32(film_->playlist.checksum);
    out.u16(viewer_.rating);
    out.u16(static_cast<std::uint16_t>(viewer_.at));
    out.u16(static_cast<std::uint16_t>(viewer_.from));
    for (const std::int16_t score : viewer_.profile) out.i16(score);
    out.i16(viewer_.points);
    out.u16(viewer_.is_skipping ? 1 : 0);
    out.u16(viewer_.is_faded_out ? 1 : 0);
    out.count(viewer_.memory.size());
    for (const std::uint16_t word : viewer_.memory) out.u16(word);
  });
  return out.take();
}

bool Player::restore(Bytes saved, std::string& error) {
  const std::optional<Saved> loaded = load_versioned(saved, viewer_tag, viewer_version, read_saved, error);
  if (!loaded) return false;
  const bool is_ours = loaded->checksum == film_->playlist.checksum;
  if (is_ours && resume(loaded->viewer)) return true;
  error = is_ours ? "the file is damaged" : "the viewer was saved with another playlist";
  return false;
}

bool Player::resume(const Viewer& viewer) {
  if (!fits(viewer, film_->playlist)) return false;
  viewer_ = viewer;
  watch_ = {};
  return true;
}

}  // namespace gfc::runtime::film
