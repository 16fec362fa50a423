#include <algorithm>
#include <bit>

#include <gfc/film_history.h>

namespace gfc::runtime::film {

History::History(const Playlist& playlist) : playlist_(&playlist), visits_(playlist.records.size()) {
  std::size_t most_writes = 0;
  for (const Record& record : playlist.records) {
    if (record.word)
      most_writes += record.kind == Kind::skip_lead_in ? record.entry_points.size() : record.links.size();
  }
  writes_.resize(most_writes);
}

void History::note_write(RecordId record, std::uint16_t word_before, std::uint16_t word_after) {
  if (playlist_ == nullptr) return;
  if (playlist_->records[record].kind == Kind::count) {
    for (std::size_t visit = word_before; visit < word_after; ++visit) writes_[write_count_++] = {record, visit};
    return;
  }
  for (unsigned added = word_before ^ word_after; added != 0; added &= added - 1)
    writes_[write_count_++] = {record, static_cast<std::size_t>(std::countr_zero(added))};
}

void History::note_choice(const Viewer& viewer) {
  if (playlist_ == nullptr) return;
  visits_[viewer.at] = {
      {{viewer.rating, viewer.at, viewer.from, viewer.profile, viewer.points, viewer.is_skipping, viewer.is_faded_out},
       write_count_},
      ++clock_};
}

std::vector<History::Checkpoint> History::checkpoints() const {
  std::vector<const Visit*> made;
  for (const Visit& visit : visits_) {
    if (visit.time != 0) made.push_back(&visit);
  }
  std::ranges::sort(made, {}, &Visit::time);
  std::vector<Checkpoint> checkpoints;
  checkpoints.reserve(made.size());
  for (const Visit* visit : made) checkpoints.push_back(visit->checkpoint);
  return checkpoints;
}

}  // namespace gfc::runtime::film
