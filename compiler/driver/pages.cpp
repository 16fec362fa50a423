#include "driver/pages.h"

#include "driver/checking.h"
#include "preview/page_bounds.h"
#include "project/languages.h"
#include "project/output_signatures.h"
#include "project/outputs.h"

namespace gfc::driver {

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
    require_replaceable(path, ".html");
    write_outputs({{path, std::move(text)}});
  }
  return report_errors(page.diagnostics());
}

}  // namespace gfc::driver
