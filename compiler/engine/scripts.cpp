#include "engine/scripts.h"

#include "sba/codes.h"

namespace gfc::engine {

runtime::sba::Timeline perform_scripts(const ir::Behaviour& actor, const ir::Behaviour* patient, std::uint32_t seed,
                                       Diagnostics& diagnostics, Engine engine) {
  const ir::Externs stage{{"sba_begin", address_of(sba_begin)},
                          {"sba_feel", address_of(sba_feel)},
                          {"sba_sound", address_of(sba_sound)},
                          {"sba_arrive", address_of(sba_arrive)},
                          {"sba_has_met", address_of(sba_has_met)}};
  std::vector<std::unique_ptr<ir::Executable>> code;
  const auto compile = [&](const ir::Behaviour& script) {
    return &code.emplace_back(load(script.flat(), stage, engine))->type_of(script.flat().monsters.front());
  };
  const sbl_type& actor_type = *compile(actor);
  runtime::sba::Timeline timeline =
      runtime::sba::perform(actor_type, patient != nullptr ? compile(*patient) : nullptr, seed);

  for (const runtime::sba::Action& action : timeline.actions) {
    if (action.end) continue;
    const SourceFile& source = (action.who == runtime::sba::Role::actor ? actor : *patient).source();
    diagnostics.report(codes::sba::too_long, source.line(action.line),
                       "this is still going on after {} hours, which is the limit for a timeline",
                       runtime::sba::longest_timeline / runtime::sba::ticks_per_second / 3600);
  }
  return timeline;
}

}  // namespace gfc::engine
