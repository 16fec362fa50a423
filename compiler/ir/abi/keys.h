#pragma once

#include "ir/module.h"

/// The numbers by which one monster asks the host for a variable of another: see SBL_MEMBER_OF in gfc/sbl.h. They are
/// hashes of names and types, so they also serve between separate objects, and between old and new code in a reload.
namespace gfc::ir {

/// Gives each field its key.
void add_keys(Module& flat);

/// That of the kind which a handle's type names. A plain entity has 0, which stands for any kind.
std::uint32_t kind_key(const Types& types, Type handle);

/// As sbl_type::keys has them.
std::vector<std::uint32_t> keys_of(const Module& flat, const Monster& monster);

/// Each object numbers its texts for itself. This throws Failure if a text would pass to or from a monster of another,
/// as a parameter or through a handle.
void require_texts_to_stay_within(const Module& flat);

/// Where a field of another monster lies, from the address that the host gives for its key.
inline std::uint32_t offset_from_key(const Field& field) { return field.key == 0 ? field.offset : 0; }

}  // namespace gfc::ir
