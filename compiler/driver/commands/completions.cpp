#include "driver/commands/commands.h"
#include "driver/completion_scripts.h"
#include "driver/console.h"

namespace gfc::driver {
namespace {

Option shell_argument() {
  return {.name = "SHELL",
          .help = "Which one",
          .kind = Option::Kind::choice,
          .choices = {"bash", "zsh", "fish"},
          .is_required = true};
}

Completable completable_of(const Option& option) {
  if (option.names_file()) return {Completable::Kind::file};
  if (option.kind == Option::Kind::folder) return {Completable::Kind::folder};
  return option.choices.empty() ? Completable() : Completable{Completable::Kind::word, option.choices};
}

CommandOutline outline_of(Usage usage) {
  CommandOutline outline{usage.name, usage.summary, {{{"-h", "--help"}, "Print this help message and exit", false}}};
  usage.options.insert(usage.options.begin(), jobs_option);
  for (const Option& option : usage.options) {
    if (option.is_positional()) {
      if (outline.first.kind == Completable::Kind::nothing) outline.first = completable_of(option);
      if (option.count.most != 1) outline.rest = outline.first;
      continue;
    }
    std::vector<std::string> names{std::string(option.name)};
    if (!option.short_name.empty()) names.emplace(names.begin(), option.short_name);
    outline.options.push_back(
        {std::move(names), option.full_help(), option.kind != Option::Kind::flag, completable_of(option)});
  }
  return outline;
}

Status print_completions(const Arguments& arguments) {
  std::vector<CommandOutline> outlines{
      outline_of({.options = {{"--version", "Display program version information and exit"}}})};
  outlines.front().first.kind = Completable::Kind::word;
  for (const Command& command : all_commands()) {
    outlines.front().first.words.push_back(command.usage.name);
    outlines.push_back(outline_of(command.usage));
  }
  print(completion_script(arguments.text_or(shell_argument(), ""), outlines));
  return Status::done;
}

}  // namespace

Command completions_command() {
  return {{"completions",
           "Print the script that completes gfc's arguments in a shell",
           "  gfc completions fish > ~/.config/fish/completions/gfc.fish\n"
           "  source <(gfc completions bash)",
           {shell_argument()}},
          print_completions};
}

}  // namespace gfc::driver
