#include "languages/film/story/story.h"

#include <algorithm>

#include "languages/film/codes.h"
#include "languages/film/emit/binaries.h"
#include "support/limits.h"
#include "support/text.h"
#include "languages/film/settings.h"
#include "languages/film/story/endings.h"

namespace gfc::film {
namespace {

using story::Fault;

constexpr std::int64_t default_budget = 16'000;
constexpr std::size_t steps_per_budget_unit = 1'000;
constexpr std::size_t most_tags_named = 4;

std::size_t steps_allowed(const Settings& settings) {
  const auto& values = settings[budget_setting];
  return (values.empty() ? default_budget : values.front().integer) * steps_per_budget_unit;
}

std::string flags_for(const story::Playthrough& playthrough) {
  std::vector<std::string> names;
  names.reserve(playthrough.choices.size());
  for (const Choice choice : playthrough.choices) names.emplace_back(name_of(choice));
  return formatted("--choices {} --rating {}", names.empty() ? "\"\"" : joined(names, ","), playthrough.rating);
}

class StoryReporter {
 public:
  StoryReporter(const Film& film, Context& context)
      : film_(film),
        diagnostics_(context.diagnostics),
        binaries_(film),
        budget_(steps_allowed(context.settings), context.cancellation),
        graph_(binaries_.film().playlist, budget_) {}

  Verdict report() {
    story::Findings findings = story::find_faults(graph_);
    for (const ComponentId id : findings.unreachable) report_unreachable(id, findings.unreachable);
    report_incomplete(findings);
    std::ranges::sort(findings.faults, {}, [](const Fault& fault) { return fault.records.front(); });
    std::size_t left_to_show = std::min(findings.faults.size(), limits::errors_shown_per_file);
    Verdict verdict{std::move(findings.unreachable)};
    verdict.endings = story::possible_endings(film_);
    for (const Fault& fault : findings.faults) {
      Diagnostic& diagnostic = report_fault(fault);
      verdict.faults.push_back({diagnostic.message, fault.records});
      const auto prove = [&] { verdict.faults.back().playthrough = add_evidence(diagnostic, fault); };
      if (left_to_show > 0) budget_.attempt(prove, left_to_show--);
    }
    return verdict;
  }

 private:
  const Component& component(ComponentId id) const { return film_.components[id]; }
  std::string described(ComponentId id) const { return describe(component(id).kind, component(id).tag); }

  std::string tags_of(const std::vector<ComponentId>& ids) const {
    std::vector<std::string> tags;
    tags.reserve(ids.size());
    for (const ComponentId id : ids) tags.push_back(formatted("`{}`", excerpt(component(id).tag)));
    return listed_at_most(tags, most_tags_named);
  }

  /// Names a component's links to these others.
  std::string links_to(ComponentId id, const std::function<bool(ComponentId)>& is_meant) const {
    const runtime::film::Record& record = graph_.record(id);
    std::vector<std::string> links;
    for (std::size_t link = 0; link < record.links.size() && links.size() < most_tags_named; ++link) {
      if (record.links[link] != runtime::film::open_link && is_meant(record.links[link]))
        links.push_back(
            formatted("`{}` ({})", excerpt(component(record.links[link]).tag), link_name(component(id), link)));
    }
    return listed(links, "or");
  }

  void relate_count(Diagnostic& diagnostic, ComponentId id) const {
    const auto count = component(id).count;
    if (!count) return;
    diagnostic.relate(
        component(*count).span,
        formatted("it waits for {} to {}", counted(component(*count).links.size(), "visit"), described(*count)));
  }

  void report_unreachable(ComponentId id, const std::vector<ComponentId>& all) {
    if (component(id).is_implicit) return;
    Diagnostic& diagnostic =
        diagnostics_.report(codes::film::unreachable, component(id).span, "no playthrough reaches {}", described(id));
    const auto source = std::ranges::find_if(
        component(id).backlinks, [&](ComponentId other) { return !std::ranges::binary_search(all, other); });
    if (source == component(id).backlinks.end()) return;
    diagnostic.relate(component(*source).span, formatted("{} never goes to {}", described(*source),
                                                         links_to(*source, [&](ComponentId to) { return to == id; })));
    relate_count(diagnostic, *source);
  }

