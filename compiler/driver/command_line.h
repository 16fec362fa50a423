#pragma once

#include "base/source.h"
#include "driver/commands.h"

namespace gfc::driver {

/// Reads the arguments, runs the command, and turns any failure into a message and a status.
/// It is not `noexcept`, since clang-tidy would take minutes to prove that through CLI11.
Status run_command_line(int argc, const char* const* argv);

/// Read what could follow `gfc run FILE` and `gfc dump FILE`, and throw Failure for anything else.
RunOptions parse_run_arguments(const Path& file, const std::vector<std::string>& arguments, RunOptions defaults);
DumpOptions parse_dump_arguments(const Path& file, const std::vector<std::string>& arguments);

}  // namespace gfc::driver
