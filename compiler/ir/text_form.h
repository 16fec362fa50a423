#pragma once

#include "ir/module.h"

namespace gfc::ir {

/// For people to read; nothing parses it.
std::string to_text(const Module& module);

}  // namespace gfc::ir
