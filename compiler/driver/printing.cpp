#include "driver/printing.h"

#include "driver/checking.h"
#include "preview/page_bounds.h"
#include "project/languages.h"
#include "project/output/output_signatures.h"
#include "project/output/outputs.h"

namespace gfc::driver {

void RunPrinter::add_text(std::string_view text) { print(text); }

void RunPrinter::add_document(const Json& document) { print(json_document(document)); }

void RunPrinter::add_members(const Json& object, Spacing spacing) {
  start_member();
  const std::string_view space = spacing == Spacing::loose ? " " : "";
  std::vector<std::string> members;
  for (const auto& [key, value] : object.items())
    members.push_back(formatted("{}:{}{}", json_line(key), space, json_line(value)));
  print(joined(members, formatted(",{}", space)));
}

void RunPrinter::add_list(std::string_view key) {
  start_member();
  print(json_line(key) + ": [");
  elements_ = 0;
}

void RunPrinter::add_element(const Json& element) {
  print((*elements_)++ == 0 ? "\n  " : ",\n  ");
  print(json_line(element));
}

std::optional<std::string> RunPrinter::ask(std::string_view question) {
  print_error(question);
  std::optional<std::string> line = read_line();
  if (!line || !is_input_echoed()) print_error(printable(line.value_or("")) + '\n');
  return line;
}

Status RunPrinter::finish(engine::RunResult result) {
  end_list();
  if (has_members_) print("}\n");
  if (!result.fault.empty()) print_failure(result.fault);
  if (!result.unused_input.empty()) print_error("gfc: note: " + result.unused_input + '\n');
  const Status status = print_diagnostics(Report(std::move(result.errors), 1));
  return result.fault.empty() ? status : Status::errors;
}

void RunPrinter::end_list() {
  if (std::exchange(elements_, std::nullopt)) print("]");
}

void RunPrinter::start_member() {
  end_list();
  print(std::exchange(has_members_, true) ? ",\n " : "{");
}

Status publish(preview::Page& page, const std::string& output, Project& project, bool only_data) {
  std::string text = only_data ? page.json() + '\n' : page.html();
  preview::require_within_bounds(page, project);
  if (output == "-") {
    print(text);
  } else {
    const Path path = absolute_path(output);
    if (language_of(path) != nullptr)
      throw Failure(formatted("`{}` is the name of a source; give the page one that ends in .html", output));
    std::vector<Path> sources;
    for (const SourceFile* source : project.files().sources()) sources.push_back(source->path());
    require_distinct({path}, sources);
    require_replaceable(path, page_suffix);
    write_outputs({{path, std::move(text)}});
  }
  if (!page.fault().empty()) print_failure(page.fault());
  const Status status = print_diagnostics(Report(page.diagnostics(), 1));
  return page.fault().empty() ? status : Status::errors;
}

void print_outcome(std::size_t written, const StaleOutputs& stale, const Path& folder) {
  for (const Path& file : stale.kept) {
    print_error(formatted("gfc: note: no source gives `{}` any more, but it has been changed, so it stays\n",
                          printable(display_path(file))));
  }
  if (written != 0) print(formatted("wrote {} to {}\n", counted(written, "file"), printable(display_path(folder))));
  for (const Path& file : stale.removed)
    print(formatted("removed {}, which no source gives any more\n", printable(display_path(file))));
}

void print_outcome(const Build& build, const StaleOutputs& stale, const Arguments& arguments) {
  if (format_in(arguments) == "text") print_outcome(build.output_paths().size(), stale, build.folder);
}

}  // namespace gfc::driver
