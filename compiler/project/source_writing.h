#pragma once

#include "base/diagnostics.h"
#include "project/outputs.h"

namespace gfc {

/// What the file that one or more edits are of would hold after them, in its own encoding. Throws Failure if it has
/// changed since it was read, or if the result could not be read back.
std::string bytes_after(const std::vector<Edit>& edits, Files& files);

/// Replaces a source whole, and keeps its permissions, its owner and its links. Throws Failure, and leaves it as it
/// was, if it is read-only or no longer holds `old_text`.
void replace_source(const Output& source, std::string_view old_text);

}  // namespace gfc
