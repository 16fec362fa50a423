#include "engine/hot_reload/live_dictionary.h"

#include <gfc/stage.h>

#include "engine/tiered_code.h"
#include "report/report.h"

namespace gfc::engine {

LiveDictionary::LiveDictionary(const Path& folder, const ir::Externs& externs, Engine engine, LiveInputs* inputs) {
  for (const gfc_extern& each : runtime::sba::stage_externs()) {
    if (!externs.contains(each.name))
      throw Failure(formatted("a dictionary needs `{}`; give stage_externs() to gfc_jit_create", each.name));
  }
  if (inputs != nullptr) {
    inputs->note(absolute_path(folder));
    project_.files().listen([inputs](const Path& read) { inputs->note(read); });
  }
  const sba::Contents contents = contents_of(folder, project_);
  const std::vector<Path> sources = sba::sources_of(contents.root, project_.files_for(&sba::language()));
  if (sources.empty()) throw Failure(formatted("the dictionary `{}` is empty", display_path(contents.root)));
  unit_ = project_.analyse_unit(sources);
  if (unit_.analysis != nullptr) compiled_.emplace(*unit_.analysis, project_.files(), externs, engine);
  project_.files().listen(nullptr);
}

TieredCode* LiveDictionary::tiered_code() const {
  return compiled_ ? dynamic_cast<TieredCode*>(&compiled_->code()) : nullptr;
}

std::string LiveDictionary::messages() const {
  return unit_.diagnostics.empty() ? "" : text_report(Report(unit_.diagnostics, unit_.paths.size()), false);
}

}  // namespace gfc::engine
