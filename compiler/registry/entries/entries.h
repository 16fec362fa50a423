#pragma once

#include "core/binaries.h"
#include "registry/registry.h"

/// The entries of the built-in languages, and what they share.
namespace gfc::registry {

Entry film_entry();
Entry scene_entry();
Entry movie_entry();
Entry sba_entry();
Entry sbl_entry();
Entry map_entry();

/// The signature of a binary output is that the runtime loads it.
template <typename Binary>
bool loads_as(const Path& path, Disk& disk) {
  load_binary<Binary>(path, disk.bytes(path));
  return true;
}

/// For a language that lowers to the IR: a header, and an object or C.
std::vector<OutputKind> code_outputs();

}  // namespace gfc::registry
