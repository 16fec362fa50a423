#include <sstream>

#include "driver/commands/commands.h"
#include "driver/console.h"
#include "report/explanations.h"
#include "support/failure.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::driver {
namespace {

Option code_argument() {
  return {
      .name = "CODE", .help = "As it stands in a diagnostic", .kind = Option::Kind::text, .choices = Code::all_names()};
}

/// Turns fenced examples into indented ones under their files' names.
std::string for_terminal(std::string_view markdown) {
  std::string text;
  std::istringstream lines{std::string(markdown)};
  bool in_example = false;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("```")) {
      text += (in_example ? "    | " : "") + line + '\n';
      continue;
    }
    in_example = !in_example;
    if (in_example) text += formatted("    {}\n", line.substr(line.find(' ') + 1));
  }
  return text;
}

/// The part before the slash can be left out, unless several languages have the rest.
const Code* code_named(const std::string& name) {
  if (const Code* code = Code::find(name)) return code;
  std::vector<std::string> names = Code::all_names();
  std::erase_if(names, [&](const std::string& whole) { return !whole.ends_with('/' + name); });
  if (names.size() > 1) throw Failure(formatted("`{}` could be {}", name, listed(names, "or")));
  return names.empty() ? nullptr : Code::find(names.front());
}

Status explain(const Arguments& arguments) {
  const std::optional<std::string> code_name = arguments.text(code_argument());
  if (!code_name) {
    for (const Code* code : Code::all()) print(formatted("{:<28} {}\n", code->name(), level_words(*code)));
    return Status::done;
  }
  const Code* code = code_named(*code_name);
  if (code == nullptr) {
    const auto meant = nearest(*code_name, Code::all_names());
    throw Failure(formatted("there is no diagnostic `{}`; {}", *code_name,
                            meant ? formatted("did you mean `{}`?", *meant) : "`gfc explain` lists them"));
  }
  print(formatted("{} ({})\n\n{}", code->name(), level_words(*code), for_terminal(explanation_of(*code))));
  return Status::done;
}

}  // namespace

Command explain_command() {
  return {{"explain",
           "Say why a diagnostic exists, with a wrong and a right example",
           "  gfc explain sif/unknown-key\n"
           "  gfc explain                          list every code",
           {code_argument()}},
          explain};
}

}  // namespace gfc::driver
