#pragma once

#include <functional>

#include "driver/commands.h"

namespace CLI {
class App;
}

namespace gfc::driver {

/// What a command line is read into.
struct Arguments {
  /// Runs the command that was named. Empty if none was.
  std::function<Status()> action;
  /// Also for `check`, and for every command's `--jobs`.
  BuildOptions build;
  RunOptions run;
  TestOptions test;
  AnimateOptions animate;
  PreviewOptions preview;
  FormatOptions format;
  DumpOptions dump;
  FilmToolOptions tool;
  NewOptions create;
  std::optional<std::string> code;
  std::string shell;
};

/// Gives `app` every command and its options, which parsing then puts in `arguments`. Neither may move afterwards.
void declare_commands(CLI::App& app, Arguments& arguments);
std::vector<std::string> command_names(const CLI::App& app);

}  // namespace gfc::driver
