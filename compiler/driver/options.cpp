#include "driver/options.h"

#include <CLI/CLI.hpp>

#include "driver/console.h"
#include "driver/help.h"
#include "driver/option_values.h"
#include "driver/reports.h"

namespace gfc::driver {
namespace {

constexpr unsigned most_threads = 256;
constexpr unsigned most_monsters = 1'000'000;

void add_threads_option(CLI::App& command, unsigned& threads) {
  command.add_option("-j,--jobs", threads, "The most threads to use (default: one a processor)")
      ->type_name("N")
      ->transform(decimal(1, most_threads));
}

CLI::App& add_command(CLI::App& app, Arguments& arguments, const char* name, const std::function<Status()>& action) {
  const auto [summary, footer] = command_help(name);
  CLI::App& command = *app.add_subcommand(name, summary);
  command.footer(footer);
  command.callback([&arguments, action] { arguments.action = action; });
  add_threads_option(command, arguments.build.threads);
  return command;
}

void add_paths(CLI::App& command, std::vector<std::string>& paths) {
  command.add_option("PATH", paths, "Files and folders (default: this folder)")->type_name("");
}

void add_checking_options(CLI::App& command, CheckOptions& options) {
  add_paths(command, options.paths);
  choose_from(command.add_option("--format", options.format, "How to report diagnostics"), report_formats());
  command.add_flag("--deny-warnings", options.deny_warnings, "Exit with status 1 on a warning too");
}

void add_target_option(CLI::App& command, std::optional<std::string>& target) {
  command.add_option("--target", target, "sbl, sba: host (the default), aarch64, wasm32, or a triple for one of them")
      ->type_name("NAME");
}

std::vector<CLI::Option*> add_engine_and_seed(CLI::App& command, EngineOptions& options) {
  CLI::Option* engine = command.add_option("--engine", options.engine, "What runs the code (default: jit)");
  choose_from(engine, {"jit", "interpreter"});
  return {engine, command.add_option("--seed", options.seed, "Seeds the random numbers (default: 0)")
                      ->type_name("N")
                      ->transform(decimal(0, UINT32_MAX))};
}

/// An option for only some languages. Its name is added to `given` if it is.
CLI::Option* add_noted(CLI::App& command, const char* name, auto& value, const char* help,
                       std::vector<std::string>& given) {
  return command.add_option(name, value, help)->each([&given, name](const std::string&) { given.emplace_back(name); });
}

/// Gives the three options.
std::vector<CLI::Option*> add_engine_options(CLI::App& command, EngineOptions& options) {
  std::vector<CLI::Option*> added = add_engine_and_seed(command, options);
  added.push_back(command.add_flag("--trace", options.trace, "sbl: show each change of state, event and extern call"));
  return added;
}

void add_check(CLI::App& app, Arguments& arguments) {
  BuildOptions& options = arguments.build;
  CLI::App& command = add_command(app, arguments, "check", [&] { return check(options); });
  add_checking_options(command, options);
  CLI::Option* fix = command.add_flag("--fix", options.fix, "First apply the fixes that are evident");
  CLI::Option* watch = command.add_flag("--watch", options.watch, "Check again whenever a file changes, until Ctrl-C");
  command.add_flag("--list-files", options.only_list, "Only name the sources that are found")
      ->excludes(fix, watch, command.get_option("--format"));
}

void add_build(CLI::App& app, Arguments& arguments) {
  BuildOptions& options = arguments.build;
  CLI::App& command = add_command(app, arguments, "build", [&] { return build(options); });
  add_checking_options(command, options);
  command.add_option("-o,--output", options.folder, "The folder to write to")->type_name("DIR")->required();
  CLI::Option* emit = command.add_option("--emit", options.emit, "sbl, sba: an object file (the default), or C99");
  choose_from(emit, {"object", "c"});
  add_target_option(command, options.target);
  CLI::Option* depfile =
      command.add_option("--depfile", options.depfile, "Also write a rule for Make or Ninja, of all that was read")
          ->type_name("FILE");
  command.add_option("--depfile-target", options.depfile_target, "That rule's target (default: the outputs)")
      ->type_name("FILE")
      ->needs(depfile);
}

void add_run(CLI::App& app, Arguments& arguments) {
  RunOptions& options = arguments.run;
  CLI::App& command = add_command(app, arguments, "run", [&] { return run(options); });
  command.add_option("FILE", options.file, "A film's source or .ply, a .movie or .keys, an .sbl or an .sba")
      ->type_name("")
      ->required();
  choose_from(command.add_option("--format", options.format, "For people, for programs, or (movie) for a spreadsheet"),
              {"text", "json", "csv"});
  const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
    return add_noted(command, name, value, help, options.given)->type_name(type);
  };
  const auto add_choices = [&](const std::string& list) {
    options.choices = list;
    options.given.emplace_back("--choices");
  };
  command
      .add_option_function<std::string>("--choices", add_choices,
                                        "film: a, b or default for each loop, and hit or miss for each hyper")
      ->type_name("A,B,…")
      ->expected(0, 1);
  add("--rating", options.rating, "1..4", "film: the parental rating (default: 4)")
      ->transform(decimal(1, runtime::film_format::ratings));
  add("--at", options.at, "SECONDS", "movie: only the frame at this time")->check(real_number());
  add("--monster", options.monster, "NAME", "sbl: which monster (default: the file's last)");
  add("--count", options.count, "N", "sbl: how many of it (default: 1)")->transform(decimal(0, most_monsters));
  add("--ticks", options.ticks, "N", "sbl: for how long (default: 100)")->transform(decimal(0, INT32_MAX));
  add("--map", options.map, "FILE", "sbl: the arena's map (default: an open room)");
  for (CLI::Option* option : add_engine_options(command, options))
    option->each([&options, option](const std::string&) { options.given.push_back(option->get_name()); });
  add("--patient", options.patient, "FILE", "sba: the script of the second character");
}

void add_test(CLI::App& app, Arguments& arguments) {
  TestOptions& options = arguments.test;
  CLI::App& command = add_command(app, arguments, "test", [&] { return test(options, arguments.build.threads); });
  add_paths(command, options.paths);
  choose_from(command.add_option("--format", options.format, "How to report"), {"text", "json", "junit", "github"});
  command.add_option("--filter", options.filter, "Only the tests whose names hold this")->type_name("TEXT");
  add_engine_options(command, options);
}

void add_animate(CLI::App& app, Arguments& arguments) {
  AnimateOptions& options = arguments.animate;
  CLI::App& command = add_command(app, arguments, "animate", [&] { return animate(options); });
  CLI::Option* sentences = command.add_option("SENTENCE", options.sentences, "One, or a story")->type_name("");
  command.add_option("--file", options.file, "Read the story from a text file")->type_name("FILE")->excludes(sentences);
  command.add_option("--dictionary", options.dictionary, "Its folder (default: this one)")->type_name("DIR");
  choose_from(command.add_option("--format", options.format, "For people, or for programs"), {"text", "json"});
  CLI::Option* at = command.add_option("--at", options.at, "Only the draw list at this time");
  at->type_name("SECONDS")->check(real_number());
  command.add_option("-o,--output", options.page, "Write a page that plays it, with sound")
      ->type_name("FILE")
      ->excludes(at);
  add_engine_and_seed(command, options);
}

void add_preview(CLI::App& app, Arguments& arguments) {
  PreviewOptions& options = arguments.preview;
  CLI::App& command = add_command(app, arguments, "preview", [&] { return write_preview(options); });
  command.add_option("FILE", options.file, "A source of any language")->type_name("")->required();
  command.add_option("-o,--output", options.output, "The page, or - for standard output")
      ->type_name("FILE")
      ->required();
  const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
    return add_noted(command, name, value, help, options.given)->type_name(type);
  };
  add("--timeblock", options.timeblock, "NAME", "sif: the stage to open on");
  add("--patient", options.patient, "FILE", "sba: the script of a second puppet");
  add("--map", options.map, "FILE", "sbl: the arena's map (default: the .map beside it, and an open room)");
  add("--monster", options.monster, "NAME", "sbl: which monster (default: each of the file's)");
  add("--count", options.count, "N", "sbl: how many of it (default: 1)")->transform(decimal(0, most_monsters));
  add("--ticks", options.ticks, "N", "sbl: for how long (default: 500)")->transform(decimal(0, INT32_MAX));
  add("--seed", options.seed, "N", "sbl, sba: seeds the random numbers (default: 0)")
      ->transform(decimal(0, UINT32_MAX));
  choose_from(command.add_option("--format", options.format, "For an editor: the page, or only its data"),
              {"html", "json"});
  command.add_flag("--unsaved", options.reads_unsaved,
                   "For an editor: read texts to use in place of files, as a JSON object on standard input");
}

