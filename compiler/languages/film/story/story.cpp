#include "languages/film/story/story.h"

#include <algorithm>

#include "languages/film/codes.h"
#include "languages/film/settings.h"
#include "languages/film/story/analyst.h"
#include "languages/film/story/endings.h"
#include "languages/film/texts.h"
#include "support/text.h"

namespace gfc::film {
namespace {

using story::FaultType;
using story::Goal;

constexpr std::size_t most_tags_named = 4;

class StoryReporter {
 public:
  StoryReporter(const Film& film, story::Analyst& analyst, Diagnostics& diagnostics)
      : film_(film), analyst_(analyst), diagnostics_(diagnostics), conclusions_(analyst.conclude()) {}

  Verdict report() {
    for (ComponentId id = 0; id < film_.components.size(); ++id) {
      if (is_impossible({Goal::Type::reached, id})) {
        verdict_.unreachable.push_back(id);
        report_unreachable(id);
      } else if (is_impossible({Goal::Type::shown, id})) {
        report_always_skipped(id);
      } else {
        report_unplayed_tracks(id);
      }
    }
    report_incomplete();
    for (const story::ProvenFault& fault : conclusions_.faults) {
      Diagnostic& diagnostic = report_fault(fault);
      add_evidence(diagnostic, fault.records, fault.playthrough);
      if (fault.type == FaultType::no_way_out && fault.playthrough) relate_last_choice(diagnostic, *fault.playthrough);
    }
    for (const auto& [id, playthrough] : conclusions_.skipped_endings) report_skipped_ending(id, playthrough);
    for (const Goal& ending : story::endings_in(analyst_.endings(), conclusions_))
      verdict_.endings.push_back(ending.record);
    return std::move(verdict_);
  }

 private:
  bool is_impossible(const Goal& goal) const { return conclusions_.impossible.contains(goal); }
  const runtime::film::Record& record_of(ComponentId id) const { return analyst_.film().playlist.records[id]; }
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
    const runtime::film::Record& record = record_of(id);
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

  void report_unreachable(ComponentId id) {
    if (component(id).is_implicit) return;
    const std::optional<Text>& ending = component(id).data.ending;
    Diagnostic& diagnostic =
        diagnostics_.report(codes::film::unreachable, component(id).span, "no playthrough reaches {}{}", described(id),
                            ending ? ", which is the ending " + quote(excerpt(ending_name_of(component(id)))) : "");
    const auto source = std::ranges::find_if(
        component(id).backlinks, [&](ComponentId other) { return !is_impossible({Goal::Type::reached, other}); });
    if (source == component(id).backlinks.end()) return;
    diagnostic.relate(component(*source).span, formatted("{} never goes to {}", described(*source),
                                                         links_to(*source, [&](ComponentId to) { return to == id; })));
    relate_count(diagnostic, *source);
    if (component(*source).kind == Kind::switch_)
      diagnostic.related.back().message += ": no viewer's profile is nearest to it";
  }

  void report_always_skipped(ComponentId id) {
    if (conclusions_.skipped_endings.contains(id)) return;
    diagnostics_.report(
        codes::film::always_skipped, component(id).span,
        "no viewer sees {}, since each comes to it only while shots are being skipped; give it the type "
        "`LEADOUT`, which ends the skipping",
        described(id));
  }

  /// The components from which a film plays one of these tracks.
  std::vector<ComponentId> ways_in_for(ComponentId id, const std::vector<std::size_t>& tracks) const {
    std::vector<ComponentId> ways;
    const std::vector<ComponentId>& all = record_of(id).entry_points;
    for (std::size_t way = 0; way < all.size(); ++way) {
      if (std::ranges::count(tracks, std::min(way, component(id).data.tracks.size() - 1)) != 0)
        ways.push_back(all[way]);
    }
    return ways;
  }

  void report_unplayed_tracks(ComponentId id) {
    const std::vector<Track>& tracks = component(id).data.tracks;
    for_each_written_track(component(id), [&](std::size_t first, const Track& track) {
      std::vector<std::size_t> copies;
      for (std::size_t index = first; index < tracks.size(); ++index) {
        if (tracks[index].span != track.span) continue;
        if (!is_impossible({Goal::Type::track_played, id, index})) return;
        copies.push_back(index);
      }
      const std::vector<ComponentId> ways = ways_in_for(id, copies);
      const std::size_t way_count = record_of(id).entry_points.size();
      const std::string why = component(id).kind == Kind::loop ? "its choice is blocked at each rating that comes here"
                              : ways.empty() ? formatted("it is track {}, and {} has only {} in", first + 1,
                                                         described(id), counted(way_count, "way"))
                                             : formatted("no viewer sees {} after {}", described(id), tags_of(ways));
      diagnostics_.report(codes::film::unused_track, track.span, "this track never plays: {}", why);
    });
  }

