#pragma once

#include <gfc/film_player.h>

/// Version 2 of a saved viewer, which names every record by its tag.
namespace gfc::runtime::film {

inline constexpr std::uint32_t tagged_viewer_version = 2;

/// The film must have a catalogue.
std::string save_by_tag(const Film& film, const Viewer& viewer, const History& history);

struct Restored {
  Viewer viewer;
  History history;
  Resumed how = Resumed::in_place;
};

/// Gives nothing for a damaged save, or a film without a catalogue. `message` says why, or that the viewer went back.
std::optional<Restored> restore_by_tag(const Film& film, Bytes saved, std::string& message);

}  // namespace gfc::runtime::film
