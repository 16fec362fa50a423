#include "driver/checking.h"
#include "driver/console.h"
#include "driver/runners.h"
#include "driver/timelines.h"
#include "engine/scripts.h"
#include "sba/contents.h"

namespace gfc::driver {

Status run_scripts(const sba::Script& actor, const sba::Script* patient, const RunOptions& options) {
  Diagnostics diagnostics;
  const runtime::sba::Timeline timeline =
      engine::perform_scripts(actor, patient, options.seed, diagnostics, engine_of(options));
  if (report_errors(diagnostics.take()) != Status::done) return Status::errors;
  if (options.as_json()) {
    Json json;
    add_timeline(json, timeline, 0);
    print(json_document(json));
  } else {
    const RoleNames names{std::string(sba::name_of(sba::Role::actor)), std::string(sba::name_of(sba::Role::patient))};
    print(timeline_table(timeline, 0, names) + final_poses(timeline, 0, names));
  }
  return Status::done;
}

}  // namespace gfc::driver