  void report_skipped_ending(ComponentId id, const story::Playthrough& playthrough) {
    const bool is_marked = component(id).data.ending.has_value();
    Diagnostic& diagnostic = diagnostics_.report(
        codes::film::skipped_ending, component(id).span, "skipping can pass over {}, {}", described(id),
        is_marked ? "which is the ending " + quote(excerpt(ending_name_of(component(id))))
                  : "so that the story ends without its last film");
    add_evidence(diagnostic, {id}, playthrough);
    verdict_.faults.back().is_dead_end = false;
    std::optional<ComponentId> lead_in;
    bool is_passed = false;
    replay(analyst_.film(), playthrough, [&](const runtime::film::Step& step, const runtime::film::Player& /*player*/) {
      is_passed = is_passed || (step.record == id && !step.shows_film);
      if (!is_passed && component(step.record).kind == Kind::skip_lead_in && step.word_before == step.word_after)
        lead_in = step.record;
    });
    if (!lead_in) return;
    diagnostic.relate(
        component(*lead_in).span,
        formatted("{} starts the skipping when it is entered the same way again; to end that in time, give "
                  "`{}` the type `LEADOUT`",
                  described(*lead_in), excerpt(component(id).tag)));
  }

  void report_incomplete() {
    std::vector<std::string> claims;
    const auto add_fault = [&](FaultType type, const char* claim) {
      if (conclusions_.unproven.contains(type)) claims.emplace_back(claim);
    };
    const auto add_goals = [&](Goal::Type type, std::string_view before, std::string_view after) {
      std::vector<ComponentId> ids;
      for (const Goal& goal : conclusions_.open) {
        const bool is_news =
            type == Goal::Type::reached || !conclusions_.open.contains({Goal::Type::reached, goal.record});
        if (goal.type == type && is_news && (ids.empty() || ids.back() != goal.record)) ids.push_back(goal.record);
      }
      if (!ids.empty()) claims.push_back(formatted("{}{}{}", before, tags_of(ids), after));
    };
    add_fault(FaultType::no_way_out, "that an end can always be reached");
    add_fault(FaultType::controller_cycle, "that no controllers go round for ever");
    add_fault(FaultType::censor_hole, "that no open link of a censor is reached");
    add_goals(Goal::Type::reached, "that ", " can be reached");
    add_goals(Goal::Type::shown, "that ", " can be seen");
    add_goals(Goal::Type::track_played, "that each track of ", " can play");
    add_goals(Goal::Type::ending_skipped, "that skipping never passes over ", "");
    if (claims.empty()) return;
    Diagnostic& diagnostic =
        diagnostics_.report(codes::film::analysis_incomplete, component(component(0).is_implicit ? 1 : 0).span,
                            "the story has too many states to search, and the analysis has not proved {}; limit the "
                            "cycles that add to a score, or raise `analysis_budget` under `[film]` in gfc.toml",
                            listed(claims, "or"));
    for (const ComponentId id : conclusions_.deciders) {
      if (diagnostic.related.size() < most_tags_named)
        diagnostic.relate(component(id).span,
                          formatted("it depends on the profile that a viewer has at {}", described(id)));
    }
  }

  Diagnostic& report_fault(const story::ProvenFault& fault) {
    const ComponentId first = fault.records.front();
    const Span span = component(first).span;
    if (fault.type == FaultType::censor_hole) {
      return diagnostics_.report(codes::film::censor_hole, span,
                                 "a viewer can come to {} at a rating for which its link is open", described(first));
    }
    if (fault.type == FaultType::controller_cycle) {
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
    std::ranges::stable_partition(trap, [this](ComponentId id) { return !record_of(id).word; });
    for (const ComponentId id : trap) {
      const std::string exits = links_to(id, [&](ComponentId to) { return !inside.contains(to); });
      if (exits.empty() || diagnostic.related.size() >= most_tags_named) continue;
      diagnostic.relate(component(id).span, formatted("by then, {} never goes to {}", described(id), exits));
      relate_count(diagnostic, id);
    }
  }

  void add_evidence(Diagnostic& diagnostic, const std::vector<ComponentId>& components,
                    const std::optional<story::Playthrough>& playthrough) {
    verdict_.faults.push_back({diagnostic.message, components, playthrough});
    diagnostic.message += playthrough ? formatted("; to see it, run the film with `{}`{}", flags_for(*playthrough),
                                                  playthrough->is_shortest ? "" : " (a shorter way may exist)")
                                      : "; for a playthrough, raise `analysis_budget` under `[film]` in gfc.toml";
  }

  void relate_last_choice(Diagnostic& diagnostic, const story::Playthrough& playthrough) const {
    if (!playthrough.last_choice_at) return;
    diagnostic.relate(component(*playthrough.last_choice_at).span,
                      formatted("after the last of those choices, `{}` at {}, it is too late",
                                name_of(playthrough.choices.back()), described(*playthrough.last_choice_at)));
  }

  const Film& film_;
  story::Analyst& analyst_;
  Diagnostics& diagnostics_;
  story::Conclusions conclusions_;
  Verdict verdict_;
};

}  // namespace

std::string flags_for(const story::Playthrough& playthrough) {
  std::vector<std::string> names;
  names.reserve(playthrough.choices.size());
  for (const Choice choice : playthrough.choices) names.emplace_back(name_of(choice));
  return formatted("--choices {} --rating {}", names.empty() ? "\"\"" : joined(names, ","), playthrough.rating);
}

Verdict check_story(const Film& film, Context& context) {
  story::Analyst analyst(film, analysis_budget_in(context.settings), context.cancellation);
  if (!analyst.explore_briefly() && context.puts_off_slow_work()) return {};
  return StoryReporter(film, analyst, context.diagnostics).report();
}

}  // namespace gfc::film
