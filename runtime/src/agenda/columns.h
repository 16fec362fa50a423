#pragma once

#include <cstddef>

/// These turn a bundle (gfc/detail/crowd_code.h) from one form to the other, where it lies.
namespace gfc::runtime::sbl {

void turn_to_columns(std::byte* bundle, std::size_t monster_size);
void turn_to_structs(std::byte* bundle, std::size_t monster_size);

}  // namespace gfc::runtime::sbl
