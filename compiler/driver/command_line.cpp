#include "driver/command_line.h"

#include <algorithm>
#include <cstdio>
#include <functional>

#include <CLI/CLI.hpp>

#include "base/failure.h"
#include "base/format.h"
#include "base/text.h"
#include "driver/console.h"
#include "driver/option_values.h"
#include "driver/reports.h"

namespace gfc::driver {
namespace {

constexpr unsigned most_threads = 256;
constexpr unsigned most_monsters = 1'000'000;

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "gfc " GFC_VERSION);
    app_.get_formatter()->enable_footer_formatting(false);
    app_.footer(
        "Examples:\n"
        "  gfc new monster guard          write a small source to start from\n"
        "  gfc check                      check every source in this folder and below\n"
        "  gfc build game -o out          write what a game loads\n"
        "  gfc run game/guard.sbl         JIT-compile a monster and run it\n"
        "  gfc test                       run every source's tests\n"
        "  gfc animate 'The cat sang.'    act out a sentence with the dictionary in this folder\n"
        "  gfc preview hal.sif -o a.html  see a source in a browser\n"
        "  gfc build --help               more about one command\n\n"
        "Exit status: 0 done, 1 errors or a failed test, 2 wrong usage or a file that cannot be read or written.");
    app_.require_subcommand(0, 1);
    add_threads_option(app_);
    add_check();
    add_build();
    add_run();
    add_test();
    add_animate();
    add_preview();
    add_fmt();
    add_dump();
    add_explain();
    add_new();
    add_film_tools();
    add_lsp();
    add_completions();
  }

  RunOptions parse_run(const Path& file, const std::vector<std::string>& arguments, RunOptions defaults) {
    run_ = std::move(defaults);
    parse_only("run", file, arguments);
    return run_;
  }

  DumpOptions parse_dump(const Path& file, const std::vector<std::string>& arguments) {
    parse_only("dump", file, arguments);
    return dump_;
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
    if (action_) return action_();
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

  std::vector<std::string> command_names() const {
    std::vector<std::string> names;
    for (const CLI::App* command : app_.get_subcommands({})) names.push_back(command->get_name());
    return names;
  }

  void require_command(const std::string& name) const {
    const std::vector<std::string> names = command_names();
    if (std::ranges::count(names, name) != 0) return;
    const auto meant = nearest(name, names);
    throw Failure(formatted("there is no command `{}`; {}", name,
                            meant ? formatted("did you mean `{}`?", *meant) : "use " + listed(names, "or")));
  }

  CLI::App& add_command(const char* name, const char* summary, const std::string& examples,
                        const std::function<Status()>& action) {
    CLI::App& command = *app_.add_subcommand(name, summary);
    command.footer("Examples:\n" + examples);
    command.callback([this, action] { action_ = action; });
    add_threads_option(command);
    return command;
  }

  void add_threads_option(CLI::App& command) {
    command.add_option("-j,--jobs", build_.threads, "The most threads to use (default: one a processor)")
        ->type_name("N")
        ->transform(decimal(1, most_threads));
  }

  void add_checking_options(CLI::App& command) {
    command.add_option("PATH", build_.paths, "Files and folders (default: this folder)")->type_name("");
    choose_from(command.add_option("--format", build_.format, "How to report diagnostics"), report_formats());
    command.add_flag("--deny-warnings", build_.deny_warnings, "Exit with status 1 on a warning too");
  }

  static void add_target_option(CLI::App& command, std::optional<std::string>& target) {
    command
        .add_option("--target", target, "sbl, sba: host (the default), aarch64, wasm32, or a triple for one of them")
        ->type_name("NAME");
  }

  static std::vector<CLI::Option*> add_engine_and_seed(CLI::App& command, EngineOptions& options) {
    CLI::Option* engine = command.add_option("--engine", options.engine, "What runs the code (default: jit)");
    choose_from(engine, {"jit", "interpreter"});
    return {engine, command.add_option("--seed", options.seed, "Seeds the random numbers (default: 0)")
                        ->type_name("N")
                        ->transform(decimal(0, UINT32_MAX))};
  }

  /// An option for only some languages. Its name is added to `given` if it is.
  static CLI::Option* add_noted(CLI::App& command, const char* name, auto& value, const char* help,
                                std::vector<std::string>& given) {
    return command.add_option(name, value, help)->each([&given, name](const std::string&) {
      given.emplace_back(name);
    });
  }

  /// Gives the three options.
  static std::vector<CLI::Option*> add_engine_options(CLI::App& command, EngineOptions& options) {
    std::vector<CLI::Option*> added = add_engine_and_seed(command, options);
    added.push_back(
        command.add_flag("--trace", options.trace, "sbl: show each change of state, event and extern call"));
    return added;
  }

  void add_check() {
    CLI::App& command = add_command("check", "Find mistakes in files and folders",
                                    "  gfc check                            this folder and below\n"
                                    "  gfc check scenes/din.sif             one file, with those that it belongs with\n"
                                    "  gfc check --format concise           a line each, for an editor\n"
                                    "  gfc check --fix                      mend misspellings and the like\n"
                                    "  gfc check --format github --deny-warnings",
                                    [this] { return check(build_); });
    add_checking_options(command);
    CLI::Option* fix = command.add_flag("--fix", build_.fix, "First apply the fixes that are evident");
    CLI::Option* watch = command.add_flag("--watch", build_.watch, "Check again whenever a file changes, until Ctrl-C");
    command.add_flag("--list-files", build_.only_list, "Only name the sources that are found")
        ->excludes(fix, watch, command.get_option("--format"));
  }

  void add_build() {
    CLI::App& command =
        add_command("build", "Check, then write what a game loads",
                    "  gfc build game -o out                game/ai/guard.sbl gives out/ai/guard.o and .h\n"
                    "  gfc build guard.sbl -o out --emit c  guard.c and .h, for any C compiler\n"
                    "  gfc build words -o out               a dictionary gives words.o and .h\n"
                    "  gfc build story.axi -o out           story.mlf, .aux, .ply and .map.json\n"
                    "  gfc build din.sif intro.movie -o out din.scene, intro.keys and .gltf",
                    [this] { return build(build_); });
    add_checking_options(command);
    command.add_option("-o,--output", build_.folder, "The folder to write to")->type_name("DIR")->required();
    CLI::Option* emit = command.add_option("--emit", build_.emit, "sbl, sba: an object file (the default), or C99");
    choose_from(emit, {"object", "c"});
    add_target_option(command, build_.target);
    CLI::Option* depfile =
        command.add_option("--depfile", build_.depfile, "Also write a rule for Make or Ninja, of all that was read")
            ->type_name("FILE");
    command.add_option("--depfile-target", build_.depfile_target, "That rule's target (default: the outputs)")
        ->type_name("FILE")
        ->needs(depfile);
  }

  void add_run() {
    CLI::App& command = add_command("run", "Play a film, sample a movie, or JIT-run an .sbl or .sba",
                                    "  gfc run story.axi                    play a film, and ask at each choice\n"
                                    "  gfc run story.mlf --choices a,b,hit --rating 2\n"
                                    "  gfc run intro.movie --at 1.5         every stream's value at that time\n"
                                    "  gfc run intro.movie --format csv > frames.csv\n"
                                    "  gfc run guard.sbl --count 3 --ticks 50 --format json\n"
                                    "  gfc run guard.sbl --map cellar.map --trace\n"
                                    "  gfc run wave.sba --patient bow.sba   the timeline of two scripts on one stage",
                                    [this] { return run(run_); });
    command.add_option("FILE", run_.file, "A film's source or .ply, a .movie or .keys, an .sbl or an .sba")
        ->type_name("")
        ->required();
    choose_from(command.add_option("--format", run_.format, "For people, for programs, or (movie) for a spreadsheet"),
                {"text", "json", "csv"});
    const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
      return add_noted(command, name, value, help, run_.given)->type_name(type);
    };
    const auto add_choices = [this](const std::string& list) {
      run_.choices = list;
      run_.given.emplace_back("--choices");
    };
    command
        .add_option_function<std::string>("--choices", add_choices,
                                          "film: a, b or default for each loop, and hit or miss for each hyper")
        ->type_name("A,B,…")
        ->expected(0, 1);
    add("--rating", run_.rating, "1..4", "film: the parental rating (default: 4)")
        ->transform(decimal(1, runtime::film_format::ratings));
    add("--at", run_.at, "SECONDS", "movie: only the frame at this time")->check(real_number());
    add("--monster", run_.monster, "NAME", "sbl: which monster (default: the file's last)");
    add("--count", run_.count, "N", "sbl: how many of it (default: 1)")->transform(decimal(0, most_monsters));
    add("--ticks", run_.ticks, "N", "sbl: for how long (default: 100)")->transform(decimal(0, INT32_MAX));
    add("--map", run_.map, "FILE", "sbl: the arena's map (default: an open room)");
    for (CLI::Option* option : add_engine_options(command, run_))
      option->each([this, option](const std::string&) { run_.given.push_back(option->get_name()); });
    add("--patient", run_.patient, "FILE", "sba: the script of the second character");
  }

  void add_test() {
    CLI::App& command = add_command("test", "Run SBL's test blocks, and the `gfc: test` comments of other sources",
                                    "  gfc test                             this folder and below\n"
                                    "  gfc test guard.sbl --filter flees --trace\n"
                                    "  gfc test --format junit > report.xml",
                                    [this] { return test(test_, build_.threads); });
    command.add_option("PATH", test_.paths, "Files and folders (default: this folder)")->type_name("");
    choose_from(command.add_option("--format", test_.format, "How to report"), {"text", "json", "junit", "github"});
    command.add_option("--filter", test_.filter, "Only the tests whose names hold this")->type_name("TEXT");
    add_engine_options(command, test_);
  }

  void add_animate() {
    CLI::App& command = add_command("animate", "Act out sentences with the characters and verbs of a dictionary",
                                    "  gfc animate 'The dragon ate the broccoli in the forest.' --dictionary words\n"
                                    "  gfc animate --file story.txt --dictionary words --format json\n"
                                    "  gfc animate --file story.txt -o story.html   watch it in a browser\n"
                                    "  gfc animate 'The robot danced.' --at 1.5     what is drawn at that time",
                                    [this] { return animate(animate_); });
    CLI::Option* sentences = command.add_option("SENTENCE", animate_.sentences, "One, or a story")->type_name("");
    command.add_option("--file", animate_.file, "Read the story from a text file")
        ->type_name("FILE")
        ->excludes(sentences);
    command.add_option("--dictionary", animate_.dictionary, "Its folder (default: this one)")->type_name("DIR");
    choose_from(command.add_option("--format", animate_.format, "For people, or for programs"), {"text", "json"});
    CLI::Option* at = command.add_option("--at", animate_.at, "Only the draw list at this time");
    at->type_name("SECONDS")->check(real_number());
    command.add_option("-o,--output", animate_.page, "Write a page that plays it, with sound")
        ->type_name("FILE")
        ->excludes(at);
    add_engine_and_seed(command, animate_);
  }

  void add_preview() {
    CLI::App& command = add_command("preview", "Write a page that shows or plays a source, and works offline",
                                    "  gfc preview story.axi -o story.html  the story's graph, to play through\n"
                                    "  gfc preview din.sif -o din.html --timeblock 110a\n"
                                    "  gfc preview guard.sbl -o fight.html --map cellar.map --ticks 1000",
                                    [this] { return write_preview(preview_); });
    command.add_option("FILE", preview_.file, "A source of any language")->type_name("")->required();
    command.add_option("-o,--output", preview_.output, "The page, or - for standard output")
        ->type_name("FILE")
        ->required();
    const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
      return add_noted(command, name, value, help, preview_.given)->type_name(type);
    };
    add("--timeblock", preview_.timeblock, "NAME", "sif: the stage to open on");
    add("--patient", preview_.patient, "FILE", "sba: the script of a second puppet");
    add("--map", preview_.map, "FILE", "sbl: the arena's map (default: the .map beside it, and an open room)");
    add("--monster", preview_.monster, "NAME", "sbl: which monster (default: each of the file's)");
    add("--count", preview_.count, "N", "sbl: how many of it (default: 1)")->transform(decimal(0, most_monsters));
    add("--ticks", preview_.ticks, "N", "sbl: for how long (default: 500)")->transform(decimal(0, INT32_MAX));
    add("--seed", preview_.seed, "N", "sbl, sba: seeds the random numbers (default: 0)")
        ->transform(decimal(0, UINT32_MAX));
    choose_from(command.add_option("--format", preview_.format, "For an editor: the page, or only its data"),
                {"html", "json"});
    command.add_flag("--unsaved", preview_.reads_unsaved,
                     "For an editor: read texts to use in place of files, as a JSON object on standard input");
  }

  void add_fmt() {
    CLI::App& command = add_command("fmt", "Tidy the indentation, spaces and columns of sources, in place",
                                    "  gfc fmt                              this folder and below\n"
                                    "  gfc fmt story.axi scenes\n"
                                    "  gfc fmt --check                      for CI: only name what would change",
                                    [this] { return format_sources(format_); });
    command.add_option("PATH", format_.paths, "Files and folders (default: this folder)")->type_name("");
    command.add_flag("--check", format_.only_check, "Change nothing, and exit with status 1 if a file would change");
  }

  void add_dump() {
    CLI::App& command = add_command("dump", "Show the typed form of a source, or what a binary output holds",
                                    "  gfc dump story.axi --as dot          the story, for Graphviz\n"
                                    "  gfc dump out/story.ply --as mlf      a built film, as text again\n"
                                    "  gfc dump din.sif --as json --timeblock 110a --assume 'GetFlag(\"x\")=1'\n"
                                    "  gfc dump guard.sbl --as ir           then try flat, dot, llvm and asm",
                                    [this] { return dump(dump_); });
    command.add_option("FILE", dump_.file, "A source, or a .ply, .aux, .scene or .keys")->type_name("")->required();
    choose_from(command.add_option("--as", dump_.form, "The form (default: the language's first)"),
                {"json", "mlf", "ir", "flat", "optimised", "dot", "llvm", "asm"});
    add_target_option(command, dump_.target);
    command.add_option("--timeblock", dump_.timeblock, "sif: the stage to show")->type_name("NAME");
    command.add_option("--assume", dump_.assumptions, "sif: the value of a Sheep call (default: 0)")
        ->type_name("CALL=N")
        ->allow_extra_args(false);
  }

  void add_explain() {
    add_command("explain", "Say why a diagnostic exists, with a wrong and a right example",
                "  gfc explain sif/unknown-key\n"
                "  gfc explain                          list every code",
                [this] { return explain(code_); })
        .add_option("CODE", code_, "As it stands in a diagnostic")
        ->type_name("");
  }

  void add_new() {
    CLI::App& command = add_command("new", "Write a small working source to start from, or a CI workflow",
                                    "  gfc new monster ai/guard             ai/guard.sbl, with a test\n"
                                    "  gfc new dictionary words             a folder with two characters and a verb\n"
                                    "  gfc new ci github                    .github/workflows/github.yml\n"
                                    "  gfc new ci gitlab                    .gitlab-ci.yml",
                                    [this] { return create(new_); });
    choose_from(command.add_option("KIND", new_.kind, "What to write")->required(), template_kinds());
    command.add_option("NAME", new_.name, "Its name, perhaps after a folder")->type_name("");
  }

  void add_completions() {
    const auto print_script = [this] {
      std::vector<CommandOutline> outlines{outline_of(app_)};
      for (const CLI::App* command : app_.get_subcommands({})) outlines.push_back(outline_of(*command));
      outlines.front().first = {Completable::Kind::word, command_names()};
      print(completion_script(shell_, outlines));
      return Status::done;
    };
    CLI::App& command = add_command("completions", "Print the script that completes gfc's arguments in a shell",
                                    "  gfc completions fish > ~/.config/fish/completions/gfc.fish\n"
                                    "  source <(gfc completions bash)",
                                    print_script);
    choose_from(command.add_option("SHELL", shell_, "Which one")->required(), {"bash", "zsh", "fish"});
  }

  void add_film_tools() {
    const auto add = [this](CLI::App& command, const char* inputs, int least, int most) {
      command.add_option("FILES", tool_.inputs, inputs)->type_name("")->required()->expected(least, most);
      command.add_option("-o,--output", tool_.output, "The file to write")->type_name("FILE")->required();
    };
    add(add_command("mkmaster", "GameFilm: join a drawing and an AXI file into a master list",
                    "  gfc mkmaster story.net story.xrf story.axi -o story.mlf", [this] { return mkmaster(tool_); }),
        "The netlist, the cross-reference unless the netlist is KiCad's, and the AXI file", 2, 3);
    add(add_command("mkaux", "GameFilm: write a master list's aux atoms", "  gfc mkaux story.mlf -o story.aux",
                    [this] { return mkaux(tool_); }),
        "The master list", 1, 1);
    add(add_command("mktree", "GameFilm: write a master list's playlist", "  gfc mktree story.mlf -o story.ply",
                    [this] { return mktree(tool_); }),
        "The master list", 1, 1);
  }

  void add_lsp() {
    add_command("lsp", "Be an editor's language server, on standard input and output",
                "  gfc lsp                              what an editor runs; docs/editors.md has the set-up",
                serve_editor)
        .add_flag("--stdio", "Changes nothing; some editors add it");
  }

  CLI::App app_{"Checks, builds and runs GameFilm (AXI, MLF), SIF, keyframe movies, .sba and SBL.", "gfc"};
  std::function<Status()> action_;
  BuildOptions build_;
  RunOptions run_;
  FormatOptions format_;
  DumpOptions dump_;
  FilmToolOptions tool_;
  std::optional<std::string> code_;
  TestOptions test_;
  AnimateOptions animate_;
  PreviewOptions preview_;
  NewOptions new_;
  std::string shell_;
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
    std::fputs("gfc: error: out of memory\n", stderr);
  } catch (const std::exception& failure) {
    print_failure(failure.what());
  }
  return Status::failure;
}

}  // namespace gfc::driver
