// A monster's group is looked up in a table, by a few bits from each of the words that say where it will resume. Some
// of those words hold other things in other states, but the table knows which to heed.

#include <algorithm>
#include <bit>
#include <deque>

#include "ir/builder.h"
#include "ir/lower/frames.h"
#include "ir/optimise/crowd.h"

namespace gfc::ir {
namespace {

constexpr std::uint32_t most_bits = 9;

/// Either the low bits of one of the monster's words, or whether it is zero.
struct Clue {
  std::uint32_t offset;
  bool is_zero_test;
  std::uint32_t bits;
};

/// The choices that lead to where a tick will go on.
using Route = std::vector<std::uint32_t>;

class GroupWriter {
 public:
  GroupWriter(Module& flat, const Monster& monster) : flat_(flat), monster_(monster) {}

  std::optional<Function> write(std::uint32_t& group_count) {
    if (!choose_clues()) return std::nullopt;
    std::vector<std::optional<Route>> routes;
    std::map<Route, std::uint32_t> groups;
    for (key_ = 0; key_ < 1U << bits_; ++key_) {
      if (const std::optional<Route>& route = routes.emplace_back(find_route())) groups.try_emplace(*route);
    }
    if (groups.size() < 2) return std::nullopt;
    // Where there are too many, neighbours share.
    group_count = std::min(static_cast<std::uint32_t>(groups.size()), CrowdPlan::most_groups);
    for (std::size_t i = 0; auto& [route, group] : groups)
      group = static_cast<std::uint32_t>(i++ * group_count / groups.size());
    std::vector<Operand> table;
    table.reserve(routes.size());
    for (const std::optional<Route>& route : routes) table.push_back(Operand::integer(route ? groups[*route] : 0));
    return write_lookup(std::move(table));
  }

 private:
  std::uint32_t offset_of(FieldId field) const { return flat_.fields[field].offset; }
  const ResumeMap& map_of(FunctionId id) const { return flat_.functions[id].resume_map; }
  static std::uint32_t timer_of(const ResumeMap& branch, std::uint32_t frame) {
    return frame + branch.offset - Frame::resume_offset + Frame::timer_offset;
  }
  static std::uint32_t bits_for(std::size_t choices) {
    return choices == 0 ? 0 : static_cast<std::uint32_t>(std::bit_width(choices - 1));
  }

  bool add(Clue wanted) {
    const auto known = std::ranges::find_if(clues_, [&](const Clue& clue) {
      return clue.offset == wanted.offset && clue.is_zero_test == wanted.is_zero_test;
    });
    const std::uint32_t more = wanted.bits - std::min(wanted.bits, known != clues_.end() ? known->bits : 0);
    if (bits_ + more > most_bits) return false;
    bits_ += more;
    if (known != clues_.end()) known->bits += more;
    if (known == clues_.end() && more != 0) clues_.push_back(wanted);
    return true;
  }

  /// The outermost first, while there is room.
  bool choose_clues() {
    if (monster_.can_sleep) add({offset_of(builtin::sleep), true, 1});
    if (!add({offset_of(builtin::state), false, bits_for(monster_.states.size())})) return false;
    std::deque<std::pair<const ResumeMap*, std::uint32_t>> open;
    for (const State& state : monster_.states) {
      if (!state.interrupts) open.emplace_back(&map_of(state.body), monster_.frame_offset);
    }
    for (std::size_t left = 1U << most_bits; !open.empty() && left > 0; open.pop_front(), --left) {
      const auto [map, frame] = open.front();
      if (!add({frame + map->offset, false, bits_for(map->points.size())})) continue;
      for (const ResumeMap::Point& point : map->points) {
        if (point.callee) open.emplace_back(&map_of(*point.callee), frame + point.callee_frame);
        for (const ResumeMap& branch : point.branches) {
          if (add({timer_of(branch, frame), true, 1})) open.emplace_back(&branch, frame);
        }
      }
    }
    return true;
  }

  /// From the key in hand, if it has that many bits of the word.
  std::optional<std::uint32_t> read(Clue wanted) const {
    std::uint32_t shift = bits_;
    for (const Clue& clue : clues_) {
      shift -= clue.bits;
      if (clue.offset == wanted.offset && clue.is_zero_test == wanted.is_zero_test && clue.bits >= wanted.bits)
        return (key_ >> shift) % (1U << wanted.bits);
    }
    return wanted.bits == 0 ? std::optional(0U) : std::nullopt;
  }

  /// Nothing for a key that no monster has, or only on its first tick.
  std::optional<Route> find_route() const {
    const std::uint32_t index = *read({offset_of(builtin::state), false, bits_for(monster_.states.size())});
    if (index >= monster_.states.size()) return std::nullopt;
    const State& state = monster_.states[index];
    const ResumeMap& map = map_of(state.body);
    if (read({offset_of(builtin::sleep), true, 1}) == 0U)
      return map.points.empty() ? std::nullopt : std::optional(Route{0, state.guards.empty() ? 0 : index + 1});
    Route route{1, index};
    return state.interrupts || follow(map, monster_.frame_offset, route) ? std::optional(route) : std::nullopt;
  }

  bool follow(const ResumeMap& map, std::uint32_t frame, Route& route) const {
    constexpr std::size_t longest_route = 32;
    const std::uint32_t bits = bits_for(map.points.size());
    const std::optional<std::uint32_t> word = read({frame + map.offset, false, bits});
    if (!word || map.points.empty() || route.size() > longest_route) return true;
    const std::uint32_t index = route.emplace_back((*word - 1) % (1U << bits));
    if (index >= map.points.size()) return false;
    const ResumeMap::Point& point = map.points[index];
    if (point.callee) return follow(map_of(*point.callee), frame + point.callee_frame, route);
    bool can_go_on = point.branches.empty();
    for (const ResumeMap& branch : point.branches) {
      const bool is_due = route.emplace_back(read({timer_of(branch, frame), true, 1}).value_or(1)) != 0;
      if (is_due && !follow(branch, frame, route)) return false;
      can_go_on |= is_due;
    }
    return can_go_on;
  }

  Function write_lookup(std::vector<Operand> table) {
    Builder out(flat_, monster_.name + ".group", monster_.span, Type::integer);
    const Operand zero = Operand::integer(0), one = Operand::integer(1);
    Operand key = zero;
    for (const Clue& clue : clues_) {
      const Operand word = out.local({Type::integer, "clue", Local::Storage::monster, clue.offset});
      const Operand part = clue.is_zero_test
                               ? out.compute(Op::select, {out.compute(Op::equal, {word, zero}), one, zero})
                               : out.compute(Op::bit_and, {word, Operand::integer((1U << clue.bits) - 1)});
      key = out.compute(Op::add, {out.compute(Op::shift_left, {key, Operand::integer(clue.bits)}), part});
    }
    const Type type = flat_.types.array_of(Type::integer, 1U << bits_);
    out.emit({Op::return_, {}, {out.load({out.aggregate(type, std::move(table)), {key}})}});
    return out.finish();
  }

  Module& flat_;
  const Monster& monster_;
  /// The first has the key's highest bits.
  std::vector<Clue> clues_;
  std::uint32_t bits_ = 0;
  std::uint32_t key_ = 0;
};

}  // namespace

std::optional<Function> write_group(Module& optimised, const Monster& monster, std::uint32_t& group_count) {
  return GroupWriter(optimised, monster).write(group_count);
}

}  // namespace gfc::ir
