#include "languages/film/story/state_layout.h"

#include <algorithm>
#include <bit>
#include <map>
#include <ranges>
#include <set>

namespace gfc::film::story {
namespace {

using Records = std::vector<Record>;

/// The reverse of the order in which a depth-first search is done with them.
std::vector<RecordId> story_order(const Records& records) {
  std::vector<RecordId> order;
  std::vector<bool> is_seen(records.size());
  is_seen[runtime::film::start] = true;
  for (std::vector<std::pair<RecordId, std::size_t>> path{{runtime::film::start, 0}}; !path.empty();) {
    const auto [id, followed] = path.back();
    const std::vector<RecordId>& links = records[id].links;
    if (followed == links.size()) {
      order.push_back(id);
      path.pop_back();
      continue;
    }
    // The last link is followed first, so that the first link's records come first.
    const RecordId next = links[links.size() - ++path.back().second];
    if (!is_seen[next]) path.emplace_back(next, 0);
    is_seen[next] = true;
  }
  std::ranges::reverse(order);
  return order;
}

/// Something remembered, whose bits stay together: a count and 0, or a burn and one of its links.
using Fact = std::pair<RecordId, std::size_t>;

std::optional<Fact> fact_that_decides(const Records& records, RecordId id, std::size_t link) {
  const Record& record = records[id];
  if (record.kind == Kind::relay) return Fact{record.count, 0};
  if (record.kind == Kind::count && record.links.size() > 1) return Fact{id, 0};
  if (record.kind == Kind::burn && link < record.profiles.size()) return Fact{id, link};
  return std::nullopt;
}

/// For each record, the last fact to decide whether the story comes to it, where all its ways in agree on one.
std::vector<std::optional<Fact>> find_gates(const Records& records, const std::vector<RecordId>& order) {
  std::vector<std::optional<Fact>> gates(records.size());
  std::vector<bool> has_way_in(records.size()), is_passed(records.size());
  for (const RecordId id : order) {
    is_passed[id] = true;
    for (std::size_t link = 0; link < records[id].links.size(); ++link) {
      const RecordId to = records[id].links[link];
      if (is_passed[to]) continue;
      std::optional<Fact> gate = fact_that_decides(records, id, link);
      if (!gate) gate = gates[id];
      gates[to] = has_way_in[to] && gates[to] != gate ? std::nullopt : gate;
      has_way_in[to] = true;
    }
  }
  return gates;
}

/// Sets stay small when facts that matter together lie together. So they go in the order in which they are first read,
/// except that a fact that lets the viewer get to a count moves beside that count, like a room's door beside its key.
std::vector<Fact> sorted_facts(const Records& records, const std::vector<RecordId>& order) {
  std::vector<Fact> facts;
  std::map<Fact, std::size_t> positions;
  for (const RecordId id : order) {
    for (std::size_t link = 0; link < records[id].links.size(); ++link) {
      const auto fact = fact_that_decides(records, id, link);
      if (fact && positions.emplace(*fact, facts.size()).second) facts.push_back(*fact);
    }
  }
  const std::vector<std::optional<Fact>> gates = find_gates(records, order);
  std::set<Fact> settled;
  for (const Fact& fact : std::views::reverse(facts)) {
    settled.insert(fact);
    const std::optional<Fact>& gate = gates[fact.first];
    if (gate && settled.insert(*gate).second) positions[*gate] = positions[fact];
  }
  std::ranges::stable_sort(facts, {}, [&](const Fact& fact) { return positions.at(fact); });
  return facts;
}

}  // namespace

Layout::Layout(const runtime::film::Playlist& playlist)
    : order(story_order(playlist.records)), places(playlist.records.size()), fields(playlist.records.size()) {
  for (std::size_t place = 0; place < order.size(); ++place) places[order[place]] = place;
  for (const auto& [id, link] : sorted_facts(playlist.records, order)) {
    const Record& record = playlist.records[id];
    if (record.kind == Kind::burn) {
      fields[id].resize(record.profiles.size());
      fields[id][link] = bit_count++;
    } else {
      fields[id].resize(std::bit_width(record.links.size()));
      for (Bit& bit : std::views::reverse(fields[id])) bit = bit_count++;
    }
  }
}

}  // namespace gfc::film::story
