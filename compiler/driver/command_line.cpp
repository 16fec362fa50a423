#include "driver/command_line.h"

#include <algorithm>

#include <CLI/CLI.hpp>

#include "base/failure.h"
#include "base/format.h"
#include "base/text.h"
#include "driver/console.h"
#include "driver/options.h"
#include "driver/out_of_memory.h"

namespace gfc::driver {
namespace {

class CommandLine {
 public:
  CommandLine() { declare_commands(app_, parsed_); }

  RunOptions parse_run(const Path& file, const std::vector<std::string>& arguments, RunOptions defaults) {
    parsed_.run = std::move(defaults);
    parse_only("run", file, arguments);
    return parsed_.run;
  }

  DumpOptions parse_dump(const Path& file, const std::vector<std::string>& arguments) {
    parse_only("dump", file, arguments);
    return parsed_.dump;
  }

  Status execute(int argc, const char* const* argv) {
    if (argc > 1 && argv[1][0] != '-') require_command(argv[1]);
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      std::ostringstream text;
      app_.exit(request, text);
      print(text.str());
      return Status::done;
    } catch (const CLI::ParseError& error) {
      const auto chosen = app_.get_subcommands();
      throw Failure(
          formatted("{} (see `gfc {}--help`)", error.what(), chosen.empty() ? "" : chosen[0]->get_name() + " "));
    }
    if (parsed_.action) return parsed_.action();
    print_error(app_.help());
    return Status::failure;
  }

 private:
  void parse_only(const char* command, const Path& file, const std::vector<std::string>& arguments) {
    std::vector<std::string> reversed(arguments.rbegin(), arguments.rend());
    reversed.insert(reversed.end(), {file.string(), command});
    try {
      app_.parse(reversed);
    } catch (const CLI::Success&) {
      throw Failure("asking for help runs nothing");
    } catch (const CLI::ParseError& error) {
      throw Failure(formatted("{} (see `gfc {} --help`)", error.what(), command));
    }
  }

  void require_command(const std::string& name) const {
    const std::vector<std::string> names = command_names(app_);
    if (std::ranges::count(names, name) != 0) return;
    if (name == "help") throw Failure("there is no command `help`; try `gfc --help`, or `gfc COMMAND --help`");
    const auto meant = nearest(name, names);
    throw Failure(formatted("there is no command `{}`; {}", name,
                            meant ? formatted("did you mean `{}`?", *meant) : "use " + listed(names, "or")));
  }

  CLI::App app_;
  Arguments parsed_;
};

}  // namespace

RunOptions parse_run_arguments(const Path& file, const std::vector<std::string>& arguments, RunOptions defaults) {
  return CommandLine().parse_run(file, arguments, std::move(defaults));
}

DumpOptions parse_dump_arguments(const Path& file, const std::vector<std::string>& arguments) {
  return CommandLine().parse_dump(file, arguments);
}

Status run_command_line(int argc, const char* const* argv) {
  try {
    const Status status = CommandLine().execute(argc, argv);
    flush_output();
    return status;
  } catch (const std::bad_alloc&) {
    report_out_of_memory();
  } catch (const std::exception& failure) {
    print_failure(failure.what());
  }
  return Status::failure;
}

}  // namespace gfc::driver
