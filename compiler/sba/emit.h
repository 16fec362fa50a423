#pragma once

#include <gfc/dictionary.h>

#include "ir/module.h"

namespace gfc::sba {

/// The C header that defines a dictionary as the constant `name`. `module` is what `lower_dictionary` gave for it.
std::string write_header(const sba_dictionary& dictionary, const ir::Module& module, const std::string& name);

}  // namespace gfc::sba
