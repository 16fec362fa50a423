#include "languages/film/story/relevance.h"

#include <algorithm>

namespace gfc::film::story {

Relevance::Relevance(const runtime::film::Film& film) : film_(film) {
  const std::vector<Record>& records = film.playlist.records;
  std::vector<RecordId> censors;
  std::array<std::vector<RecordId>, runtime::film_format::scores_per_profile> score_readers;
  std::vector<std::vector<RecordId>> word_readers(film.playlist.word_count);
  for (RecordId id = 0; id < records.size(); ++id) {
    const Record& record = records[id];
    if (record.kind == Kind::censor) censors.push_back(id);
    if (record.kind == Kind::relay) word_readers[*records[record.count].word].push_back(id);
    if (record.word && (record.kind != Kind::count || record.links.size() > 1))
      word_readers[*record.word].push_back(id);
    // A score on which all the profiles agree adds the same to each distance.
    for (std::size_t score = 0; score < score_readers.size(); ++score) {
      const auto differs = [&](const auto& profile) { return profile[score] != record.profiles.front()[score]; };
      if (std::ranges::any_of(record.profiles, differs)) score_readers[score].push_back(id);
    }
  }
  rating_ = leading_to(std::move(censors));
  for (std::size_t score = 0; score < scores_.size(); ++score) scores_[score] = leading_to(score_readers[score]);
  for (std::vector<RecordId>& readers : word_readers) words_.push_back(leading_to(std::move(readers)));
  find_skippable();
}

Relevance::Marks Relevance::leading_to(std::vector<RecordId> pending) const {
  Marks marks(film_.playlist.records.size());
  for (const RecordId id : pending) marks[id] = true;
  while (!pending.empty()) {
    const RecordId id = pending.back();
    pending.pop_back();
    for (const RecordId source : film_.playlist.records[id].entry_points) {
      if (!marks[source]) pending.push_back(source);
      marks[source] = true;
    }
  }
  return marks;
}

void Relevance::find_skippable() {
  const std::vector<Record>& records = film_.playlist.records;
  std::vector<RecordId> pending;
  for (RecordId id = 0; id < records.size(); ++id) {
    // Only a lead-in that can be entered again starts any skipping.
    const Record& record = records[id];
    if (record.kind == Kind::skip_lead_in && needs_word(record.links.front(), *record.word)) pending.push_back(id);
  }
  skippable_.resize(records.size());
  for (Marks is_seen(records.size()); !pending.empty();) {
    const RecordId id = pending.back();
    pending.pop_back();
    for (const RecordId next : records[id].links) {
      if (next == runtime::film::open_link || is_seen[next]) continue;
      is_seen[next] = true;
      skippable_[next] = records[next].kind == Kind::shot;
      if (records[next].kind != Kind::lead_out && !records[next].takes_choice()) pending.push_back(next);
    }
  }
}

bool Relevance::needs_way_in(RecordId id) const {
  const Record& record = film_.playlist.records[id];
  if (record.kind == Kind::skip_lead_in) return true;
  return record.is_film() && record.kind != Kind::loop && film_.aux.films[record.cd_index].tracks.size() > 1;
}

std::size_t Relevance::word_count() const {
  return std::ranges::count_if(words_, [](const Marks& marks) { return marks[runtime::film::start]; });
}

}  // namespace gfc::film::story
