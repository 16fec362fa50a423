#pragma once

#include <bit>

#include <gfc/atom_writer.h>
#include <gfc/film_player.h>

/// The fields that several of GameFilm's files have.
namespace gfc::runtime::film {

inline Profile read_profile(AtomReader& in) {
  Profile profile;
  for (std::int16_t& score : profile) score = in.i16();
  return profile;
}

inline Frames read_frames(AtomReader& in) {
  const Frames frames{in.u32(), in.u32()};
  if (frames.first > frames.last) in.fail();
  return frames;
}

inline std::array<std::string_view, film_format::scores_per_profile> read_traits(AtomReader& in) {
  std::array<std::string_view, film_format::scores_per_profile> traits;
  for (std::string_view& trait : traits) trait = in.text();
  return traits;
}

/// A count, and then items that each start with a field of 32 bits.
template <typename Item>
std::vector<Item> read_list(AtomReader& in, Item (*read_item)(AtomReader&)) {
  std::vector<Item> items;
  for (std::size_t left = in.count(sizeof(std::uint32_t)); left > 0 && !in.failed(); --left)
    items.push_back(read_item(in));
  return items;
}

inline constexpr std::string_view viewer_tag = "VIEW";

inline bool read_flag(AtomReader& in) {
  const std::uint16_t flag = in.u16();
  if (flag > 1) in.fail();
  return flag != 0;
}

/// These two are for the part of a saved viewer that is the same in any playlist.
inline void read_standing(AtomReader& in, Viewer& viewer) {
  viewer.profile = read_profile(in);
  viewer.points = in.i16();
  viewer.is_skipping = read_flag(in);
  viewer.is_faded_out = read_flag(in);
}

inline void write_standing(AtomWriter& out, const Viewer& viewer) {
  for (const std::int16_t score : viewer.profile) out.i16(score);
  out.i16(viewer.points);
  out.u16(viewer.is_skipping ? 1 : 0);
  out.u16(viewer.is_faded_out ? 1 : 0);
}

/// Whether a count, a burn or a skip lead-in can come to have this word of memory.
inline bool can_hold(const Record& record, std::uint16_t word) {
  const std::size_t width = std::bit_width(word);
  if (record.kind == Kind::count) return word <= record.links.size();
  if (record.kind == Kind::skip_lead_in) return width <= record.entry_points.size();
  return width <= record.profiles.size() && std::popcount(word) < std::ssize(record.links);
}

}  // namespace gfc::runtime::film
