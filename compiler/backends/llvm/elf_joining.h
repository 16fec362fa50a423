#pragma once

#include <string>
#include <vector>

namespace gfc::codegen {

/// Makes one relocatable object of several, as `ld -r` does, and makes their hidden symbols local to it. They must be
/// as LLVM writes them for one 64-bit little-endian ELF target, and there must be at least one.
std::string join_elf_objects(const std::vector<std::string>& objects);

}  // namespace gfc::codegen
