#pragma once

#include "reference/stage.h"
#include "reference/strand.h"

namespace gfc::test::reference {

/// The rules that a run has put to use, in a few words each.
using Rules = std::set<std::string>;

/// A monster that runs by walking the typed program. It applies the rules of time as docs/sbl.md gives them, and must
/// share no code with the compiler's lowering.
class Actor final : public Player {
 public:
  Actor(Stage& its_stage, const sbl::Program& its_program, std::string_view its_kind, std::uint32_t its_id,
        const NamedValues& parameters, Rules& used);

  void tick() override;
  void deliver(std::string_view event, const Values& arguments) override;
  void stop() override;
  void set(std::string_view variable, const Value& value) override { variables.find(variable)->second = value; }
  Portrait portrait() const override;

  Value property(sbl::typed::Property which) const;
  /// Its own version of a constant or a variable.
  Value member(const sbl::Symbol& symbol) const;
  bool is_in_group(std::uint32_t group) const;
  /// Cancels the extern action of each branch, from the last, and runs its `defer`s. `cause` is as in "a lost race".
  void abandon_branches(Strand& strand, std::string_view cause);
  /// It counts as stopped from then on, even for the `defer`s that are still to run.
  void halt() { status_ = SBL_STOPPED; }
  void use_rule(std::string rule) { used_.insert(std::move(rule)); }

  Stage& stage;
  const sbl::Program& program;
  const sbl::Monster& kind;
  const std::uint32_t id;
  NamedValues variables;

 private:
  /// One stay in a state.
  struct Visit {
    std::uint32_t state;
    Values arguments;
    /// Null between two runs of the body.
    std::unique_ptr<Strand> body;
  };
  /// The monster, a group or a state.
  struct Level {
    const sbl::Reactions* reactions;
    std::string_view name;
  };

  const ir::Monster& outline() const { return program.tables.monsters[kind.index]; }
  bool is_final() const { return outline().states[current_.state].is_final; }
  void initialise(const NamedValues& parameters);
  /// Those whose guards and handlers apply, from the outermost.
  std::vector<Level> levels() const;
  void test_guards();
  /// Runs a guard or a handler, and gives whether it changed the state.
  bool react(const sbl::Body& body, Frame frame, bool can_restart);
  void run_body();
  /// Gives whether the monster has more to do in this tick.
  bool end_body(bool began_earlier);
  bool depart(const Departure& departure, bool can_restart);
  bool interrupt(const Departure& departure);
  void tell_calls(Strand* strand, ir::Hook hook);
  void tell_call(const Strand& strand, ir::Hook hook);
  void abandon(Strand* strand, std::string_view cause);
  void abandon_all(std::string_view cause);
  /// Does nothing unless the monster is running.
  void catching_traps(const std::function<void()>& work);

  Rules& used_;
  sbl_status status_ = SBL_RUNNING;
  std::string trap_;
  std::int32_t ticks_ = 0;
  Visit current_;
  std::optional<Visit> paused_;
  /// For the guard or the handler that is running.
  Strand reaction_;
};

}  // namespace gfc::test::reference
