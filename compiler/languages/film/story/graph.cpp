#include "languages/film/story/graph.h"

#include <algorithm>
#include <bit>

namespace gfc::film::story {
namespace {

using runtime::film::open_link;

void store(Bits& bits, const Field& field, std::size_t value) {
  for (std::size_t power = 0; power < field.size(); ++power) bits[field[power]] = (value >> power & 1U) != 0;
}

}  // namespace

Graph::Graph(const runtime::film::Film& film, const Layout& layout, Budget& budget)
    : playlist_(film.playlist),
      budget_(budget),
      sets_(budget),
      layout_(layout),
      possible_(find_possible_links(film, layout)),
      moves_(size()) {
  for (const RecordId id : order()) moves_[id] = moves_of(id);
  for (RecordId id = 0; id < size(); ++id) {
    if (!layout_.fields[id].empty()) keepers_.push_back(id);
  }
}

/// The values that `holds` is true of, for a field of a few bits that descend.
Set Graph::where(std::span<const Bit> field, const auto& holds, std::size_t prefix) {
  if (field.empty()) return holds(prefix) ? everything : nothing;
  const std::span<const Bit> rest = field.first(field.size() - 1);
  const Set if_clear = where(rest, holds, 2 * prefix);
  return sets_.branch(field.back(), if_clear, where(rest, holds, 2 * prefix + 1));
}

std::vector<Move> Graph::moves_of(RecordId id) {
  const Record& from = record(id);
  if (from.kind == Kind::burn) return burn_moves(id);
  if (from.kind == Kind::count && !layout_.fields[id].empty()) return count_moves(id);
  std::vector<Move> moves;
  for (std::size_t link = 0; link < from.links.size(); ++link) {
    if (from.links[link] == open_link || !possible_[id][link]) continue;
    Move& move = moves.emplace_back(Move{link});
    const Record& to = record(from.links[link]);
    if (from.kind == Kind::censor) {
      move.guard = where(layout_.rating, [&](std::size_t rating) { return rating == link; });
    } else if (from.kind == Kind::relay) {
      const std::size_t full = record(from.count).links.size();
      move.guard =
          where(layout_.fields[from.count], [&](std::size_t visits) { return (visits >= full) == (link == 1); });
    } else if (from.kind == Kind::loop && link + 1 != from.links.size() && to.kind == Kind::censor) {
      move.guard = where(layout_.rating, [&](std::size_t rating) { return to.links[rating] != open_link; });
    }
  }
  return moves;
}

std::vector<Move> Graph::count_moves(RecordId id) {
  const Field& field = layout_.fields[id];
  const std::size_t links = record(id).links.size();
  std::vector<Move> moves;
  for (std::size_t link = 0; link < links; ++link) {
    Move& move = moves.emplace_back(Move{link, where(field, [&](std::size_t visits) { return visits == link; })});
    // Adding one clears the lowest run of ones, and sets the bit above it.
    const std::size_t ones = std::countr_one(link);
    for (std::size_t power = 0; power <= ones; ++power) move.writes.emplace_back(field[power], power == ones);
  }
  moves.push_back({links - 1, where(field, [&](std::size_t visits) { return visits >= links; })});
  return moves;
}

std::vector<Move> Graph::burn_moves(RecordId id) {
  const Field& field = layout_.fields[id];
  const std::size_t links = record(id).links.size();
  const bool has_default = field.size() < links;
  Field descending = field;
  std::ranges::sort(descending, std::greater());
  std::vector<Move> moves;
  for (std::size_t link = 0; link < links; ++link) {
    Set is_last = everything, can_burn = has_default ? everything : nothing;
    // For the bits so far, once it is known that another link is left.
    Set is_unburnt = everything;
    for (const Bit bit : descending) {
      const bool is_own = link < field.size() && bit == field[link];
      can_burn = is_own ? sets_.branch(bit, can_burn, nothing) : sets_.branch(bit, is_unburnt, can_burn);
      if (is_own) is_unburnt = sets_.branch(bit, everything, nothing);
      if (!is_own) is_last = sets_.branch(bit, nothing, is_last);
    }
    if (link < field.size()) moves.push_back({link, can_burn, {{field[link], true}}});
    if (!has_default || link == field.size()) moves.push_back({link, is_last});
  }
  return moves;
}

bool Graph::is_free(RecordId id) const {
  return std::ranges::all_of(moves_[id], [](const Move& move) { return move.guard == everything; });
}

bool Graph::is_decider(RecordId id) const { return record(id).profiles.size() > 1 && moves_[id].size() > 1; }

bool Graph::has_deciders() const {
  return std::ranges::any_of(order(), [this](RecordId id) { return is_decider(id); });
}

Set Graph::censored(RecordId id) {
  if (record(id).kind != Kind::censor) return nothing;
  return where(layout_.rating, [&](std::size_t rating) { return record(id).links[rating] == open_link; });
}

Set Graph::before(const Move& move, Set after) {
  for (const auto& [bit, value] : move.writes) after = sets_.given(after, bit, value);
  return sets_.both(move.guard, after);
}

State Graph::after(const Move& move, State state) const {
  for (const auto& [bit, value] : move.writes) state.bits[bit] = value;
  state.at = record(state.at).links[move.link];
  return state;
}

State Graph::start(std::uint16_t rating) const {
  State state{runtime::film::start, Bits(layout_.bit_count)};
  store(state.bits, layout_.rating, rating - 1U);
  return state;
}

std::uint16_t Graph::rating_of(const State& state) const {
  int rating = 1;
  for (std::size_t power = 0; power < layout_.rating.size(); ++power)
    rating += state.bits[layout_.rating[power]] ? 1 << power : 0;
  return static_cast<std::uint16_t>(rating);
}

State Graph::state_of(const runtime::film::Viewer& viewer) const {
  State state = start(viewer.rating);
  state.at = viewer.at;
  for (const RecordId id : keepers_) store(state.bits, layout_.fields[id], viewer.memory[*record(id).word]);
  return state;
}

}  // namespace gfc::film::story
