#pragma once

#include <string>

namespace gfc::os {

/// The linker's hash of this program, which differs between any two that were built from different code. It is empty
/// if the program was linked without `--build-id`.
std::string build_id();

}  // namespace gfc::os
