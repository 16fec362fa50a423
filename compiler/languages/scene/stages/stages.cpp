#include "languages/scene/stages/stages.h"

#include "languages/scene/check/passes.h"
#include "languages/scene/codes.h"
#include "languages/scene/stages/stage_check.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

void check_dead_sections(const StageCheck& stage) {
  for (const Line& header : stage.lines.headers) {
    const std::string& timeblock = header.scene->timeblock;
    if (stage.logic.is_never_active(*header.guard)) {
      stage.diagnostics.report(codes::sif::dead_section, header.section->span,
                               "this condition cannot hold in {}, so the section is never loaded",
                               timeblock.empty() ? "any timeblock" : timeblock + ", which this file is for");
    } else if (!stage.logic.is_shown_active(*header.guard)) {
      stage.unproven.report_section(*header.section);
    }
  }
}

void check_dead_actions(const StageLines& lines, Logic& logic, Diagnostics& diagnostics) {
  std::map<const Section*, const Guard*> guards;
  for (const Line& header : lines.headers) guards[header.section] = header.guard;
  for (const auto& [identity, declarations] : lines.declarations_of(Thing::action_file)) {
    for (const Mention& action : declarations) {
      // The other two causes have been reported.
      if (!logic.is_never_active(*action.guard) || logic.is_never_active(*guards[action.section]) ||
          !lines.formulas.timeblocks().contains(action.entry->timeblocks.front()))
        continue;
      diagnostics
          .report(codes::sif::dead_section, action.field->value_span,
                  "this file is never loaded: its name confines it to {}, and its section is not active then",
                  listed(action.entry->timeblocks, "and"))
          .relate(action.section->span, "this is the section's condition");
    }
  }
}

}  // namespace

void check_stages(const std::vector<const Scene*>& scenes, bool is_whole, const Timeblocks& timeblocks,
                  Context& context) {
  const StageLines lines(scenes, timeblocks);
  Unproven unproven(context.diagnostics);
  // A section is dead only if no results at all would make it active. Every other finding needs results that the
  // game's functions can really give.
  Logic with_any_values(lines.formulas, Values::any, context.cancellation);
  check_dead_sections({scenes, lines, with_any_values, unproven, context.diagnostics});
  check_dead_actions(lines, with_any_values, context.diagnostics);

  Logic logic(lines.formulas, Values::possible, context.cancellation);
  const StageCheck stage{scenes, lines, logic, unproven, context.diagnostics};
  check_actors(stage);
  check_labels(stage);
  if (!is_whole) return;
  check_playable(stage);
  check_references(stage);
}

}  // namespace gfc::scene
