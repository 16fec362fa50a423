#include "engine/measures/script_coverage.h"

#include "languages/sba/language.h"

namespace gfc::engine {

void declare_script(const Analysis& analysis, const SourceFile& file, Coverage& coverage) {
  if (!sba::is_script(file.path())) return;
  if (const sba::Script* script = sba::script_in(analysis, &file))
    cover_script(*script, runtime::sba::Role::actor, {}, coverage);
}

void cover_script(const sba::Script& script, runtime::sba::Role role, const runtime::sba::Timeline& timeline,
                  Coverage& coverage) {
  std::map<std::uint32_t, Coverage::Count> begun;
  for (const runtime::sba::Action& action : timeline.actions) {
    if (action.who == role) ++begun[action.line];
  }
  for (const sba::Step& step : script.steps) coverage.statement(step.name) += begun[step.name.start().line];
}

}  // namespace gfc::engine
