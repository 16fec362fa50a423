#include <algorithm>
#include <ranges>

#include "languages/scene/check/passes.h"
#include "languages/scene/codes.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

constexpr std::size_t most_declarations_shown = 3;
/// Every pair is compared.
constexpr std::size_t most_conversations_compared = 1'000;

class ReferenceChecker {
 public:
  explicit ReferenceChecker(const StageCheck& stage)
      : lines_(stage.lines),
        scenes_(stage.scenes),
        logic_(stage.logic),
        unproven_(stage.unproven),
        diagnostics_(stage.diagnostics) {}

  void check(const Mention& reference) {
    if (reference.section->is_in_doubt) return;
    const KeySchema& key = *reference.field->schema;
    const std::string_view name = reference.field->text();
    const Target& target = target_of(key, name);
    const Occasion absence = key.can_wait ? logic_.never_together(*reference.guard, target.guards)
                                          : logic_.without(*reference.guard, target.guards);
    const auto may_declare = [&](const Scene* scene) { return scene->misread.may_declare_in_any_case(name); };
    if ((!absence && !absence.is_unsettled) || std::ranges::any_of(scenes_, may_declare)) return;
    unproven_.check(
        absence, reference,
        formatted("the {} `{}` is declared when this line is active", name_of(key.refers_to.back()), excerpt(name)));
    if (!absence) return;
    Diagnostic& diagnostic =
        diagnostics_.report(codes::sif::undefined_reference, reference.field->value_span, "the {} `{}` is missing {}",
                            name_of(key.refers_to.back()), excerpt(name), lines_.describe(absence));
    for (const Span place : target.places) diagnostic.relate(place, "this declaration is not active then");
    if (target.places.empty()) diagnostic.suggest_declared(names_for(reference));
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
    if (!diagnostics_.may_search()) return names;
    const auto is_in_reach = [&](const Mention& other) {
      return other.scene == reference.scene || other.scene->timeblock.empty();
    };
    for (const Thing thing : reference.field->schema->refers_to) {
      for (const auto& [identity, declarations] : lines_.declarations_of(thing)) {
        diagnostics_.note_search(declarations.size());
        const auto declaration = std::ranges::find_if(declarations, is_in_reach);
        if (declaration != declarations.end()) names.emplace_back(declaration->field->text());
      }
    }
    return names;
  }

  const StageLines& lines_;
  const std::vector<const Scene*>& scenes_;
  Logic& logic_;
  Unproven& unproven_;
  Diagnostics& diagnostics_;
  std::map<std::pair<const KeySchema*, std::string>, Target> targets_;
};

/// One letter is wrong, extra or missing, or two are swapped. Names that differ on purpose are short, or do so in a
/// digit or at their end.
bool is_typo_for(std::string_view name, std::string_view other) {
  constexpr std::size_t shortest = 6;
  if (std::min(name.size(), other.size()) < shortest || name.back() != other.back()) return false;
  for (; !name.empty() && !other.empty() && name.front() == other.front(); other.remove_prefix(1))
    name.remove_prefix(1);
  for (; !name.empty() && !other.empty() && name.back() == other.back(); other.remove_suffix(1)) name.remove_suffix(1);
  const bool is_swap = name.size() == 2 && std::ranges::equal(name, std::views::reverse(other));
  const bool has_digit = (std::string(name).append(other)).find_first_of("0123456789") != std::string::npos;
  return !has_digit && (is_swap || std::max(name.size(), other.size()) == 1);
}

/// Scripts name conversations, so no line needs another to declare one. But a typo shows beside the right name.
void check_conversations(const StageLines& lines, Diagnostics& diagnostics) {
  const auto all = lines.declarations_of(Thing::conversation);
  if (std::cmp_greater(std::ranges::distance(all), most_conversations_compared)) return;
  for (const auto& [identity, mentions] : all) {
    if (mentions.size() > 1) continue;
    const Mention& lone = mentions.front();
    for (const auto& [other_identity, others] : all) {
      // Of two lone lines, the listener is taken to be wrong.
      const bool outweighs = others.size() > 1 || (lone.entry->schema->name == "LISTENERS" &&
                                                   others.front().entry->schema != lone.entry->schema);
      if (!outweighs || !is_typo_for(identity.second, other_identity.second)) continue;
      diagnostics
          .report(codes::sif::undefined_reference, lone.field->value_span, "no other line names the conversation `{}`",
                  excerpt(lone.field->text()))
          .suggest_declared({std::string(others.front().field->text())});
      break;
    }
  }
}

}  // namespace

void check_references(const StageCheck& stage) {
  ReferenceChecker checker(stage);
  for (const Mention& reference : stage.lines.references) checker.check(reference);
  check_conversations(stage.lines, stage.diagnostics);
}

}  // namespace gfc::scene
