#pragma once

#include <span>

#include "languages/sbl/lower/lower.h"

namespace gfc::sbl {

/// The extern that says which of a module's tests is running, as an index of its monsters.
inline constexpr std::string_view running_test_extern = ".running_test";

/// One module for several tests of a program, so that their monsters are compiled once. It has the tests, in order, and
/// then the monsters that they come to spawn. Where a test has a stand-in of its own, a call goes through a function
/// that asks which test is running. So a monster does what it does in `Test::select_from`'s module, but may pay more
/// work and take more bytes.
///
/// Gives nothing if the stand-ins of different tests would together make a recursion.
std::optional<ir::Module> select_together(ir::Module whole, std::span<const Test* const> tests);

}  // namespace gfc::sbl
