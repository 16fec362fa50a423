#include "languages/film/story/estimate.h"

#include <algorithm>
#include <deque>

#include "languages/film/story/playthrough.h"
#include "support/limits.h"

namespace gfc::film::story {

Estimator::Estimator(const runtime::film::Film& film, const Layout& layout, const Relevance& relevance,
                     Sightings& sightings, Budget& budget)
    : film_(film),
      relevance_(relevance),
      sightings_(sightings),
      graph_(film, layout, budget),
      scout_(graph_, film, sightings) {}

void Estimator::add_faults(const std::vector<Fault>& faults, Conclusions& conclusions) {
  std::size_t left_to_show = std::min(faults.size(), limits::errors_shown_per_file);
  for (const Fault& fault : faults) {
    Evidence evidence;
    if (left_to_show > 0)
      graph_.budget().attempt([&] { evidence = find_evidence(graph_, film_, fault); }, left_to_show--);
    if (evidence.playthrough || !graph_.has_deciders()) {
      conclusions.faults.push_back({fault.type, fault.records, std::move(evidence.playthrough)});
    } else {
      conclusions.unproven.insert(fault.type);
      if (evidence.depends_on) conclusions.deciders.insert(*evidence.depends_on);
    }
  }
}

bool Estimator::follows_from_reaching(const Goal& goal) const {
  const Record& record = graph_.record(goal.record);
  if (goal.type == Goal::Type::reached) return true;
  return goal.type == Goal::Type::shown_last && !relevance_.is_skippable(goal.record) &&
         std::ranges::any_of(record.links, [this](RecordId next) { return graph_.record(next).links.empty(); });
}

Region Estimator::region_for(const Goal& goal) {
  const Record& record = graph_.record(goal.record);
  Region region;
  const auto add_moves = [&](RecordId from, const auto& states_after) {
    for (const Move& move : graph_.moves(from)) region.emplace_back(from, graph_.before(move, states_after(move)));
  };
  if (goal.type == Goal::Type::shown_last) {
    if (ending_at_once_.empty()) {
      Region ends;
      std::vector<Set> unseen(graph_.size());
      for (const RecordId id : graph_.order()) {
        if (graph_.record(id).links.empty()) ends.emplace_back(id, everything);
        unseen[id] = !graph_.record(id).is_film() || relevance_.is_skippable(id) ? everything : nothing;
      }
      Search search(graph_, ends, {.within = &unseen});
      search.finish();
      for (RecordId id = 0; id < graph_.size(); ++id) ending_at_once_.push_back(search.found_at(id));
    }
    add_moves(goal.record, [&](const Move& move) { return ending_at_once_[record.links[move.link]]; });
  } else if (goal.type != Goal::Type::track_played) {
    region.emplace_back(goal.record, everything);
  } else if (record.kind == Kind::loop) {
    add_moves(goal.record, [&](const Move& move) { return move.link == goal.track ? everything : nothing; });
  } else {
    const std::size_t last_track = film_.aux.films[record.cd_index].tracks.size() - 1;
    for (std::size_t way = 0; way < record.entry_points.size(); ++way) {
      const RecordId from = record.entry_points[way];
      if (std::min(way, last_track) != goal.track) continue;
      add_moves(from, [&](const Move& move) {
        return graph_.record(from).links[move.link] == goal.record ? everything : nothing;
      });
    }
  }
  return region;
}

Conclusions Estimator::estimate(const std::vector<Goal>& goals) {
  Findings findings = find_faults(graph_);
  Conclusions conclusions{.unproven = findings.unproven,
                          .deciders = {findings.deciders.begin(), findings.deciders.end()}};
  if (!findings.deciders.empty()) conclusions.unproven.insert(FaultType::no_way_out);
  std::ranges::sort(findings.faults, {}, [](const Fault& fault) { return fault.records.front(); });
  add_faults(findings.faults, conclusions);

  const bool has_deciders = graph_.has_deciders();
  std::deque<Goal> wanted;
  for (const Goal& goal : goals) {
    if (std::ranges::binary_search(findings.unreachable, goal.record)) {
      conclusions.impossible.insert(goal);
    } else if (has_deciders || !follows_from_reaching(goal) ||
               std::ranges::binary_search(findings.undecided, goal.record)) {
      wanted.push_back(goal);
    }
  }
  const auto is_done = [&] {
    while (!wanted.empty() && sightings_.route_to(wanted.front())) wanted.pop_front();
    return wanted.empty();
  };
  scout_.stroll(is_done);
  for (; !is_done(); wanted.pop_front()) {
    const Goal& goal = wanted.front();
    // What lies behind a record that could not be reached is not worth the same search again.
    const auto may_lead_here = [&](RecordId id) { return sightings_.route_to({Goal::Type::reached, id}).has_value(); };
    const bool is_worth_it =
        !has_deciders ||
        (goal.type == Goal::Type::reached ? std::ranges::any_of(graph_.record(goal.record).entry_points, may_lead_here)
                                          : may_lead_here(goal.record));
    bool is_possible = true;
    if (is_worth_it) graph_.budget().attempt([&] { is_possible = scout_.pursue(goal, region_for(goal)); });
    (is_possible ? conclusions.open : conclusions.impossible).insert(goal);
  }
  return conclusions;
}

void Estimator::demonstrate(const Goal& goal) {
  graph_.budget().attempt([&] { scout_.take_short_cut(region_for(goal)); });
  if (!sightings_.route_to(goal)) graph_.budget().attempt([&] { scout_.pursue(goal, region_for(goal)); });
}

}  // namespace gfc::film::story
