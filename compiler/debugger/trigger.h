#pragma once

#include "debugger/debugger.h"
#include "debugger/frame_values.h"
#include "debugger/hit_count.h"
#include "debugger/watch.h"

namespace gfc::debugger {

/// A program in which a breakpoint may lie. A reload gives a recording several.
struct DebuggedProgram {
  const sbl::Compiled* compiled;
  /// Before flattening.
  const ir::Module* module;
};

/// A breakpoint that has been set. It tells which events hit it, and counts those.
class Trigger {
 public:
  struct Hit {
    Stop::Reason reason;
    Subject monster;
    std::string description;
    /// A log point gives this, and does not stop.
    std::optional<Output> log;
  };

  /// The programs come in the order in which to prefer them for the placement.
  Trigger(Breakpoint breakpoint, std::span<const DebuggedProgram> programs, const View& view, Position now);

  const Breakpoint& breakpoint() const { return breakpoint_; }
  const Placement& placement() const { return placement_; }
  void set_id(std::uint32_t id) { breakpoint_.id = id; }
  bool counts_hits() const { return hit_count_.has_value(); }

  /// Whether an event of this kind can hit it. No other need be shown to it.
  bool heeds(Event::Kind kind) const { return (heeded_ >> static_cast<unsigned>(kind) & 1U) != 0; }
  /// These three follow those of Observer.
  void look_afresh(const View& view);
  void pass(const Event& event, const View& view);
  std::optional<Hit> see(const Event& event, Position position, const View& view);

  /// How many hits lie between the position where it was set and the last event that it saw. It is negative if that
  /// event is the earlier.
  std::int64_t hits = 0;

 private:
  /// The condition and the log message, for one place in one kind of monster.
  struct Expressions {
    std::optional<Expression> condition;
    std::optional<LogMessage> message;
    /// Why they do not compile there, if they do not.
    std::string mistake;
  };
  /// Where they may have to be evaluated.
  using Scopes = std::vector<std::pair<const sbl::Compiled*, EvaluationScope>>;

  void place(const AtLine& line, const DebuggedProgram& program, Scopes& scopes);
  void place(const OnState& state, const DebuggedProgram& program, Scopes& scopes);
  void check_expressions(const Scopes& scopes);
  Expressions compile(const sbl::Compiled& program, const EvaluationScope& scope) const;

  std::optional<Hit> match(const Event& event, const View& view, Subject& self);
  const Expressions& expressions_for(const View& view, const Subject& self, const FrameValues& values);

  Breakpoint breakpoint_;
  Placement placement_;
  Position set_at_;
  /// A bit for each kind of event.
  unsigned heeded_ = 0;
  std::optional<HitCount> hit_count_;
  /// For a line, its statement in each program.
  std::vector<Span> statements_;
  std::optional<Watch> watch_;
  std::map<std::tuple<const MonsterKind*, const SourceFile*, std::uint32_t>, Expressions> expressions_;
  /// They compile in some kind of monster, so one that lacks their names is not meant.
  bool are_expressions_sound_ = false;
};

}  // namespace gfc::debugger
