// Warns of a monster's or a group's guard that keeps the monster from getting on.

#include <algorithm>

#include "core/span_parts.h"
#include "languages/sbl/check/check.h"
#include "languages/sbl/codes.h"
#include "languages/sbl/verify/state_checks.h"

namespace gfc::sbl {
namespace {

/// By state: whether a chain of transitions leads to it from `first`, without passing `avoided`. The guards and
/// handlers around the states count if `uses_outer`.
std::vector<bool> states_after(StateCheck& check, std::uint32_t first, std::optional<std::uint32_t> avoided,
                               bool uses_outer) {
  std::vector<bool> is_reached(check.monster.states.size());
  std::vector<std::uint32_t> open;
  const auto reach = [&](std::uint32_t state) {
    if (state != avoided && !is_reached[state]) open.push_back(state);
    is_reached[state] = state != avoided;
  };
  const auto follow = [&](const CodeEffects& effects) {
    check.survey.spend(1 + effects.gotos.size());
    std::ranges::for_each(effects.gotos, reach);
    if (uses_outer) std::ranges::for_each(effects.interrupts, reach);
  };
  std::set<const Reactions*> followed;
  for (reach(first); !open.empty() && !check.survey.is_spent();) {
    const std::uint32_t state = open.back();
    open.pop_back();
    for (const CodeEffects* part : check.survey.parts_of(check.monster.states[state])) follow(*part);
    for (const Reactions* outer : check.reactions_around(state)) {
      if (!uses_outer || !followed.insert(outer).second) continue;
      for (const Guard& guard : outer->guards) follow(check.survey.of(guard));
      for (const Callable* handler : outer->handlers) follow(check.survey.of(*handler));
    }
  }
  return is_reached;
}

/// A state with the comments above it.
Span text_of_state(const syntax::State& state) {
  Span text = state.start.through(state.body->span);
  const SourceFile& file = *text.file;
  for (std::uint32_t line = file.line_of(text.begin); line > 1 && indentation_at(text).end == text.begin; --line) {
    const Span above = file.line(line - 1);
    if (!trimmed(above.text()).starts_with("//")) break;
    text.begin = indentation_at(above).end;
  }
  return text;
}

class PullFinder {
 public:
  PullFinder(StateCheck& check, const Reactions& owner, const Guard& guard, std::uint32_t target)
      : check_(check), owner_(owner), guard_(guard), target_(target), condition_(check.survey.of_condition(guard)) {}

  void warn() {
    if (!is_guarded(target_) || condition_.reads_state || condition_.is_fleeting || turns_false()) return;
    find_followers();
    if (followers_.empty() || check_.survey.is_spent()) return;
    std::vector<std::string> names;
    names.reserve(followers_.size());
    for (const std::uint32_t state : followers_) names.push_back(formatted("`{}`", name_of(state)));
    constexpr std::size_t most_named = 4;
    Diagnostic& diagnostic = check_.diagnostics.report(
        codes::sbl::pulled_back, guard_.heading,
        "while this is true, it pulls the monster out of {} and back to `{}` on every tick; use a group to say in "
        "which states it applies",
        listed_at_most(names, most_named), name_of(target_));
    const Callable& first = *check_.monster.states[followers_.front()].callable;
    diagnostic.relate(first.declared_at(), formatted("only `{}` leads here", name_of(target_)));
    mention_heir(diagnostic, {check_.monster.file, &check_.monster, guard_.body->site.author});
    if (guard_.body->site.author == &check_.monster) diagnostic.fixes.push_back(fix());
  }

 private:
  const std::string& name_of(std::uint32_t state) const { return check_.lowered.states[state].name; }

  bool is_guarded(std::uint32_t state) const {
    return std::ranges::count(check_.reactions_around(state), &owner_) != 0;
  }

  /// Whether the guard or its target changes what is tested, or waits for the opposite.
  bool turns_false() {
    std::vector<const CodeEffects*> parts = check_.survey.parts_of(check_.monster.states[target_]);
    const auto awaits_opposite = [&](const CodeEffects* part) {
      return std::ranges::any_of(condition_.awaited,
                                 [&](const auto& each) { return part->awaited.contains({each.first, !each.second}); });
    };
    if (std::ranges::any_of(parts, awaits_opposite)) return true;
    parts.push_back(&check_.survey.of(guard_));
    return std::ranges::any_of(
        parts, [&](const CodeEffects* part) { return have_common_subject(part->writes, condition_.reads); });
  }

