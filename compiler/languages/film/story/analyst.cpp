#include "languages/film/story/analyst.h"

#include <algorithm>

#include "languages/film/story/endings.h"
#include "languages/film/story/traps.h"

namespace gfc::film::story {
namespace {

/// The part of the budget that a brief exploration gets.
constexpr std::size_t brief_share = 128;
constexpr std::size_t steps_between_looks_at_cancellation = 20'000;

/// Each word of memory can double the states, so a large film with many has little hope of being explored, and is not
/// kept waiting for that. Its budget is divided by its records times its words, in units of this.
constexpr std::size_t size_with_whole_budget = 2'000;

}  // namespace

Analyst::Analyst(const Film& film, std::size_t budget, const std::stop_token& cancellation)
    : cancellation_(cancellation),
      binaries_(film),
      layout_(binaries_.film().playlist),
      relevance_(binaries_.film()),
      sightings_(binaries_.film(), ending_marks_of(film)),
      space_(binaries_.film(), relevance_, sightings_),
      most_steps_(budget /
                  std::max<std::size_t>(1, layout_.order.size() * relevance_.word_count() / size_with_whole_budget)),
      budget_(budget, cancellation) {
  for (std::uint16_t rating = runtime::film_format::ratings; rating > 0; --rating)
    starts_[rating - 1] = space_.add_start(runtime::film::Player(binaries_.film(), rating).viewer());
}

bool Analyst::explore(std::size_t most_steps) {
  for (std::size_t steps = space_.steps();
       steps < most_steps && !space_.is_complete() && !cancellation_.stop_requested();) {
    steps = std::min(most_steps, steps + steps_between_looks_at_cancellation);
    space_.explore(steps);
  }
  return space_.is_complete();
}

bool Analyst::explore_briefly() { return explore(most_steps_ / brief_share); }

bool Analyst::explore_fully() { return explore(most_steps_); }

std::vector<Goal> Analyst::goals() const {
  using enum Goal::Type;
  const std::vector<Record>& records = film().playlist.records;
  std::vector<RecordId> order = layout_.order;
  for (RecordId id = 1; id < records.size(); ++id) {
    if (layout_.places[id] == 0) order.push_back(id);
  }
  const std::vector<Goal> of_endings = ending_goals(endings());
  std::vector<Goal> goals;
  for (const RecordId id : order) {
    const Record& record = records[id];
    goals.push_back({reached, id});
    if (!record.is_film()) continue;
    if (relevance_.is_skippable(id)) goals.push_back({shown, id});
    if (relevance_.is_skippable(id) && (endings().is_marked[id] || endings().may_be_last[id]))
      goals.push_back({ending_skipped, id});
    if (std::ranges::binary_search(of_endings, Goal{shown_last, id})) goals.push_back({shown_last, id});
    const std::vector<runtime::film::Track>& tracks = film().aux.films[record.cd_index].tracks;
    for (std::size_t track = 0; track < tracks.size(); ++track) {
      const bool may_not_play = record.kind == Kind::loop
                                    ? track < 2 && records[record.links[track]].kind == Kind::censor
                                    : tracks.size() > 1;
      if (may_not_play && !tracks[track].empty()) goals.push_back({track_played, id, track});
    }
  }
  return goals;
}

std::optional<Playthrough> Analyst::playthrough_of(const Goal& goal) const {
  const std::optional<RouteId> route = sightings_.route_to(goal);
  if (!route) return std::nullopt;
  Playthrough playthrough = sightings_.routes().playthrough(*route);
  // Every playthrough with fewer choices than the last node's has been explored.
  playthrough.is_shortest =
      space_.is_complete() || playthrough.choices.size() <= sightings_.routes().choices(space_.nodes().back().route);
  return playthrough;
}

void Analyst::add_explored_faults(Conclusions& conclusions) {
  std::vector<ProvenFault> faults = find_traps(space_, sightings_.routes(), layout_);
  for (const RecordId id : layout_.order) {
    if (auto playthrough = playthrough_of({Goal::Type::hole, id}))
      faults.push_back({FaultType::censor_hole, {id}, std::move(playthrough)});
  }
  // The Estimator may have found the same fault, and have drawn its bounds a little differently.
  const std::size_t estimated = conclusions.faults.size();
  for (ProvenFault& fault : faults) {
    const std::span known = std::span(conclusions.faults).first(estimated);
    const auto same = std::ranges::find_if(known, [&](const ProvenFault& other) {
      return other.type == fault.type &&
             std::ranges::find_first_of(other.records, fault.records) != other.records.end();
    });
    if (same == known.end()) {
      conclusions.faults.push_back(std::move(fault));
    } else if (!same->playthrough) {
      *same = std::move(fault);
    }
  }
}

void Analyst::drop_seen(std::set<Goal>& goals) const {
  std::erase_if(goals, [this](const Goal& goal) { return sightings_.route_to(goal).has_value(); });
}

Conclusions Analyst::estimate() {
  Conclusions conclusions = estimator_.emplace(film(), layout_, relevance_, sightings_, budget_).estimate(goals());
  drop_seen(conclusions.open);
  return conclusions;
}

Conclusions Analyst::conclude() {
  Conclusions conclusions;
  if (!explore_briefly()) {
    conclusions = estimate();
    if (!conclusions.is_complete()) explore_fully();
  }
  if (cancellation_.stop_requested()) return {};
  const std::vector<Goal> all_goals = goals();
  if (space_.is_complete()) conclusions = {.impossible = {all_goals.begin(), all_goals.end()}};
  drop_seen(conclusions.impossible);
  drop_seen(conclusions.open);
  add_explored_faults(conclusions);
  std::ranges::stable_sort(conclusions.faults, {}, [](const ProvenFault& fault) { return fault.records.front(); });
  for (const Goal& goal : all_goals) {
    if (goal.type != Goal::Type::ending_skipped || !sightings_.route_to(goal)) continue;
    conclusions.skipped_endings.emplace(goal.record, *demonstrate(goal));
  }
  return conclusions;
}

std::optional<Playthrough> Analyst::demonstrate(const Goal& goal) {
  const std::optional<Playthrough> known = playthrough_of(goal);
  if (estimator_ && !space_.is_complete() && !(known && known->is_shortest)) estimator_->demonstrate(goal);
  return playthrough_of(goal);
}

}  // namespace gfc::film::story
