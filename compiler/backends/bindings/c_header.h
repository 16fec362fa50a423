#pragma once

#include <gfc/dictionary.h>

#include "ir/module.h"

namespace gfc::ir {

/// A C99 header for the object file of a flat module. It needs no other header of ours.
std::string write_header(const Module& flat);

/// One that declares only each monster's sbl_type, for code whose structs and externs are not the game's business.
/// `more` follows those declarations.
std::string write_descriptor_header(const std::vector<Monster>& monsters, std::string_view more = {});

/// One that defines a dictionary as the constant `name`. `module` has a monster for each script, and then the idler.
std::string write_dictionary_header(const sba_dictionary& dictionary, const Module& module, const std::string& name);

}  // namespace gfc::ir
