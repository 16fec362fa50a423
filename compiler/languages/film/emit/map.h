#pragma once

#include <map>

#include "languages/film/emit/aux_atoms.h"

/// The map holds what neither binary does: tags, hypers' messages and the names of voice files.
namespace gfc::film {

std::string write_map(const Film& film, const AuxAtoms& aux);

struct MapEntry {
  std::string tag;
  std::string hyper_message;
  /// By track and segment. Maps of earlier releases lack them.
  std::vector<std::vector<std::string>> voices;
};

/// By playlist offset.
using Map = std::map<std::size_t, MapEntry>;

std::optional<Map> read_map(std::string_view text, std::string& error);

}  // namespace gfc::film
