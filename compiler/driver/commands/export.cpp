#include "driver/checking.h"
#include "driver/printing.h"
#include "preview/page_bounds.h"
#include "registry/requests.h"

namespace gfc::driver {
namespace {

Status export_site(const Arguments& arguments) {
  refuse_standard_output(arguments);
  const Path file = file_in(arguments);
  Project project;
  const registry::Exporter& exporter = registry::exporter_for(file, project);
  const AnalysedUnit unit = project.analyse(file);
  if (conclude({&unit, 1}, arguments, Stream::error) != Status::done || unit.analysis == nullptr) return Status::errors;

  preview::Site site(exporter.program, project.files());
  exporter.fill(*unit.analysis, site);
  preview::require_within_bounds({file}, site.originals(), project);
  const Build build = site.build_in(absolute_path(output_in(arguments)));
  print_outcome(build.products.front().outputs.size(), update_output_folder(build), build.folder);
  return Status::done;
}

}  // namespace

Command export_command() {
  return {{"export",
           "Check a film, then write a web site that plays it for viewers",
           "  gfc export story.axi -o site  open site/index.html, or upload the folder to any web host",
           {file_argument("A film's source"), output_option("The folder to write to", Option::Kind::folder),
            deny_warnings_option}},
          export_site};
}

}  // namespace gfc::driver
