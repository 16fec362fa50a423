#pragma once

#include <gfc/detail/values.h>

namespace gfc::runtime::sbl {

/// A state's body that is under way, or that an interrupt has paused.
struct Activity {
  std::uint32_t state = 0;
  std::int32_t sleep = 0;
  std::uint32_t frame = 0;
};

struct Activities {
  Activity main;
  std::optional<Activity> interrupting;
};

/// Absent if the monster names a state that it cannot be in.
std::optional<Activities> activities_of(const Schema& schema, const std::byte* monster);

/// Where an activity waits: the routines that it is inside, and how far each of their strands has got.
class Position {
 public:
  /// Release 0.1.0 gave no number to a wait that takes no time.
  enum class Numbering { current, first_release };

  struct Wait {
    std::uint32_t strand;
    /// Absent for a branch that has finished or has not begun.
    std::uint32_t point;
    /// How many ticks pass before it next runs, or Strand::finished.
    std::int32_t sleep;
    /// For a call, an index into `calls`.
    std::uint32_t callee = absent;
  };

  struct Call {
    std::uint32_t routine;
    /// From the start of the monster.
    std::uint32_t frame;
    std::int32_t sleep;
    std::uint32_t first_wait = 0, end_wait = 0;
  };

  /// False if no monster can be as these bytes say. They may be any bytes at all.
  bool read(const Schema& schema, const std::byte* monster, const Activity& activity,
            Numbering numbering = Numbering::current);

  /// Each comes after its caller. There is none if the body has not begun.
  const std::vector<Call>& calls() const { return calls_; }
  std::span<const Wait> waits_in(const Call& call) const {
    return std::span(waits_).subspan(call.first_wait, call.end_wait - call.first_wait);
  }
  bool holds(const Call& call, const Slot& slot) const;

 private:
  bool read_call(const Schema& schema, const std::byte* monster, std::uint32_t index, Numbering numbering);

  std::vector<Call> calls_;
  std::vector<Wait> waits_;
};

/// Reads the monsters of one build, which must outlive it.
class Inspector {
 public:
  Inspector(const Schema& schema, std::size_t text_count) : schema_(schema), text_count_(text_count) {}

  /// Empty if the build's code can safely run the monster. Otherwise it names the part that is damaged.
  std::string damage_in(const std::byte* monster);
  /// Gives a monster of release 0.1.0 today's numbers for its waits. False if it is damaged.
  bool renumber(std::byte* monster);
  /// A save is little-endian. These convert a monster in place, and do nothing on a little-endian processor.
  void to_saved_order(std::byte* monster);
  void from_saved_order(std::byte* monster);

 private:
  /// Calls `visit` on each call of a running monster. False if that fails, or if the monster is damaged.
  bool for_each_call(const std::byte* monster, Position::Numbering numbering, const auto& visit);
  std::vector<bool> words_with_bools(const std::byte* monster);

  const Schema& schema_;
  std::size_t text_count_;
  Position position_;
};

/// The same conversion, in either direction, for an event's arguments.
void swap_saved_order(const Record& record, std::byte* bytes);

}  // namespace gfc::runtime::sbl
