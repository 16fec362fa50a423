#include "languages/film/story/state_space.h"

#include <algorithm>

namespace gfc::film::story {
namespace {

constexpr std::size_t first_table_size = 256;
/// Looking a node up takes about as long as this many steps, and one more for so many words of memory.
constexpr std::size_t steps_per_lookup = 4, words_per_step = 8;
/// In a key, these share a field with the rating.
constexpr std::uint16_t skipping_flag = 0x100, faded_flag = 0x200, rating_mask = 0xFF;

}  // namespace

StateSpace::StateSpace(const runtime::film::Film& film, const Relevance& relevance, Sightings& sightings)
    : film_(film),
      relevance_(relevance),
      sightings_(sightings),
      player_(film),
      viewer_(player_.viewer()),
      fields_(film.playlist.records.size()),
      table_(first_table_size, nowhere) {
  for (const Record& record : film.playlist.records) is_node_.push_back(record.takes_choice());
  cut_cycles();
}

/// Makes a node of the target of each back edge of a depth-first search that stops at choices, so no leg is endless.
void StateSpace::cut_cycles() {
  enum class Mark : std::uint8_t { unseen, on_path, done };
  const std::vector<Record>& records = film_.playlist.records;
  std::vector<Mark> marks(records.size());
  std::vector<std::pair<RecordId, std::size_t>> path;
  const auto enter = [&](RecordId id) {
    if (marks[id] == Mark::on_path) is_node_[id] = true;
    if (marks[id] != Mark::unseen || records[id].takes_choice()) return;
    marks[id] = Mark::on_path;
    path.emplace_back(id, 0);
  };
  for (RecordId first = 0; first < records.size(); ++first) {
    for (enter(first); !path.empty();) {
      const RecordId id = path.back().first;
      if (const std::size_t link = path.back().second++; link == records[id].links.size()) {
        marks[id] = Mark::done;
        path.pop_back();
      } else if (records[id].links[link] != runtime::film::open_link) {
        enter(records[id].links[link]);
      }
    }
  }
}

const StateSpace::Fields& StateSpace::fields_at(RecordId id) {
  if (fields_[id]) return *fields_[id];
  Fields& fields = fields_[id].emplace();
  for (std::size_t score = 0; score < viewer_.profile.size(); ++score) {
    if (relevance_.needs_score(id, score)) fields.scores.push_back(static_cast<std::uint16_t>(score));
  }
  for (std::size_t word = 0; word < viewer_.memory.size(); ++word) {
    if (relevance_.needs_word(id, word)) fields.words.push_back(static_cast<std::uint16_t>(word));
  }
  return fields;
}

std::span<const std::uint16_t> StateSpace::key_of(NodeId node) const {
  const std::size_t end = node + 1 == nodes_.size() ? keys_.size() : nodes_[node + 1].key_start;
  return std::span(keys_).first(end).subspan(nodes_[node].key_start);
}

NodeId& StateSpace::slot_for(std::span<const std::uint16_t> key) {
  constexpr std::uint64_t multiplier = 0x9E3779B97F4A7C15;
  std::uint64_t hash = 0;
  for (const std::uint16_t field : key) hash = (hash ^ (hash >> 32U) ^ field) * multiplier;
  for (auto index = static_cast<std::size_t>(hash >> 32U);; ++index) {
    NodeId& slot = table_[index & (table_.size() - 1)];
    if (slot == nowhere || std::ranges::equal(key_of(slot), key)) return slot;
  }
}

NodeId StateSpace::node_for(const runtime::film::Viewer& viewer, RouteId route) {
  const RecordId at = viewer.at;
  const bool takes_choice = film_.playlist.records[at].takes_choice();
  unsigned flags = relevance_.needs_rating(at) ? viewer.rating : runtime::film_format::ratings;
  // A loop or a hyper is shown in any case, and ends the skipping.
  if (!takes_choice) flags |= (viewer.is_skipping ? skipping_flag : 0U) | (viewer.is_faded_out ? faded_flag : 0U);
  key_ = {static_cast<std::uint16_t>(at), static_cast<std::uint16_t>(relevance_.needs_way_in(at) ? viewer.from : 0),
          static_cast<std::uint16_t>(flags)};
  const Fields& fields = fields_at(at);
  for (const std::uint16_t score : fields.scores) key_.push_back(static_cast<std::uint16_t>(viewer.profile[score]));
  for (const std::uint16_t word : fields.words) key_.push_back(viewer.memory[word]);
  steps_ += steps_per_lookup + viewer.memory.size() / words_per_step;

  NodeId& slot = slot_for(key_);
  if (slot != nowhere) return slot;
  const NodeId node = slot = static_cast<NodeId>(nodes_.size());
  nodes_.push_back({.route = route, .key_start = static_cast<std::uint32_t>(keys_.size())});
  keys_.insert(keys_.end(), key_.begin(), key_.end());
  // What follows without a choice is as near to the start as this is.
  takes_choice ? unexplored_.push_back(node) : unexplored_.push_front(node);
  if (2 * nodes_.size() > table_.size()) {
    table_.assign(4 * table_.size(), nowhere);
    for (NodeId each = 0; each < nodes_.size(); ++each) slot_for(key_of(each)) = each;
  }
  return node;
}

void StateSpace::resume_at(NodeId node, std::int16_t points) {
  const std::span<const std::uint16_t> key = key_of(node);
  viewer_.at = key[0];
  viewer_.from = key[1];
  viewer_.rating = key[2] & rating_mask;
  viewer_.is_skipping = (key[2] & skipping_flag) != 0;
  viewer_.is_faded_out = (key[2] & faded_flag) != 0;
  viewer_.points = points;
  viewer_.profile = {};
  std::ranges::fill(viewer_.memory, 0);
  const Fields& fields = fields_at(viewer_.at);
  std::size_t next = fixed_fields;
  for (const std::uint16_t score : fields.scores) viewer_.profile[score] = static_cast<std::int16_t>(key[next++]);
  for (const std::uint16_t word : fields.words) viewer_.memory[word] = key[next++];
  player_.resume_unchecked(viewer_);
}

NodeId StateSpace::add_start(const runtime::film::Viewer& viewer) {
  const std::size_t known = nodes_.size();
  const NodeId node = node_for(viewer, sightings_.routes().begin(viewer.rating));
  // The earlier start wins a tie between playthroughs.
  if (node == known && unexplored_.front() == node) std::ranges::rotate(unexplored_, unexplored_.begin() + 1);
  return node;
}

void StateSpace::expand(NodeId node) {
  const RecordId at = key_of(node)[0];
  const std::span<const Choice> choices = choices_at(film_.playlist.records[at]);
  nodes_[node].is_explored = true;
  for (std::size_t leg = 0; leg < std::max<std::size_t>(choices.size(), 1); ++leg) {
    const RouteId route =
        choices.empty() ? nodes_[node].route : sightings_.routes().extend(nodes_[node].route, at, choices[leg]);
    const auto note = [&](const runtime::film::Step& step, const runtime::film::Player& player) {
      sightings_.note(step, player, route);
      ++steps_;
    };
    if (!play_leg(node, leg, 0, note)) continue;
    const runtime::film::Status status = player_.status();
    const NodeId next = status == runtime::film::Status::ended         ? an_end
                        : status == runtime::film::Status::censor_hole ? a_hole
                                                                       : node_for(player_.viewer(), route);
    nodes_[node].legs[leg] = next;
    has_found_an_end_ = has_found_an_end_ || next == an_end;
  }
}

void StateSpace::explore(std::size_t most_steps) {
  // Beyond these, the numbers of keys and routes would not fit.
  constexpr std::size_t most_keys = UINT32_MAX / 4;
  while (!unexplored_.empty() && steps_ < most_steps && keys_.size() < most_keys) {
    const NodeId node = unexplored_.front();
    unexplored_.pop_front();
    expand(node);
  }
}

}  // namespace gfc::film::story
