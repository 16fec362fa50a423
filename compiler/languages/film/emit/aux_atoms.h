#pragma once

#include "core/files.h"
#include "languages/film/model.h"

namespace gfc::film {

struct AuxAtoms {
  std::string bytes;
  /// Where each film's atom starts, by CD index.
  std::vector<std::uint32_t> offsets;
};

/// Reads the voice files, and throws Failure where one cannot be read. Without `files`, every segment is silent.
AuxAtoms write_aux(const Film& film, Files* files);

}  // namespace gfc::film
