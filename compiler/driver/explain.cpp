#include <algorithm>
#include <sstream>

#include "base/failure.h"
#include "base/format.h"
#include "base/text.h"
#include "driver/commands.h"
#include "driver/console.h"
#include "driver/explanations.h"

namespace gfc::driver {
namespace {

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

}  // namespace

std::string_view explanation_of(const Code& code) {
  const std::string_view manual =
#include "explanations_md.inc"
      ;
  const std::string heading = formatted("\n## {}\n\n", code.name());
  const std::size_t found = manual.find(heading);
  if (found == std::string_view::npos) return {};
  const std::string_view rest = manual.substr(found + heading.size());
  return rest.substr(0, std::min(rest.find("\n## "), rest.find("\n# Diagnostics")));
}

std::string introduction_to(const Code& code) {
  const std::string_view explanation = explanation_of(code);
  std::string paragraph(explanation.substr(0, explanation.find("\n\n")));
  std::ranges::replace(paragraph, '\n', ' ');
  return paragraph;
}

std::string summary_of(const Code& code) {
  const std::string introduction = introduction_to(code);
  const std::size_t stop = introduction.find(". ");
  return stop == std::string::npos ? introduction : introduction.substr(0, stop + 1);
}

std::string_view level_words(const Code& code) {
  return code.default_severity() == Severity::allow ? "off by default" : name_of(code.default_severity());
}

std::string explanation_page(const Code& code) {
  return formatted("# {} ({})\n\n{}", code.name(), level_words(code), explanation_of(code));
}

Status explain(const std::optional<std::string>& code_name) {
  if (!code_name) {
    for (const Code* code : Code::all()) print(formatted("{:<28} {}\n", code->name(), level_words(*code)));
    return Status::done;
  }
  const Code* code = Code::find(*code_name);
  if (code == nullptr) {
    const auto meant = nearest(*code_name, Code::all_names());
    throw Failure(formatted("there is no diagnostic `{}`; {}", *code_name,
                            meant ? formatted("did you mean `{}`?", *meant) : "`gfc explain` lists them"));
  }
  print(formatted("{} ({})\n\n{}", code->name(), level_words(*code), for_terminal(explanation_of(*code))));
  return Status::done;
}

}  // namespace gfc::driver