  void report_incomplete(const story::Findings& findings) {
    std::vector<std::string> open;
    const auto add = [&](Fault::Type type, const char* claim) {
      if (findings.unproven.contains(type)) open.emplace_back(claim);
    };
    add(Fault::Type::no_way_out, "that an end can always be reached");
    add(Fault::Type::controller_cycle, "that no controllers go round for ever");
    add(Fault::Type::censor_hole, "that no open link of a censor is reached");
    if (!findings.undecided.empty()) open.push_back(formatted("that {} can be reached", tags_of(findings.undecided)));
    if (open.empty()) return;
    diagnostics_.report(codes::film::analysis_incomplete, component(component(0).is_implicit ? 1 : 0).span,
                        "story analysis used up its budget, and has not proved {}; raise `analysis_budget` under "
                        "`[film]` in gfc.toml",
                        listed(open, "or"));
  }

  Diagnostic& report_fault(const Fault& fault) {
    const ComponentId first = fault.records.front();
    const Span span = component(first).span;
    if (fault.type == Fault::Type::censor_hole) {
      return diagnostics_.report(codes::film::censor_hole, span,
                                 "a viewer can come to {} at a rating for which its link is open", described(first));
    }
    if (fault.type == Fault::Type::controller_cycle) {
      return diagnostics_.report(codes::film::controller_cycle, span,
                                 "the player can go round {} for ever without playing a film", tags_of(fault.records));
    }
    Diagnostic& diagnostic =
        diagnostics_.report(codes::film::no_way_out, span,
                            "a viewer can be stuck going round {}, with no way to an end", tags_of(fault.records));
    relate_closed_exits(diagnostic, fault.records);
    return diagnostic;
  }

  void relate_closed_exits(Diagnostic& diagnostic, std::vector<ComponentId> trap) const {
    const std::set<ComponentId> inside(trap.begin(), trap.end());
    // That a count or a burn has run its course is the least likely surprise.
    std::ranges::stable_partition(trap, [this](ComponentId id) { return !graph_.record(id).word; });
    for (const ComponentId id : trap) {
      const std::string exits = links_to(id, [&](ComponentId to) { return !inside.contains(to); });
      if (exits.empty() || diagnostic.related.size() >= most_tags_named) continue;
      diagnostic.relate(component(id).span, formatted("by then, {} never goes to {}", described(id), exits));
      relate_count(diagnostic, id);
    }
  }

  std::optional<story::Playthrough> add_evidence(Diagnostic& diagnostic, const Fault& fault) {
    const auto [playthrough, depends_on] = story::find_evidence(graph_, binaries_.film(), fault);
    if (playthrough) {
      diagnostic.message += formatted("; to see it, run the film with `{}`{}", flags_for(*playthrough),
                                      playthrough->is_shortest ? "" : " (a shorter way may exist)");
      if (fault.type == Fault::Type::no_way_out && playthrough->last_choice_at) {
        diagnostic.relate(component(*playthrough->last_choice_at).span,
                          formatted("after the last of those choices, `{}` at {}, it is too late",
                                    name_of(playthrough->choices.back()), described(*playthrough->last_choice_at)));
      }
    } else if (depends_on) {
      diagnostic.message += "; whether that happens depends on the profile";
      diagnostic.relate(
          component(*depends_on).span,
          formatted("{} would have to choose as it did in no playthrough that was tried", described(*depends_on)));
    } else {
      diagnostic.message += "; for a playthrough, raise `analysis_budget` under `[film]` in gfc.toml";
    }
    return playthrough;
  }

  const Film& film_;
  Diagnostics& diagnostics_;
  Binaries binaries_;
  Budget budget_;
  story::Graph graph_;
};

}  // namespace

Verdict check_story(const Film& film, Context& context) { return StoryReporter(film, context).report(); }

}  // namespace gfc::film
