// Warns of what a state loses when it replaces its parent's.

#include <algorithm>

#include "languages/sbl/check/declarations.h"
#include "languages/sbl/codes.h"
#include "languages/sbl/verify/state_checks.h"

namespace gfc::sbl {
namespace {

class LostPartFinder {
 public:
  LostPartFinder(StateCheck& check, std::uint32_t index)
      : check_(check),
        index_(index),
        state_(check.monster.states[index]),
        written_(*state_.callable->declaration),
        parts_(check.survey.parts_of(state_)) {}

  void warn() {
    const Monster& parent = *check_.monster.parent;
    if (check_.program.tables.monsters[parent.index].states[index_].is_final && !is_meant_to_go_on()) {
      lost_.push_back({parent.states[index_].callable->declared_at(), "`final`"});
      edits_.push_back({written_.start.at_start(), "final "});
    }
    if (!leaves_at_once()) find_lost_reactions(parent.states[index_]);
    if (lost_.empty() || check_.survey.is_spent()) return;
    std::vector<std::string> names;
    std::ranges::transform(lost_, std::back_inserter(names), &RelatedPlace::message);
    if (const std::size_t guards = std::erase(names, "guard"); guards != 0)
      names.push_back(guards == 1 ? "guard" : counted(guards, "guard"));
    constexpr std::size_t most_named = 4;
    Diagnostic& diagnostic =
        check_.diagnostics.report(codes::sbl::lost_from_parent, written_.name,
                                  "this replaces the whole of `{}.{}`, and so loses its {}; write again what you need",
                                  parent.written->name.text(), written_.name.text(), listed_at_most(names, most_named));
    for (const RelatedPlace& each : lost_)
      diagnostic.relate(each.span, formatted("this is the parent's {}", each.message));
    diagnostic.fixes.push_back({"keep what the parent's state has", std::move(edits_), true});
  }

 private:
  const typed::Block& statements() const { return state_.callable->body->statements; }

  /// A `stop` is as good as `final` unless a handler can take the monster away before it.
  bool is_meant_to_go_on() const {
    const auto* loop = statements().empty() ? nullptr : std::get_if<typed::While>(&statements().back().form);
    if (check_.lowered.states[index_].is_final || (loop != nullptr && !loop->condition)) return true;
    const bool is_undisturbed =
        std::ranges::all_of(check_.reactions_around(index_), [](const auto* each) { return each->handlers.empty(); });
    return (is_undisturbed && parts_.front()->stops) ||
           std::ranges::any_of(parts_, [](const CodeEffects* part) { return !part->gotos.empty(); });
  }

  bool leaves_at_once() const {
    return !parts_.front()->waits && !statements().empty() &&
           (std::holds_alternative<typed::Transition>(statements().back().form) ||
            std::holds_alternative<typed::Stop>(statements().back().form));
  }

  void find_lost_reactions(const State& replaced) {
    std::vector<std::string> restated;
    CodeSurvey& survey = check_.survey;
    for (const Guard& guard : replaced.guards) {
      if (survey.is_spent() || has_own_for(guard)) continue;
      lost_.push_back({guard.heading, "guard"});
      restated.emplace_back(guard.heading.through(guard.body->extent).text());
    }
    for (const Callable* handler : replaced.handlers) {
      if (survey.is_spent() || has_own_for(*handler)) continue;
      lost_.push_back({handler->declared_at(), formatted("`on {}`", handler->declared_at().text())});
      restated.push_back(forwarding_handler(*check_.program.events.at(handler->declared_at().text())));
    }
    if (restated.empty()) return;
    const Span block = written_.body->span;
    edits_.push_back(
        statements_before(block.of(block.text().substr(block.text().find_first_not_of(" \t\r\n", 1))), restated));
  }

  std::string forwarding_handler(const Callable& event) const {
    std::vector<std::string> names;
    names.reserve(event.parameters.size());
    for (const syntax::Parameter& parameter : event.declaration->parameters) names.emplace_back(parameter.name.text());
    return formatted("{} {{ super({}) }}", declaration_text(check_.program, event), joined(names, ", "));
  }

  /// The state, and what is around it.
  std::vector<const Reactions*> all_reactions() const {
    std::vector<const Reactions*> all = check_.reactions_around(index_);
    all.push_back(&state_);
    for (const Reactions* each : all) check_.survey.spend(each->guards.size() + each->handlers.size());
    return all;
  }

  bool has_own_for(const Callable& lost) const {
    const auto is_own = [&](const Callable* handler) {
      return !handler->site.is_inherited() && handler->declared_at().text() == lost.declared_at().text();
    };
    return std::ranges::any_of(all_reactions(),
                               [&](const Reactions* each) { return std::ranges::any_of(each->handlers, is_own); });
  }

  /// Whether the heir tests the same thing, or has another way to where the guard led.
  bool has_own_for(const Guard& lost) const {
    CodeSurvey& survey = check_.survey;
    const CodeEffects condition = survey.of_condition(lost);
    const std::set<std::uint32_t>& targets = survey.of(lost).gotos;
    const auto does_the_same = [&](const CodeEffects* own) {
      const auto is_awaited = [&](const auto& each) { return own->awaited.contains(each); };
      const auto is_target = [&](std::uint32_t target) { return own->gotos.contains(target); };
      return std::ranges::any_of(condition.awaited, is_awaited) || std::ranges::any_of(targets, is_target);
    };
    const auto is_own = [&](const Guard& guard) {
      return guard.body->site.author == &check_.monster &&
             (condition_text_of(guard) == condition_text_of(lost) || does_the_same(&survey.of(guard)));
    };
    // What the body does through `super()` was no stand-in for the guard in the parent either.
    const Callable& replaced = *state_.callable->replaced;
    const bool is_inherited = replaced.body != nullptr && does_the_same(&survey.of(replaced));
    return std::ranges::any_of(std::span(parts_).subspan(is_inherited ? 1 : 0), does_the_same) ||
           std::ranges::any_of(all_reactions(),
                               [&](const Reactions* each) { return std::ranges::any_of(each->guards, is_own); });
  }

  StateCheck& check_;
  std::uint32_t index_;
  const State& state_;
  const syntax::Function& written_;
  std::vector<const CodeEffects*> parts_;
  std::vector<RelatedPlace> lost_;
  std::vector<Edit> edits_;
};

}  // namespace

void warn_of_lost_parts(StateCheck& check) {
  const Monster* parent = check.monster.parent;
  for (std::uint32_t i = 0; parent != nullptr && i < parent->states.size(); ++i) {
    const State& replaced = parent->states[i];
    const bool has_more_than_a_body = check.program.tables.monsters[parent->index].states[i].is_final ||
                                      !replaced.guards.empty() || !replaced.handlers.empty();
    if (has_more_than_a_body && !check.monster.states[i].callable->site.is_inherited()) LostPartFinder(check, i).warn();
  }
}

}  // namespace gfc::sbl
