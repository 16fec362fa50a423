#pragma once

#include <set>

#include "debugger/checkpoints.h"
#include "debugger/events.h"
#include "debugger/moment.h"
#include "engine/scenario.h"

namespace gfc::debugger {

/// A change that the user has made to a variable. It is made again whenever the run passes its position.
struct Alteration {
  sbl_entity monster = 0;
  /// For a local: its call, and its index among that routine's named locals.
  std::optional<std::pair<Activation, std::uint32_t>> local;
  /// In the local, or else in the monster.
  std::uint32_t offset = 0;
  std::vector<std::byte> bytes;
};

/// A run that can be played from any position to any other, by restoring a snapshot and running again. It rests at one
/// position, and has a copy of the world there.
class Timeline final : private View {
 public:
  /// It is asked between ticks, and may be empty.
  using Pause = std::function<bool()>;
  enum class Outcome { arrived, paused, ended };

  /// What has gone wrong in a run.
  struct Ending {
    std::vector<Diagnostic> failures;
    std::optional<engine::Session::Divergence> divergence;
  };

  explicit Timeline(const engine::Scenario& scenario);
  Timeline(const Timeline&) = delete;
  Timeline& operator=(const Timeline&) = delete;

  Position start() const { return {scenario_.first_tick, 0}; }
  Position here() const { return here_; }
  bool has_ended() const { return here_.ordinal == Position::after_all; }
  std::optional<std::uint32_t> last_tick() const { return scenario_.end_tick ? scenario_.end_tick : last_tick_; }
  const Moment& moment() const { return *moment_; }
  /// It is empty but at the end.
  const Ending& ending() const { return ending_; }

  /// Goes on until the observer stops it.
  Outcome advance(Observer& observer, const Pause& pause);
  Outcome go_to(Position position, const Pause& pause = {});
  /// Shows the observer the events after `from`, up to and including `to`, and rests where it did. Gives the
  /// position at which the run has ended, if it has.
  std::optional<Position> review(Position from, Position to, Observer& observer);
  /// The latest position, up to this one, from which the run can be played at once.
  Position checkpoint_by(Position position) const;
  /// It forgets the changes that lay in the future, since that is no longer the same.
  void alter(Alteration alteration);

 private:
  struct Pass {
    Position from, to;
    Observer* observer = nullptr;
    /// The timeline comes to rest where the pass ends.
    bool moves = false;
    bool is_over = false;
  };

  const CodeMap& code() const override { return *code_; }
  const CallTracker& calls() const override { return calls_; }
  std::optional<Subject> find(sbl_entity entity) const override;
  std::string name_of(const Subject& monster) const override { return session_->name_of(*monster.data); }
  bool is_in_arena() const override { return session_->arena() != nullptr; }
  sbl_entity player() const override { return is_in_arena() ? session_->arena()->player() : 0; }

  Outcome play(Pass pass, const Pause& pause);
  void restore_by(std::uint32_t tick);
  void keep_checkpoint();
  bool step();
  void end_pass(Subject concerned = {});
  void apply_alterations();
  void follow_code();

  void hear_probe(const sbl_monster& monster, std::uint32_t note, std::span<const sbl_value> values);
  void hear_entry(const engine::TraceEntry& entry);
  Subject running() const { return calls_.runs().empty() ? Subject() : calls_.runs().back().monster; }
  bool starts_first_state(const Subject& monster) const;
  void raise(const Event& event);
  void raise_trap(const Subject& monster);
  void note_earlier_traps();

  const engine::Scenario& scenario_;
  std::unique_ptr<engine::Session> session_;
  std::map<const engine::Session::Code*, CodeMap> codes_;
  const CodeMap* code_ = nullptr;
  CallTracker calls_;
  Checkpoints checkpoints_{{}};
  std::multimap<Position, Alteration> alterations_;

  Position here_;
  std::unique_ptr<Moment> moment_;
  Ending ending_;
  std::optional<std::uint32_t> last_tick_;

  /// Where the session itself is, and what it is doing.
  Position now_;
  Pass pass_;
  /// Null in the steps that only lead to the pass.
  Observer* observer_ = nullptr;
  /// The session is between two steps of the run as it now is, so it can go on without being restored.
  bool can_go_on_ = true;
  bool has_host_run_ = false;
  std::uint64_t events_since_checkpoint_ = 0;
  /// The ids of those whose traps have been events, or came before the snapshot.
  std::set<std::uint32_t> trapped_;
  /// The ids of those that a handler has put in a state in this step, before their first tick.
  std::set<std::uint32_t> moved_early_;
};

}  // namespace gfc::debugger
