#pragma once

#include <string>
#include <string_view>

namespace gfc::driver {

/// What `--help` says before and after the options.
struct Help {
  std::string summary;
  std::string footer;
};

Help program_help();
/// For the name of a command.
Help command_help(std::string_view name);

}  // namespace gfc::driver
