#pragma once

#include <span>

#include "options/options.h"

/// Reads command lines, for the driver and for expectations. Wrong usage throws Failure.
namespace gfc {

/// How a command is written, and what its `--help` says.
struct Usage {
  std::string name;
  std::string summary;
  /// Follows the options in the help.
  std::string footer;
  std::vector<Option> options;
};

struct CommandLine {
  /// The index of the command that was named, if one was.
  std::optional<std::size_t> command;
  Arguments arguments;
  /// Without a command: the help or the version.
  std::string answer;
  bool was_answer_requested = false;
};

/// `words` are those after the program's name.
CommandLine parse_command_line(const Usage& program, std::string_view version, std::span<const Usage> commands,
                               const std::vector<std::string>& words);

/// Reads options that could follow `gfc COMMAND FILE`.
Arguments parse_options(const std::string& command, std::vector<Option> options, std::vector<std::string> words);

}  // namespace gfc
