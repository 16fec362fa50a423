#pragma once

#include <chrono>
#include <set>

#include "dap/connection.h"
#include "dap/sources.h"

namespace gfc::dap {

/// What a `launch` asks for once the program is ready.
struct Beginning {
  explicit Beginning(const Fields& launch);

  bool is_debugging;
  bool stops_on_entry;
  std::optional<std::uint32_t> tick;
};

/// Moves the program, and tells the client what it prints, where it stops and how it ends.
///
/// A request only chooses the move, so that it can be answered first. `advance` then makes it, and gives way to further
/// requests if it takes long.
class Execution {
 public:
  enum class Phase { configuring, running, stopped, ended };

  Execution(Connection& connection, Debuggee& debuggee, Sources& sources, Beginning beginning);
  Execution(const Execution&) = delete;
  Execution& operator=(const Execution&) = delete;

  Phase phase() const { return phase_; }
  /// The protocol's number for the thread that the last `stopped` named.
  std::uint32_t shown_thread() const { return shown_thread_; }

  /// These choose the next move.
  void begin();
  void resume(debugger::Direction direction);
  /// Takes the protocol's number for the thread, and throws Refusal if there is none such.
  void step(std::uint32_t thread_number, debugger::Step step, debugger::Direction direction);
  void go_to_tick(std::uint32_t tick);

  /// Makes the move, or a part of it. The phase is still `running` if it has given way to the client.
  void advance();
  /// These do nothing if the program has already stopped, or ended.
  void pause();
  void terminate();

  /// The body for `exceptionInfo`.
  Json exception_info() const;

 private:
  struct Move {
    std::function<debugger::Stop()> make;
    /// The protocol's reason for a stop that the move was meant to reach.
    std::string_view arrival;
    /// Whether making it again goes on from where it gave way. A step would start anew.
    bool can_be_continued = false;
    /// Whether a program that reaches its end in this way is over.
    bool can_finish = false;
  };
  using Clock = std::chrono::steady_clock;

  void choose(Move move);
  bool should_give_way();
  void show(const debugger::Output& output);
  /// Prints why the program has failed, if it has, and gives whether it has.
  bool show_failures();
  void finish();
  void come_to_rest();
  /// Tells of those that have come and gone, since some editors ask for the threads only then.
  void announce_threads(const std::vector<debugger::Thread>& threads);
  /// The protocol's number for the thread that the editor should show.
  std::uint32_t thread_to_show(const std::vector<debugger::Thread>& threads) const;

  Connection& connection_;
  Debuggee& debuggee_;
  debugger::Debugger& debugger_;
  Sources& sources_;
  Beginning beginning_;
  Phase phase_ = Phase::configuring;
  Move move_;
  Clock::time_point advancing_since_;
  debugger::Stop stop_{debugger::Stop::Reason::start};
  /// The last thread that has been stepped, or that a stop was about.
  std::optional<debugger::ThreadId> focus_;
  std::uint32_t shown_thread_ = 0;
  std::set<std::uint32_t> announced_threads_;
};

}  // namespace gfc::dap
