#pragma once

#include <gfc/sbl.h>

#include "debugger/breakpoints.h"
#include "debugger/view.h"

namespace gfc::debugger {

/// A copy of the world at the position where the debugger has stopped. Compiled code cannot be suspended, so the
/// session itself has gone on to the end of that tick.
class Moment final : public View {
 public:
  struct Monster {
    Subject subject;
    sbl_entity entity = 0;
    std::string name;
    /// Where it has trapped, if it has.
    Span trap;
    /// Only in the arena.
    sbl_vec position{};
    /// What `subject` points into.
    std::vector<std::uint32_t> words;
  };

  struct Player {
    sbl_entity entity = 0;
    sbl_vec position{};
    std::int32_t health = 0;
  };

  /// `concerned` is the monster of the event that has just happened, and may have no data.
  Moment(const engine::Session& session, const CodeMap& code, CallTracker calls, Subject concerned);
  Moment(const Moment&) = delete;
  Moment& operator=(const Moment&) = delete;

  const CodeMap& code() const override { return code_; }
  const CallTracker& calls() const override { return calls_; }
  std::optional<Subject> find(sbl_entity entity) const override;
  std::string name_of(const Subject& monster) const override { return thread(monster.data->id).name; }
  bool is_in_arena() const override { return arena_.has_value(); }
  sbl_entity player() const override { return arena_ ? arena_->entity : 0; }

  /// In id order, but with a test first.
  const std::vector<Monster>& monsters() const { return monsters_; }
  /// Throws Refusal if there is none.
  const Monster& thread(ThreadId id) const;
  /// Absent outside the arena.
  const std::optional<Player>& arena() const { return arena_; }

 private:
  void add(const engine::Session& session, Subject subject, sbl_entity entity);

  const CodeMap& code_;
  CallTracker calls_;
  std::vector<Monster> monsters_;
  std::unordered_map<sbl_entity, std::size_t> by_entity_;
  std::unordered_map<ThreadId, std::size_t> by_id_;
  std::optional<Player> arena_;
};

}  // namespace gfc::debugger