void add_fmt(CLI::App& app, Arguments& arguments) {
  FormatOptions& options = arguments.format;
  CLI::App& command = add_command(app, arguments, "fmt", [&] { return format_sources(options); });
  add_paths(command, options.paths);
  command.add_flag("--check", options.only_check, "Change nothing, and exit with status 1 if a file would change");
}

void add_dump(CLI::App& app, Arguments& arguments) {
  DumpOptions& options = arguments.dump;
  CLI::App& command = add_command(app, arguments, "dump", [&] { return dump(options); });
  command.add_option("FILE", options.file, "A source, or a .ply, .aux, .scene or .keys")->type_name("")->required();
  choose_from(command.add_option("--as", options.form, "The form (default: the language's first)"),
              {"json", "mlf", "ir", "flat", "optimised", "dot", "llvm", "asm"});
  add_target_option(command, options.target);
  command.add_option("--timeblock", options.timeblock, "sif: the stage to show")->type_name("NAME");
  command.add_option("--assume", options.assumptions, "sif: the value of a Sheep call (default: 0)")
      ->type_name("CALL=N")
      ->allow_extra_args(false);
}

void add_explain(CLI::App& app, Arguments& arguments) {
  add_command(app, arguments, "explain", [&] { return explain(arguments.code); })
      .add_option("CODE", arguments.code, "As it stands in a diagnostic")
      ->type_name("");
}

