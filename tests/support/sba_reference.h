#pragma once

#include <string>

namespace gfc::test {

/// docs/sba-reference.md, from the tables of macro-actions and of metadata keys.
std::string sba_reference();

}  // namespace gfc::test
