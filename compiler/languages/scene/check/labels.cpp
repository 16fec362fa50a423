#include <algorithm>

#include <gfc/scene_stage.h>

#include "languages/scene/check/passes.h"
#include "languages/scene/codes.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

bool show_the_same(const Entry& camera, const Entry& other) {
  return std::ranges::all_of(std::array{"angle", "pos", "fov"},
                             [&](const char* key) { return camera.find(key)->value == other.find(key)->value; });
}

class LabelChecker {
 public:
  explicit LabelChecker(const StageCheck& stage)
      : lines_(stage.lines), logic_(stage.logic), unproven_(stage.unproven), diagnostics_(stage.diagnostics) {}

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

  Occasion find_clash(const Mention& label, const Earlier& earlier) {
    Occasion clash = logic_.together(*label.guard, earlier.guards);
    unproven_.check(clash, label, "no earlier line with this label is active together with this one");
    return clash;
  }

  Diagnostic& report(const Mention& label, const Occasion& clash, std::string_view winner) {
    return diagnostics_.report(codes::sif::duplicate_label, label.field->value_span,
                               "the {} `{}` is declared twice {}; engines disagree, and gfc takes the {}",
                               name_of(*label.field->schema->declares), excerpt(label.field->text()),
                               lines_.describe(clash), winner);
  }

  bool check_in_list(const Mention& label, const Earlier& earlier) {
    const Occasion clash = find_clash(label, earlier);
    if (!clash) return false;
    Diagnostic& diagnostic = report(label, clash, "first");
    diagnostic.relate(earlier.labels[clash.other]->field->value_span, "gfc takes this one");
    const Span line = label.entry->span;
    const bool has_block_comment =
        line.through(line.file->line(line.start().line)).text().find("/*") != std::string_view::npos;
    if (!has_block_comment && logic_.is_never_without(*label.guard, earlier.guards))
      diagnostic.guess("make this line a comment", line.at_start(), "// ");
    return true;
  }

  /// The specification has one view as both a room camera and a cinematic one, which leaves nothing to disagree on.
  void check_across_lists(const Mention& label, const Earlier& earlier) {
    const Occasion clash = find_clash(label, earlier);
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
  Unproven& unproven_;
  Diagnostics& diagnostics_;
};

}  // namespace

void check_labels(const StageCheck& stage) {
  LabelChecker checker(stage);
  for (const auto& [identity, declarations] : stage.lines.declarations) {
    if (is_unique(identity.first) && declarations.size() > 1) checker.check(declarations);
  }
}

}  // namespace gfc::scene
