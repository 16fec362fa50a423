#pragma once

#include <string_view>

#include "base/code.h"

namespace gfc::driver {

/// The code's section of docs/diagnostics/, in Markdown and without its heading. Empty if it has none.
std::string_view explanation_of(const Code& code);
/// The same as a page of its own.
std::string explanation_page(const Code& code);

}  // namespace gfc::driver
