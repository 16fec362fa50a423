#include "engine/scripts.h"

#include "engine/measures/script_coverage.h"
#include "engine/runners/runners.h"
#include "engine/runners/timelines.h"
#include "languages/sba/check/contents.h"

namespace gfc::engine {

RunResult run_scripts(const RunRequest& request, RunOutput& output) {
  const sba::Script& actor = *sba::script_in(*request.analysis, request.files.source(request.file));
  const std::optional<Path> second = path_in(request.arguments, patient_option);
  const sba::Script* patient =
      second ? sba::script_in(*request.companions.front(), request.files.source(*second)) : nullptr;
  Diagnostics diagnostics;
  const runtime::sba::Timeline timeline =
      perform_scripts(actor, patient, seed_in(request.arguments), diagnostics, engine_in(request.arguments));
  if (request.coverage != nullptr) {
    cover_script(actor, sba::Role::actor, timeline, *request.coverage);
    if (patient != nullptr) cover_script(*patient, sba::Role::patient, timeline, *request.coverage);
  }
  if (diagnostics.count() != 0) return {diagnostics.take()};
  if (request.wants_json()) {
    Json json;
    add_timeline(json, timeline, 0);
    output.add_document(json);
  } else {
    const RoleNames names{std::string(sba::name_of(sba::Role::actor)), std::string(sba::name_of(sba::Role::patient))};
    output.add_text(timeline_table(timeline, 0, names) + final_poses(timeline, 0, names));
  }
  return {};
}

}  // namespace gfc::engine
