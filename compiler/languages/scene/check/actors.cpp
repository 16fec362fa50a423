#include <algorithm>
#include <ranges>

#include "languages/scene/check/passes.h"
#include "languages/scene/check/typos.h"
#include "languages/scene/codes.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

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

/// Two lines are for one actor if they have the same noun or the same model. An ego's line does not count while a later
/// ego replaces it.
class DuplicateActors {
 public:
  explicit DuplicateActors(const StageCheck& stage) : stage_(stage) {}

  void check() {
    for (const Thing thing : {Thing::actor, Thing::model}) {
      for (const auto& [identity, declarations] : stage_.lines.declarations_of(thing)) {
        if (declarations.size() > 1) check_all_but_egos(declarations);
      }
    }
    Logic::Alternatives later_egos;
    for (const Mention& ego : std::views::reverse(stage_.lines.egos)) {
      for (const auto& [name, others] : names_of_egos_[ego.entry])
        report(*name, *others, stage_.logic.together_unless(*ego.guard, others->guards, later_egos));
      stage_.logic.add(later_egos, *ego.guard);
    }
  }

 private:
  /// Lines with one name, none of which is an ego.
  struct Namesakes {
    std::vector<const Mention*> names;
    Logic::Alternatives guards;
  };

  void check_all_but_egos(const std::vector<Mention>& declarations) {
    Namesakes& earlier = namesakes_.emplace_back();
    for (const Mention& name : declarations) {
      const Field* ego = name.entry->find("ego");
      const bool is_actor = ego != nullptr;
      if (!is_actor || name.section->is_in_doubt) continue;
      if (ego->span) {
        names_of_egos_[name.entry].emplace_back(&name, &earlier);
        continue;
      }
      report(name, earlier, stage_.logic.together(*name.guard, earlier.guards));
      earlier.names.push_back(&name);
      stage_.logic.add(earlier.guards, *name.guard);
    }
  }

  void report(const Mention& name, const Namesakes& others, const Occasion& clash) {
    if (!clash) {
      if (clash.is_unsettled && reported_.insert(name.entry).second)
        stage_.unproven.check(clash, name, "no other line for this actor is active together with this one");
      return;
    }
    const auto [first, second] = std::ranges::minmax({&name, others.names[clash.other]}, {}, [](const Mention* line) {
      return std::pair(!line->scene->timeblock.empty(), line->entry->span.begin);
    });
    if (!reported_.insert(second->entry).second) return;
    stage_.diagnostics
        .report(codes::sif::duplicate_actor, second->field->value_span, "two actors have the {} `{}` {}",
                second->field->schema->name, excerpt(second->field->text()), stage_.lines.describe(clash))
        .relate(first->field->value_span, "the other is here");
  }

  const StageCheck& stage_;
  std::deque<Namesakes> namesakes_;
  std::map<const Entry*, std::vector<std::pair<const Mention*, const Namesakes*>>> names_of_egos_;
  /// A line that repeats both a noun and a model is reported once.
  std::set<const Entry*> reported_;
};

/// `kind` is the name of a LineSchema, and `what` is how a message calls such a line.
void require_with_ego(const StageCheck& stage, const std::string& kind, std::string_view what) {
  const auto may_have_one = [&](const Scene* scene) {
    return scene->misspelt.contains(kind) || scene->misread.may_declare_in_any_case(kind);
  };
  if (std::ranges::any_of(stage.scenes, may_have_one)) return;
  Logic::Alternatives guards;
  for (const Line& header : stage.lines.headers) {
    const auto is_of_kind = [&](const Entry& entry) { return entry.schema->name == kind; };
    if (std::ranges::any_of(header.section->entries, is_of_kind)) stage.logic.add(guards, *header.guard);
  }
  for (const Mention& ego : stage.lines.egos) {
    if (ego.section->is_in_doubt) continue;
    const Occasion absence = stage.logic.without(*ego.guard, guards);
    stage.unproven.check(absence, ego, formatted("the stage has a {} whenever it has this ego", what));
    if (!absence) continue;
    stage.diagnostics.report(codes::sif::unplayable_stage, *ego.field->span, "the stage has an ego but lacks a {} {}",
                             what, stage.lines.describe(absence));
  }
}

}  // namespace

void check_actors(const StageCheck& stage) {
  check_egos(stage.lines, stage.logic, stage.diagnostics);
  DuplicateActors(stage).check();
}

void check_playable(const StageCheck& stage) {
  if (stage.lines.egos.empty()) return;
  require_with_ego(stage, "Scene", "`Scene=` line");
  require_with_ego(stage, "ROOM_CAMERAS", "room camera");
}

}  // namespace gfc::scene
