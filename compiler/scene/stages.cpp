#include "scene/stages.h"

#include <algorithm>

#include <gfc/scene_stage.h>

#include "base/text.h"
#include "scene/codes.h"
#include "scene/slips.h"
#include "scene/stage_lines.h"

namespace gfc::scene {
namespace {

constexpr std::size_t most_declarations_shown = 3;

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
        .fix("remove the earlier `ego`", with_comma(*earlier->field->span), "");
  }
}

bool show_the_same(const Entry& camera, const Entry& other) {
  return std::ranges::all_of(std::array{"angle", "pos", "fov"},
                             [&](const char* key) { return camera.find(key)->value == other.find(key)->value; });
}

/// Finds the lines of one label that can be active with an earlier one.
class LabelChecker {
 public:
  LabelChecker(const StageLines& lines, Logic& logic, Diagnostics& diagnostics)
      : lines_(lines), logic_(logic), diagnostics_(diagnostics) {}

  void check(const std::vector<Mention>& declarations) {
    Earlier anywhere;
    std::map<const LineSchema*, Earlier> by_list;
    for (const Mention& label : declarations) {
      if (label.section->is_in_doubt) continue;
      Earlier& in_list = by_list[label.entry->schema];
      const bool is_camera = label.field->schema->declares == Thing::camera;
      if (!check_in_list(label, in_list) && is_camera) check_across_lists(label, anywhere);
      add(label, in_list);
      if (is_camera) add(label, anywhere);
    }
  }

 private:
  struct Earlier {
    std::vector<const Mention*> labels;
    Logic::Alternatives guards;
  };

  void add(const Mention& label, Earlier& earlier) {
    earlier.labels.push_back(&label);
    logic_.add(earlier.guards, *label.guard);
  }

  Diagnostic& report(const Mention& label, const Occasion& clash, std::string_view winner) {
    return diagnostics_.report(codes::sif::duplicate_label, label.field->value_span,
                               "the {} `{}` is declared twice {}; engines disagree, and gfc takes the {}",
                               name_of(*label.field->schema->declares), excerpt(label.field->text()),
                               lines_.describe(clash), winner);
  }

  bool check_in_list(const Mention& label, const Earlier& earlier) {
    const Occasion clash = logic_.together(*label.guard, earlier.guards);
    if (!clash) return false;
    Diagnostic& diagnostic = report(label, clash, "first");
    diagnostic.relate(earlier.labels[clash.other]->field->value_span, "gfc takes this one");
    const Span line = label.entry->span;
    if (logic_.is_never_without(*label.guard, earlier.guards) && line.start().line == line.at_end().start().line)
      diagnostic.fix("make this line a comment", line.at_start(), "// ");
    return true;
  }

  /// The specification has one view as both a room camera and a cinematic one, which leaves nothing to disagree on.
  void check_across_lists(const Mention& label, const Earlier& earlier) {
    const Occasion clash = logic_.together(*label.guard, earlier.guards);
    if (!clash) return;
    const Mention& other = *earlier.labels[clash.other];
    if (show_the_same(*label.entry, *other.entry)) return;
    const auto rank = [](std::string_view list) {
      return std::ranges::find(runtime::scene::camera_lists, lower_case(list));
    };
    report(label, clash,
           formatted("one in {}", std::ranges::min(label.entry->schema->name, other.entry->schema->name, {}, rank)))
        .relate(other.field->value_span, "the other is here");
  }

  const StageLines& lines_;
  Logic& logic_;
  Diagnostics& diagnostics_;
};

class ReferenceChecker {
 public:
  ReferenceChecker(const StageLines& lines, const std::vector<const Scene*>& scenes, Logic& logic,
                   Diagnostics& diagnostics)
      : lines_(lines), scenes_(scenes), logic_(logic), diagnostics_(diagnostics) {}

  void check(const Mention& reference) {
    if (reference.section->is_in_doubt) return;
    const KeySchema& key = *reference.field->schema;
    const std::string_view name = reference.field->text();
    const Target& target = target_of(key, name);
    const Occasion absence = key.can_wait ? logic_.never_together(*reference.guard, target.guards)
                                          : logic_.without(*reference.guard, target.guards);
    const auto may_declare = [&](const Scene* scene) { return scene->misread.may_declare_in_any_case(name); };
    if (!absence || std::ranges::any_of(scenes_, may_declare)) return;
    Diagnostic& diagnostic =
        diagnostics_.report(codes::sif::undefined_reference, reference.field->value_span, "the {} `{}` is missing {}",
                            name_of(key.refers_to.back()), excerpt(name), lines_.describe(absence));
    for (const Span place : target.places) diagnostic.relate(place, "this declaration is not active then");
    if (target.places.empty()) diagnostic.suggest(names_for(reference));
  }

 private:
  struct Target {
    Logic::Alternatives guards;
    std::vector<Span> places;
  };

  const Target& target_of(const KeySchema& key, std::string_view name) {
    const auto [entry, is_new] = targets_.try_emplace({&key, lower_case(name)});
    auto& [identity, target] = *entry;
    if (!is_new) return target;
    for (const Thing thing : key.refers_to) {
      const auto found = lines_.declarations.find({thing, identity.second});
      if (found == lines_.declarations.end()) continue;
      for (const Mention& declaration : found->second) {
        logic_.add(target.guards, *declaration.guard);
        if (target.places.size() < most_declarations_shown) target.places.push_back(declaration.field->value_span);
      }
    }
    return target;
  }

  /// Those that the reference's own file or the generic one declares.
  std::vector<std::string> names_for(const Mention& reference) const {
    std::vector<std::string> names;
    if (diagnostics_.is_flooded()) return names;
    const auto is_in_reach = [&](const Mention& other) {
      return other.scene == reference.scene || other.scene->timeblock.empty();
    };
    for (const auto& [identity, declarations] : lines_.declarations) {
      if (std::ranges::count(reference.field->schema->refers_to, identity.first) == 0) continue;
      const auto declaration = std::ranges::find_if(declarations, is_in_reach);
      if (declaration != declarations.end()) names.emplace_back(declaration->field->text());
    }
    return names;
  }

  const StageLines& lines_;
  const std::vector<const Scene*>& scenes_;
  Logic& logic_;
  Diagnostics& diagnostics_;
  std::map<std::pair<const KeySchema*, std::string>, Target> targets_;
};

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
  assuming(Values::any, [&](Logic& logic) { check_dead_sections(lines, logic, context); });
  assuming(Values::possible, [&](Logic& logic) {
    check_egos(lines, logic, context.diagnostics);
    LabelChecker labels(lines, logic, context.diagnostics);
    for (const auto& [identity, declarations] : lines.declarations) {
      if (is_unique(identity.first) && declarations.size() > 1) labels.check(declarations);
    }
  });
  if (!is_whole) return;
  assuming(Values::usual, [&](Logic& logic) {
    ReferenceChecker references(lines, scenes, logic, context.diagnostics);
    for (const Mention& reference : lines.references) references.check(reference);
  });
}

}  // namespace gfc::scene
