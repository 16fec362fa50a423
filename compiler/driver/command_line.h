#pragma once

#include "driver/commands.h"

namespace gfc::driver {

/// Reads the arguments, runs the command, and turns any failure into a message and a status.
Status run_command_line(int argc, const char* const* argv) noexcept;

}  // namespace gfc::driver
