#pragma once

#include <string>

namespace gfc::test {

/// docs/scene-reference.md, from the schema.
std::string scene_reference();

}  // namespace gfc::test
