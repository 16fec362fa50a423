#pragma once

#include "film/aux_atoms.h"

namespace gfc::film {

/// Where each tag ended up in the two binaries.
std::string write_map(const Film& film, const AuxAtoms& aux);
/// The whole typed form.
std::string write_json(const Film& film);

}  // namespace gfc::film
