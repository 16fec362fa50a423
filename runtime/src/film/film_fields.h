#pragma once

#include <gfc/film.h>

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

}  // namespace gfc::runtime::film
