#pragma once

#include <string>

namespace gfc::test {

/// The text of docs/diagnostics.md.
std::string diagnostics_list();

}  // namespace gfc::test
