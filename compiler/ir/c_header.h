#pragma once

#include "ir/module.h"

namespace gfc::ir {

/// A C99 header for the object file of a flat module. It needs no other header of ours.
std::string write_header(const Module& flat);

/// One that declares only each monster's sbl_type, for code whose structs and externs are not the game's business.
/// `more` follows those declarations.
std::string write_descriptor_header(const std::vector<Monster>& monsters, std::string_view more = {});

}  // namespace gfc::ir
