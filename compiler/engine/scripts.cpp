#include "engine/scripts.h"

#include "ir/lower/flatten.h"
#include "languages/sba/codes.h"
#include "languages/sba/emit/lower.h"

namespace gfc::engine {

runtime::sba::Timeline perform_scripts(const sba::Script& actor, const sba::Script* patient, std::uint32_t seed,
                                       Diagnostics& diagnostics, Engine engine) {
  std::vector<sba::NamedScript> scripts{{&actor, "actor"}};
  if (patient != nullptr) scripts.push_back({patient, "patient"});
  const ir::Module flat = ir::flatten(sba::lower(scripts));
  const auto code = load(flat, stage_externs(), engine);
  runtime::sba::Timeline timeline = runtime::sba::perform(
      code->type_of(flat.monsters.front()), patient != nullptr ? &code->type_of(flat.monsters.back()) : nullptr, seed);
  report_cut_off(timeline, *actor.source, patient != nullptr ? patient->source : nullptr, diagnostics);
  return timeline;
}

void report_cut_off(const runtime::sba::Timeline& timeline, const SourceFile& actor, const SourceFile* patient,
                    Diagnostics& diagnostics) {
  for (const runtime::sba::Action& action : timeline.actions) {
    if (action.end) continue;
    const SourceFile& source = action.who == runtime::sba::Role::actor ? actor : *patient;
    diagnostics.report(codes::sba::too_long, source.line(action.line),
                       "this is still going on after {} hours, which is the limit for a timeline",
                       runtime::sba::longest_timeline / runtime::sba::ticks_per_second / 3600);
  }
}

}  // namespace gfc::engine
