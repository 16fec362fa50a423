#pragma once

#include "options/parser.h"

/// gfc's commands. Each reads its arguments, calls the layers below, and prints what they give.
namespace gfc::driver {

enum class Status { done = 0, errors = 1, failure = 2 };

struct Command {
  /// Its footer holds the examples.
  Usage usage;
  /// Throws Failure for whatever deserves `Status::failure`.
  Status (*run)(const Arguments& arguments);
};

Command check_command();
Command build_command();
Command run_command();
Command test_command();
Command animate_command();
Command preview_command();
Command export_command();
Command story_command();
Command strings_command();
Command fmt_command();
Command dump_command();
Command explain_command();
Command new_command();
Command mkmaster_command();
Command mkaux_command();
Command mktree_command();
Command lsp_command();
Command dap_command();
Command completions_command();

/// All of them, in the order of the help.
std::vector<Command> all_commands();

}  // namespace gfc::driver
