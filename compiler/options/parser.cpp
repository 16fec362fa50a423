// The only source that includes CLI11, which is slow to compile.

#include "options/parser.h"

#include <algorithm>

#include <CLI/CLI.hpp>

#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc {
namespace {

using enum Option::Kind;

/// Why the value does not suit the option, or nothing. CLI11 itself would read `010` as octal and `0,5` as 5.
std::string objection_to(const std::string& value, const Option& option) {
  const auto whole = parse_integer(value);
  const auto [least, most] = option.range;
  if (option.kind == integer && (!whole || whole < least || whole > most))
    return formatted("`{}` is not a whole number from {} to {}", value, least, most);
  if (option.kind == number && !parse_number(value)) return formatted("`{}` is not a number, such as 1.5", value);
  if (option.kind == choice && std::ranges::count(option.choices, value) == 0)
    return formatted("`{}` is not known; use {}", value, listed(option.choices, "or"));
  return "";
}

std::string value_name_of(const Option& option) {
  if (option.kind == choice) return joined(option.choices, "|");
  if (option.is_positional()) return "";
  return option.names_file() ? "FILE" : option.kind == folder ? "DIR" : std::string(option.value_name);
}

CLI::Option* declare_value(CLI::App& app, const std::string& names, const Option& option, Arguments& arguments) {
  const auto [least, most] = option.count;
  CLI::Option* declared = nullptr;
  if (most == 1) {
    const auto keep = [&](const std::string& value) { arguments.set(option, {value}); };
    declared = app.add_option_function<std::string>(names, keep, option.full_help());
  } else {
    const auto keep = [&](const std::vector<std::string>& values) { arguments.set(option, values); };
    declared = app.add_option_function<std::vector<std::string>>(names, keep, option.full_help());
    declared->allow_extra_args(option.is_positional());
  }
  if (most != Option::unbounded) declared->expected(static_cast<int>(least), static_cast<int>(most));
  const auto validate = [&](const std::string& value) { return objection_to(value, option); };
  return declared->type_name(value_name_of(option))->check(CLI::Validator(validate, ""))->required(option.is_required);
}

/// The option and the arguments must outlive the parsing.
void declare(CLI::App& app, const Option& option, Arguments& arguments) {
  const std::string names = formatted("{}{}{}", option.short_name, option.short_name.empty() ? "" : ",", option.name);
  const auto raise = [&] { arguments.set(option, {}); };
  CLI::Option* declared = option.kind == flag ? app.add_flag_callback(names, raise, option.full_help())
                                              : declare_value(app, names, option, arguments);
  for (const std::string_view other : option.excludes) declared->excludes(app.get_option(std::string(other)));
  if (!option.needs.empty()) declared->needs(app.get_option(std::string(option.needs)));
}

void require_command(const std::string& name, const std::vector<std::string>& names) {
  if (std::ranges::count(names, name) != 0) return;
  if (name == "help") throw Failure("there is no command `help`; try `gfc --help`, or `gfc COMMAND --help`");
  const auto meant = nearest(name, names);
  throw Failure(formatted("there is no command `{}`; {}", name,
                          meant ? formatted("did you mean `{}`?", *meant) : "use " + listed(names, "or")));
}

}  // namespace

CommandLine parse_command_line(const Usage& program, std::string_view version, std::span<const Usage> commands,
                               const std::vector<std::string>& words) {
  if (!words.empty() && !words.front().starts_with('-')) require_command(words.front(), names_in(commands));
  CommandLine line;
  CLI::App app(program.summary, program.name);
  app.footer(program.footer)->require_subcommand(0, 1)->set_version_flag("--version", std::string(version));
  app.get_formatter()->enable_footer_formatting(false);
  declare(app, jobs_option, line.arguments);
  for (const Usage& usage : commands) {
    CLI::App& command = *app.add_subcommand(usage.name, usage.summary)->footer(usage.footer);
    command.callback([&] { line.command = &usage - commands.data(); });
    // Declaring every command's options would take longer than checking a small file.
    if (std::ranges::count(words, usage.name) == 0) continue;
    declare(command, jobs_option, line.arguments);
    for (const Option& option : usage.options) declare(command, option, line.arguments);
  }
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::Success& request) {
    std::ostringstream answer;
    app.exit(request, answer);
    return {.answer = answer.str(), .was_answer_requested = true};
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    throw Failure(
        formatted("{} (see `gfc {}--help`)", error.what(), chosen.empty() ? "" : chosen[0]->get_name() + " "));
  }
  if (!line.command) line.answer = app.help();
  return line;
}

Arguments parse_options(const std::string& command, std::vector<Option> options, std::vector<std::string> words) {
  const Usage usage{.name = command, .options = std::move(options)};
  words.insert(words.begin(), command);
  CommandLine line = parse_command_line({}, "", {&usage, 1}, words);
  if (!line.command) throw Failure("asking for help runs nothing");
  return std::move(line.arguments);
}

}  // namespace gfc
