#include "driver/completion_scripts.h"

#include <span>

#include "support/escaping.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::driver {
namespace {

using Kind = Completable::Kind;
using Commands = std::span<const CommandOutline>;

std::string with_backslashes(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) escaped.append(special.find(c) != std::string_view::npos ? 1 : 0, '\\') += c;
  return escaped;
}

std::string bash_action(const Completable& value) {
  if (value.kind == Kind::word) return "_gfc_words " + single_quoted(joined(value.words, " "));
  return value.kind == Kind::nothing ? ":" : value.kind == Kind::file ? "_gfc_paths -f" : "_gfc_paths -d";
}

std::string bash_script(const CommandOutline& top, Commands commands) {
  std::string values, options, arguments;
  const auto add = [&](const CommandOutline& command, std::string_view name) {
    std::vector<std::string> names;
    for (const OptionOutline& option : command.options) {
      names.insert(names.end(), option.names.begin(), option.names.end());
      if (!option.takes_value) continue;
      values += formatted("    {0}:{1}) {2}; return ;;\n", name, joined(option.names, formatted("|{}:", name)),
                          bash_action(option.value));
    }
    options += formatted("    {}:-*) _gfc_words '{}'; return ;;\n", name, joined(names, " "));
    arguments += formatted("    {0}:0) {1} ;;\n    {0}:*) {2} ;;\n", name, bash_action(command.first),
                           bash_action(command.rest));
  };
  add(top, "");
  for (const CommandOutline& command : commands) add(command, command.name);
  return formatted(R"bash(# bash completion for gfc
_gfc_words() {{ mapfile -t COMPREPLY < <(compgen -W "$1" -- "$word"); }}
_gfc_paths() {{
  compopt -o filenames 2>/dev/null
  mapfile -t COMPREPLY < <(compgen "$1" -- "$word")
}}
_gfc() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} command='' given=0 i
  COMPREPLY=()
  # bash splits --format=json into three words.
  if [[ $word == = ]]; then word=''; elif [[ $previous == = ]]; then previous=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
  for ((i = 1; i < COMP_CWORD; i++)); do
    case ${{COMP_WORDS[i]}} in
      -* | = | [0-9]*) ;;
      *) if [[ -z $command ]]; then command=${{COMP_WORDS[i]}}; else given=$((given + 1)); fi ;;
    esac
  done
  case $command:$previous in
{}  esac
  case $command:$word in
{}  esac
  case $command:$given in
{}  esac
}}
complete -F _gfc gfc
)bash",
                   values, options, arguments);
}

std::string zsh_action(const Completable& value) {
  if (value.kind == Kind::word) return formatted("({})", joined(value.words, " "));
  return value.kind == Kind::nothing ? " " : value.kind == Kind::file ? "_files" : "_files -/";
}

std::string zsh_options(const CommandOutline& command, std::string_view indent) {
  std::string text;
  for (const OptionOutline& option : command.options) {
    for (const std::string& name : option.names) {
      const std::string_view joint = !option.takes_value ? "" : name.starts_with("--") ? "=" : "+";
      const std::string value = option.takes_value ? ":value:" + zsh_action(option.value) : "";
      text += formatted(
          " \\\n{}{}", indent,
          single_quoted(formatted("*{}{}[{}]{}", name, joint, with_backslashes(option.help, "[]:\\"), value)));
    }
  }
  return text;
}

std::string zsh_script(const CommandOutline& top, Commands commands) {
  std::string names, cases;
  for (const CommandOutline& command : commands) {
    names += formatted("    {}\n", single_quoted(command.name + ':' + command.help));
    cases += formatted("    {}) _arguments{} \\\n      '1:argument:{}' '*:argument:{}' ;;\n", command.name,
                       zsh_options(command, "      "), zsh_action(command.first), zsh_action(command.rest));
  }
  return formatted(R"zsh(#compdef gfc
_gfc() {{
  local curcontext=$curcontext state state_descr line
  local -A opt_args
  local -a subcommands=(
{}  )
  _arguments -C{} \
    '1:command:->command' '*::argument:->argument' && return
  if [[ $state == command ]]; then
    _describe command subcommands
    return
  fi
  case $words[1] in
{}  esac
}}
if [[ $funcstack[1] == _gfc ]]; then _gfc "$@"; else compdef _gfc gfc; fi
)zsh",
                   names, zsh_options(top, "    "), cases);
}

std::string fish_action(const Completable& value) {
  if (value.kind == Kind::word) return " -a " + single_quoted(joined(value.words, " "));
  return value.kind == Kind::nothing ? "" : value.kind == Kind::file ? " -F" : " -a '(__fish_complete_directories)'";
}

std::string fish_options(const CommandOutline& command, const std::string& condition) {
  std::string text;
  for (const OptionOutline& option : command.options) {
    text += formatted("complete -c gfc -n '{}'", condition);
    for (const std::string& name : option.names)
      text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    if (option.takes_value) text += (option.value.kind == Kind::file ? " -r" : " -x") + fish_action(option.value);
    text += formatted(" -d {}\n", single_quoted(option.help));
  }
  return text;
}

std::string fish_script(const CommandOutline& top, Commands commands) {
  std::string text = "# fish completion for gfc\ncomplete -c gfc -f\n" + fish_options(top, "__fish_use_subcommand");
  for (const CommandOutline& command : commands) {
    text +=
        formatted("complete -c gfc -n __fish_use_subcommand -a {} -d {}\n", command.name, single_quoted(command.help));
    const std::string condition = "__fish_seen_subcommand_from " + command.name;
    text += fish_options(command, condition);
    if (command.first.kind == Kind::nothing) continue;
    const std::string_view is_first = command.first.kind == Kind::word ? "; and __fish_is_nth_token 2" : "";
    text += formatted("complete -c gfc -n '{}{}'{}\n", condition, is_first, fish_action(command.first));
  }
  return text;
}

}  // namespace

std::string completion_script(const std::string& shell, const std::vector<CommandOutline>& commands) {
  const auto write = shell == "bash" ? bash_script : shell == "zsh" ? zsh_script : fish_script;
  return write(commands.front(), Commands(commands).subspan(1));
}

}  // namespace gfc::driver