void add_new(CLI::App& app, Arguments& arguments) {
  NewOptions& options = arguments.create;
  CLI::App& command = add_command(app, arguments, "new", [&] { return create(options); });
  choose_from(command.add_option("KIND", options.kind, "What to write")->required(), template_kinds());
  command.add_option("NAME", options.name, "Its name, perhaps after a folder")->type_name("");
}

void add_completions(CLI::App& app, Arguments& arguments) {
  const auto print_script = [&] {
    std::vector<CommandOutline> outlines{outline_of(app)};
    for (const CLI::App* command : app.get_subcommands({})) outlines.push_back(outline_of(*command));
    outlines.front().first = {Completable::Kind::word, command_names(app)};
    print(completion_script(arguments.shell, outlines));
    return Status::done;
  };
  CLI::App& command = add_command(app, arguments, "completions", print_script);
  choose_from(command.add_option("SHELL", arguments.shell, "Which one")->required(), {"bash", "zsh", "fish"});
}

void add_film_tools(CLI::App& app, Arguments& arguments) {
  FilmToolOptions& options = arguments.tool;
  const auto add = [&](CLI::App& command, const char* inputs, int least, int most) {
    command.add_option("FILES", options.inputs, inputs)->type_name("")->required()->expected(least, most);
    command.add_option("-o,--output", options.output, "The file to write")->type_name("FILE")->required();
  };
  add(add_command(app, arguments, "mkmaster", [&] { return mkmaster(options); }),
      "The netlist, the cross-reference unless the netlist is KiCad's, and the AXI file", 2, 3);
  add(add_command(app, arguments, "mkaux", [&] { return mkaux(options); }), "The master list", 1, 1);
  add(add_command(app, arguments, "mktree", [&] { return mktree(options); }), "The master list", 1, 1);
}

void add_lsp(CLI::App& app, Arguments& arguments) {
  add_command(app, arguments, "lsp", serve_editor).add_flag("--stdio", "Changes nothing; some editors add it");
}

}  // namespace

void declare_commands(CLI::App& app, Arguments& arguments) {
  const auto [summary, footer] = program_help();
  app.name("gfc")->description(summary)->footer(footer);
  app.set_version_flag("--version", "gfc " GFC_VERSION);
  app.get_formatter()->enable_footer_formatting(false);
  app.require_subcommand(0, 1);
  add_threads_option(app, arguments.build.threads);
  add_check(app, arguments);
  add_build(app, arguments);
  add_run(app, arguments);
  add_test(app, arguments);
  add_animate(app, arguments);
  add_preview(app, arguments);
  add_fmt(app, arguments);
  add_dump(app, arguments);
  add_explain(app, arguments);
  add_new(app, arguments);
  add_film_tools(app, arguments);
  add_lsp(app, arguments);
  add_completions(app, arguments);
}

std::vector<std::string> command_names(const CLI::App& app) {
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  return names;
}

}  // namespace gfc::driver
