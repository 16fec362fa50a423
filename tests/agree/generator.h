#pragma once

#include <cstdint>
#include <string>

namespace gfc::test {

/// A well-typed SBL program for the externs of harness.c. Its last monster is `M<seed>`.
std::string generate_program(std::uint32_t seed);

}  // namespace gfc::test
