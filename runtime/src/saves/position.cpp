#include <algorithm>
#include <bit>

#include <gfc/detail/position.h>

namespace gfc::runtime::sbl {
namespace {

constexpr bool is_in_saved_order = std::endian::native == std::endian::little;
constexpr std::size_t word_size = sizeof(std::uint32_t);

std::uint32_t point_numbered(const Routine& routine, const Strand& strand, std::uint32_t number,
                             Position::Numbering numbering) {
  if (numbering == Position::Numbering::current)
    return number - 1 < strand.points.size() ? strand.points[number - 1] : absent;
  const auto found = std::ranges::find_if(
      strand.points, [&](std::uint32_t point) { return routine.points[point].ticks != 0 && --number == 0; });
  return found == strand.points.end() ? absent : *found;
}

void mark_bools(std::vector<bool>& words, const Record& record, const ValueType& type, std::size_t offset) {
  for_each_bool(record, type, offset, [&](std::size_t place) { words[place / word_size] = true; });
}

bool has_valid_bools(const Record& record, const Variable& variable, const std::byte* monster) {
  bool is_valid = true;
  for_each_bool(record, variable.type, variable.offset,
                [&](std::size_t place) { is_valid = is_valid && monster[place] <= std::byte{1}; });
  return is_valid;
}

std::vector<bool> variables_with_bools(const Record& record) {
  std::vector<bool> words(record.size / word_size);
  for (const Variable& variable : record.variables) mark_bools(words, record, variable.type, variable.offset);
  return words;
}

void reverse_words(std::byte* bytes, const std::vector<bool>& is_wanted) {
  for (std::size_t i = 0; i < is_wanted.size(); ++i, bytes += word_size) {
    if (is_wanted[i]) std::reverse(bytes, bytes + word_size);
  }
}

void reverse_other_words(std::byte* bytes, std::vector<bool> is_spared) {
  is_spared.flip();
  reverse_words(bytes, is_spared);
}

}  // namespace

std::optional<Activities> activities_of(const Schema& schema, const std::byte* monster) {
  const auto header = peek<Header>(monster);
  const auto state = static_cast<std::uint32_t>(header.base.state);
  if (state >= schema.states.size()) return std::nullopt;
  const auto paused =
      schema.can_be_interrupted() ? peek<Schema::Paused>(monster + schema.interruption) : Schema::Paused();
  if (paused.state_plus_one == 0) return Activities{{state, header.sleep, schema.frame}};
  if (paused.state_plus_one > schema.states.size() || !schema.states[state].can_interrupt) return std::nullopt;
  return Activities{{paused.state_plus_one - 1, paused.sleep, schema.frame},
                    Activity{state, header.sleep, schema.interrupting_frame()}};
}

bool Position::read(const Schema& schema, const std::byte* monster, const Activity& activity, Numbering numbering) {
  calls_.clear();
  waits_.clear();
  const std::uint32_t routine = schema.states[activity.state].routine;
  if (routine == absent || peek(monster + activity.frame) == 0) return activity.sleep == 0;
  calls_.push_back({routine, activity.frame, activity.sleep});
  for (std::uint32_t i = 0; i < calls_.size(); ++i) {
    if (!read_call(schema, monster, i, numbering)) return false;
  }
  return activity.sleep >= 0;
}

bool Position::read_call(const Schema& schema, const std::byte* monster, std::uint32_t index, Numbering numbering) {
  const Call call = calls_[index];
  const Routine& routine = schema.routines[call.routine];
  const std::byte* frame = monster + call.frame;
  calls_[index].first_wait = static_cast<std::uint32_t>(waits_.size());
  waits_.push_back({0, absent, call.sleep});
  for (std::size_t i = calls_[index].first_wait; i < waits_.size(); ++i) {
    // Each strand has a word of its own, so a schema that makes them overlap cannot make this long.
    if (waits_.size() > schema.size / word_size) return false;
    const std::int32_t sleep = waits_[i].sleep;
    const Strand& strand = routine.strands[waits_[i].strand];
    const std::uint32_t number = peek(frame + strand.offset);
    if (strand.fork != absent && (sleep == Strand::finished || number == 0)) continue;
    waits_[i].point = point_numbered(routine, strand, number, numbering);
    if (waits_[i].point == absent) return false;
    const Point& point = routine.points[waits_[i].point];
    if (point.kind == Point::Kind::call) {
      waits_[i].callee = static_cast<std::uint32_t>(calls_.size());
      calls_.push_back({point.callee, call.frame + point.offset, sleep});
    }
    for (const std::uint32_t branch : point.branches) {
      const auto timer = peek<std::int32_t>(frame + routine.strands[branch].offset + Strand::timer_offset);
      const bool has_finished = timer == Strand::finished && point.kind == Point::Kind::together;
      if (!has_finished && (timer < 0 || std::int64_t{sleep} + timer >= INT32_MAX)) return false;
      waits_.push_back({branch, absent, has_finished ? Strand::finished : sleep + timer});
    }
  }
  calls_[index].end_wait = static_cast<std::uint32_t>(waits_.size());
  return true;
}

bool Position::holds(const Call& call, const Slot& slot) const {
  return std::ranges::any_of(waits_in(call), [&](const Wait& wait) { return slot.is_live_at(wait.point); });
}

bool Inspector::for_each_call(const std::byte* monster, Position::Numbering numbering, const auto& visit) {
  if (peek<sbl_monster>(monster).status != SBL_RUNNING) return true;
  const auto walk = [&](const Activity& activity) {
    return position_.read(schema_, monster, activity, numbering) && std::ranges::all_of(position_.calls(), visit);
  };
  const std::optional<Activities> activities = activities_of(schema_, monster);
  return activities && walk(activities->main) && (!activities->interrupting || walk(*activities->interrupting));
}

std::string Inspector::damage_in(const std::byte* monster) {
  // A cancel function may have left a charge, which SBL_CHARGE keeps below this.
  constexpr std::uint32_t most_owed = 2 * SBL_WORK_LIMIT + 1;
  const auto header = peek<Header>(monster);
  const sbl_monster& base = header.base;
  if (base.status != SBL_RUNNING && base.status != SBL_STOPPED && base.status != SBL_TRAPPED) return "its status";
  if (base.status == SBL_RUNNING && static_cast<std::uint32_t>(base.trap) > most_owed) return "the work that it owes";
  if (!activities_of(schema_, monster)) return "its state";
  for (const Variable& variable : schema_.variables) {
    // The game may write any number to these, and the monster checks it when it reads them.
    const bool is_the_games = variable.origin == Variable::Origin::extern_var;
    // One that it was given out of range has made it trap.
    if (variable.origin == Variable::Origin::parameter && base.status == SBL_TRAPPED) continue;
    if (is_the_games ? !has_valid_bools(schema_, variable, monster)
                     : !is_valid(schema_, text_count_, variable.type, monster + variable.offset))
      return "the variable `" + variable.name.current + '`';
  }
  const auto holds_valid_values = [&](const Position::Call& call) {
    return std::ranges::all_of(schema_.routines[call.routine].slots, [&](const Slot& slot) {
      return !position_.holds(call, slot) ||
             is_valid(schema_, text_count_, slot.type, monster + call.frame + slot.offset);
    });
  };
  return for_each_call(monster, Position::Numbering::current, holds_valid_values) ? "" : "the place where it waits";
}

bool Inspector::renumber(std::byte* monster) {
  return for_each_call(monster, Position::Numbering::first_release, [&](const Position::Call& call) {
    const Routine& routine = schema_.routines[call.routine];
    for (const Position::Wait& wait : position_.waits_in(call)) {
      if (wait.point != absent)
        poke(monster + call.frame + routine.strands[wait.strand].offset, routine.points[wait.point].number);
    }
    return true;
  });
}

std::vector<bool> Inspector::words_with_bools(const std::byte* monster) {
  std::vector<bool> words = variables_with_bools(schema_);
  for_each_call(monster, Position::Numbering::current, [&](const Position::Call& call) {
    for (const Slot& slot : schema_.routines[call.routine].slots) {
      if (position_.holds(call, slot)) mark_bools(words, schema_, slot.type, call.frame + slot.offset);
    }
    return true;
  });
  return words;
}

void Inspector::to_saved_order(std::byte* monster) {
  if (!is_in_saved_order) reverse_other_words(monster, words_with_bools(monster));
}

void Inspector::from_saved_order(std::byte* monster) {
  if (is_in_saved_order) return;
  // Where the bools are depends on the resume words, which can be read only once they have been reversed.
  reverse_words(monster, std::vector<bool>(schema_.size / word_size, true));
  reverse_words(monster, words_with_bools(monster));
}

void swap_saved_order(const Record& record, std::byte* bytes) {
  if (!is_in_saved_order) reverse_other_words(bytes, variables_with_bools(record));
}

}  // namespace gfc::runtime::sbl
