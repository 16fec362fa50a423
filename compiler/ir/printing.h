#pragma once

#include "ir/module.h"

namespace gfc::ir {

/// For people to read; nothing parses it.
std::string to_text(const Module& module);

/// Each monster's states, and the ways between them, for Graphviz. Not for a flat module.
std::string to_dot(const Module& module);

}  // namespace gfc::ir
