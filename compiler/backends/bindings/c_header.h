#pragma once

#include <gfc/dictionary.h>

#include "ir/module.h"

namespace gfc::ir {

/// A C99 header for the object file of a flat module. It needs no other header of ours.
std::string write_header(const Module& flat);

/// The part of that which only a program has: its descriptor, and the table of its externs.
std::string write_program_declarations(const Module& flat);
/// Throws Failure if the module uses a C name that its program, or gfc/monsters.h, needs.
void require_free_program_names(const Module& flat);

/// One that declares only each monster's sbl_type, for code whose structs and externs are not the game's business.
/// `more` follows those declarations.
std::string write_descriptor_header(const std::vector<Monster>& monsters, std::string_view more = {});

/// One that defines a dictionary as the constant `name`. `module` has a monster for each script, and then the idler.
std::string write_dictionary_header(const sba_dictionary& dictionary, const Module& module, const std::string& name);

}  // namespace gfc::ir