  /// A state that never waits is left before the guard is tested again.
  void find_followers() {
    const std::vector<bool> is_after = states_after(check_, target_, {}, false);
    if (!check_.survey.spend(is_after.size()) || std::ranges::count(is_after, true) == 1) return;
    const std::vector<bool> has_other_way = states_after(check_, check_.lowered.start, target_, true);
    for (std::uint32_t state = 0; state < is_after.size(); ++state) {
      if (state == target_ || !is_after[state] || has_other_way[state] || !is_guarded(state)) continue;
      const Callable& body = *check_.monster.states[state].callable;
      if (have_common_subject(check_.survey.first_step_of(body).writes, condition_.reads) && follows_at_once(state))
        return followers_.clear();
      if (check_.survey.of(body).waits) followers_.push_back(state);
    }
  }

  bool follows_at_once(std::uint32_t state) {
    return std::ranges::any_of(check_.survey.parts_of(check_.monster.states[target_]),
                               [&](const CodeEffects* part) { return part->gotos.contains(state); });
  }

  /// Empty unless the followers stand together in this monster's text, with nothing between them.
  Span text_of_followers() const {
    Span all;
    for (const std::uint32_t state : followers_) {
      const Callable& callable = *check_.monster.states[state].callable;
      if (callable.site.is_inherited() || callable.replaced != nullptr) return {};
      const Span text = text_of_state(static_cast<const syntax::State&>(*callable.declaration));
      if (!all.empty() &&
          all.at_end().through(text.at_start()).text().find_first_not_of(" \t\r\n;") != std::string::npos)
        return {};
      all = all.empty() ? text : all.through(text);
    }
    return all;
  }

  Fix fix() const {
    const std::string group = "after_" + name_of(target_);
    const Span states = text_of_followers();
    const bool can_group = !states.empty() && !check_.monster.group_indices.contains(group) &&
                           !check_.monster.state_type.members.contains(group);
    const auto* chain = arm_of(guard_).head.as<typed::Chain>();
    const bool has_or = chain != nullptr && chain->links.back().operation.op->decided_by == true;
    std::string heading = formatted("when {}{}{}", has_or ? "(" : "", condition_text_of(guard_), has_or ? ")" : "");
    if (!can_group) {
      for (const std::uint32_t state : followers_) heading += " and state != " + name_of(state);
      return {"leave those states out of the guard", {{guard_.heading, heading}}, true};
    }
    const Span indentation = indentation_at(states);
    std::string grouped = formatted("group {} {{ {} }}", group, states.text());
    if (indentation.end == states.begin) {
      std::string inside;
      for (const char each : states.text()) {
        if (inside.ends_with('\n') && each != '\n' && each != '\r') inside += "  ";
        inside += each;
      }
      grouped = formatted("group {0} {{\n{1}  {2}\n{1}}}", group, indentation.text(), inside);
    }
    std::vector<Edit> edits{{guard_.heading, heading + " and not state in " + group}, {states, grouped}};
    std::ranges::sort(edits, {}, [](const Edit& edit) { return edit.span.begin; });
    return {"put those states in a group, and leave it out of the guard", std::move(edits), true};
  }

  StateCheck& check_;
  const Reactions& owner_;
  const Guard& guard_;
  std::uint32_t target_;
  CodeEffects condition_;
  /// The states that only the target leads to, and in which the guard is tested.
  std::vector<std::uint32_t> followers_;
};

void check_guards_of(StateCheck& check, const Reactions& owner) {
  for (const Guard& guard : owner.guards) {
    if (const std::optional<std::uint32_t> target = check.survey.certain_target_of(guard))
      PullFinder(check, owner, guard, *target).warn();
  }
}

}  // namespace

void warn_of_pulling_back(StateCheck& check) {
  check_guards_of(check, check.monster.reactions);
  for (const Group& group : check.monster.groups) check_guards_of(check, group);
}

}  // namespace gfc::sbl
