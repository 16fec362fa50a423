#pragma once

namespace gfc::driver {

/// All of `main` once the languages are registered: reads the arguments, runs the command, and turns any failure into a
/// message and an exit status.
int run_program(int argc, const char* const* argv);

}  // namespace gfc::driver
