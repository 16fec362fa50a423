#include "scene/stages.h"

#include "base/text.h"
#include "scene/codes.h"
#include "scene/labels.h"
#include "scene/references.h"
#include "scene/slips.h"
#include "scene/stage_lines.h"

namespace gfc::scene {
namespace {

void report_unproven(const StageLines& lines, const Logic& logic, Diagnostics& diagnostics) {
  for (const Line& header : lines.headers) {
    if (!logic.unproven().contains(&header.section->condition)) continue;
    diagnostics.report(codes::sif::unproven, header.section->span,
                       "gfc could not settle when this section is active, alone or beside others, so a mistake in it "
                       "may go unreported");
  }
}

void check_dead_sections(const StageLines& lines, Logic& logic, Context& context) {
  for (const Line& header : lines.headers) {
    if (!logic.is_never_active(*header.guard)) {
      // Only a question that is asked can be left open.
      if (context.is_enabled(codes::sif::unproven, *header.scene->source)) logic.active(*header.guard);
      continue;
    }
    const std::string& timeblock = header.scene->timeblock;
    context.diagnostics.report(codes::sif::dead_section, header.section->span,
                               "this condition cannot hold in {}, so the section is never loaded",
                               timeblock.empty() ? "any timeblock" : timeblock + ", which this file is for");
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

void check_egos(const StageLines& lines, const Logic& logic, Diagnostics& diagnostics) {
  std::map<std::pair<const Scene*, std::vector<Set>>, const Mention*> latest;
  for (const Mention& ego : lines.egos) {
    if (ego.section->is_in_doubt || logic.is_never_active(*ego.guard)) continue;
    const Mention* earlier = std::exchange(latest[{ego.scene, logic.activity_of(*ego.guard)}], &ego);
    if (earlier == nullptr) continue;
    diagnostics
        .report(codes::sif::multiple_egos, *ego.field->span,
                "the actor on line {} is the ego under the same condition; gfc takes the last",
                earlier->field->span->start().line)
        .relate(*earlier->field->span, "this one is ignored")
        .guess("remove the earlier `ego`", with_comma(*earlier->field->span), "");
  }
}

}  // namespace

void check_stages(const std::vector<const Scene*>& scenes, bool is_whole, const Timeblocks& timeblocks,
                  Context& context) {
  const StageLines lines(scenes, timeblocks);
  // Each finding is made under the values that are kindest to the author.
  const auto assuming = [&](Values values, const auto& check) {
    Logic logic(lines.formulas, values, context.cancellation);
    check(logic);
    report_unproven(lines, logic, context.diagnostics);
  };
  assuming(Values::any, [&](Logic& logic) {
    check_dead_sections(lines, logic, context);
    check_dead_actions(lines, logic, context.diagnostics);
  });
  assuming(Values::possible, [&](Logic& logic) {
    check_egos(lines, logic, context.diagnostics);
    check_labels(lines, logic, context.diagnostics);
  });
  if (!is_whole) return;
  assuming(Values::usual, [&](Logic& logic) { check_references(lines, scenes, logic, context.diagnostics); });
}

}  // namespace gfc::scene
