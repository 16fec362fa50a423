#include <algorithm>
#include <set>

#include "driver/checking.h"
#include "driver/progress.h"
#include "ide/formatting.h"
#include "project/languages.h"
#include "project/output/source_writing.h"
#include "project/walk.h"
#include "support/os/reading.h"
#include "support/text.h"

namespace gfc::driver {
namespace {

const Option only_check_option{"--check", "Change nothing, and exit with status 1 if a file would change"};

void require_source(const Path& path) {
  std::error_code error;
  const bool is_file = is_regular_file(path, error);
  if (error) throw file_failure("read", path, error.value());
  if (!is_file) throw Failure(formatted("cannot format `{}`: it is not an ordinary file", display_path(path)));
  if (language_of(path) == nullptr)
    throw Failure(formatted("cannot format `{}`: a source ends in {}", display_path(path), listed_extensions()));
}

/// Each file once, however many names it has. A walk passes over what a build wrote, and would write again.
std::vector<Path> sources_in(Project& project, const std::vector<std::string>& arguments) {
  std::vector<Path> sources;
  std::set<std::optional<os::FileIdentity>> seen;
  for (const std::string& argument : arguments) {
    const Path path = absolute_path(argument);
    for (const Path& source : find_sources(project, path)) {
      require_source(source);
      const bool is_built = source != path && language_of(source)->is_product(source, project.files());
      if (!is_built && seen.insert(os::identity_of(source)).second) sources.push_back(source);
    }
  }
  return sources;
}

/// Also finds what keeps the file from being read at all, and the mistakes in its gfc.toml.
Formatting formatting_in(Project& project, const Path& source) {
  Formatting formatting;
  const auto lay_out = [&](const Unit& unit, Context& /*context*/) {
    formatting = formatting_of(*unit.front());
    return nullptr;
  };
  for (Diagnostic& diagnostic : project.analyse_with(lay_out, {source}).diagnostics) {
    if (diagnostic.severity == Severity::error) formatting.mistakes.push_back(std::move(diagnostic));
  }
  return formatting;
}

Status format_sources(const Arguments& arguments) {
  const bool only_checks = arguments.has(only_check_option);
  Project project;
  const std::vector<Path> sources = sources_in(project, paths_in(arguments));
  std::vector<Diagnostic> mistakes;
  Status status = Status::done;
  for (Progress progress("formatting", sources.size()); const Path& source : sources) {
    progress.advance();
    try {
      const Formatting formatting = formatting_in(project, source);
      std::ranges::copy(formatting.mistakes, std::back_inserter(mistakes));
      if (formatting.edits.empty() || !formatting.mistakes.empty()) continue;
      if (only_checks) {
        status = std::max(status, Status::errors);
      } else {
        const std::string_view text = project.files().source(source)->text();
        replace_source(source, text, edited_text(text, formatting.edits), project.encoding_of(source));
      }
      print(formatted("{} {}\n", only_checks ? "would format" : "formatted", printable(display_path(source))));
    } catch (const Failure& failure) {
      print_failure(failure.what());
      status = Status::failure;
    }
  }
  if (mistakes.empty()) return status;
  print_diagnostics(Report(std::move(mistakes), sources.size()));
  return std::max(status, Status::errors);
}

}  // namespace

Command fmt_command() {
  return {{"fmt",
           "Tidy the indentation, spaces and columns of sources, in place",
           "  gfc fmt                              this folder and below\n"
           "  gfc fmt story.axi scenes\n"
           "  gfc fmt --check                      for CI: only name what would change",
           {paths_argument, only_check_option}},
          format_sources};
}

}  // namespace gfc::driver
