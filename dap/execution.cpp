#include "dap/execution.h"

#include <algorithm>

#include "dap/breakpoints.h"
#include "dap/thread_numbers.h"
#include "engine/runners/trace_output.h"
#include "report/report.h"

namespace gfc::dap {
namespace {

using Reason = debugger::Stop::Reason;

/// A move has this long before it gives way. Most are over by then, so a client that sends requests without waiting for
/// `stopped` seldom finds the program running.
constexpr std::chrono::milliseconds time_slice(50);

bool is_failure(Reason reason) { return reason == Reason::trap || reason == Reason::failed_expect; }

std::string_view name_of_reason(Reason reason, std::string_view arrival) {
  switch (reason) {
    case Reason::line_breakpoint: return "breakpoint";
    case Reason::state_breakpoint: return "function breakpoint";
    case Reason::data_breakpoint: return "data breakpoint";
    case Reason::trap:
    case Reason::failed_expect: return "exception";
    case Reason::pause: return "pause";
    case Reason::start: return arrival == "goto" ? arrival : "entry";
    case Reason::end: return arrival == "goto" ? arrival : "end";
    case Reason::step:
    case Reason::tick: break;
  }
  return arrival;
}

/// An editor shows it beside the thread's name, which a long one would hide.
std::string caption_of(Reason reason, std::uint32_t tick) {
  if (reason == Reason::start) return formatted("Tick {}: the start", tick);
  if (reason == Reason::end) return formatted("Tick {}: the end", tick);
  return formatted("Paused in tick {}", tick);
}

}  // namespace

Beginning::Beginning(const Fields& launch)
    : is_debugging(!launch.flag("noDebug")), stops_on_entry(launch.flag("stopOnEntry")), tick(launch.tick("tick")) {}

Execution::Execution(Connection& connection, Debuggee& debuggee, Sources& sources, Beginning beginning)
    : connection_(connection),
      debuggee_(debuggee),
      debugger_(*debuggee.debugger),
      sources_(sources),
      beginning_(beginning) {
  debugger_.on_output = [this](const debugger::Output& output) { show(output); };
  debugger_.should_pause = [this] { return should_give_way(); };
}

void Execution::choose(Move move) {
  move_ = std::move(move);
  phase_ = Phase::running;
}

void Execution::begin() {
  if (beginning_.is_debugging && beginning_.tick) return go_to_tick(*beginning_.tick);
  if (!beginning_.is_debugging || !beginning_.stops_on_entry) return resume(debugger::Direction::forwards);
  choose({.make = [this] { return debugger_.step_to_entry(); }, .arrival = "entry", .can_finish = true});
}

void Execution::resume(debugger::Direction direction) {
  choose({.make = [=, this] { return debugger_.resume(direction); }, .can_be_continued = true, .can_finish = true});
}

void Execution::step(std::uint32_t thread_number, debugger::Step step, debugger::Direction direction) {
  const bool is_forwards = direction == debugger::Direction::forwards;
  if (thread_number == world_thread_number) {
    const std::uint32_t tick = debugger_.tick();
    return go_to_tick(is_forwards ? tick + 1 : std::max(tick, 1U) - 1);
  }
  const debugger::ThreadId thread = thread_numbered(thread_number);
  // This refuses an unknown thread while the request can still get the error.
  debugger_.stack(thread);
  focus_ = thread;
  choose(
      {.make = [=, this] { return debugger_.step(thread, step, direction); }, .arrival = "step", .can_finish = true});
}

void Execution::go_to_tick(std::uint32_t tick) {
  choose({.make = [=, this] { return debugger_.go_to_tick(tick); }, .arrival = "goto", .can_be_continued = true});
}

bool Execution::should_give_way() {
  if (Clock::now() - advancing_since_ < time_slice) return false;
  return move_.can_be_continued ? connection_.has_news() : connection_.is_asked_to_stop();
}

void Execution::advance() {
  if (announced_threads_.empty()) announce_threads(debugger_.threads());
  advancing_since_ = Clock::now();
  stop_ = move_.make();
  if (stop_.reason == Reason::pause) return;
  // A recording stays open at its end, since that is where one starts to work backwards.
  const bool stays_open = debuggee_.is_recording() && beginning_.is_debugging;
  stop_.reason == Reason::end&& move_.can_finish && !stays_open ? finish() : come_to_rest();
}

void Execution::pause() {
  if (phase_ != Phase::running) return;
  stop_ = {Reason::pause};
  come_to_rest();
}

void Execution::terminate() {
  if (std::exchange(phase_, Phase::ended) != Phase::ended) connection_.announce("terminated");
}

void Execution::show(const debugger::Output& output) {
  using Kind = debugger::Output::Kind;
  const engine::TraceEntry entry{.kind = engine::TraceEntry::Kind::print, .tick = output.tick, .text = output.text};
  const std::string_view category = output.kind == Kind::print     ? "stdout"
                                    : output.kind == Kind::failure ? "stderr"
                                                                   : "console";
  connection_.print(category, engine::line_for(entry, output.who), sources_.place_of(output.place));
}

bool Execution::show_failures() {
  const std::vector<Diagnostic> failures = debugger_.failures();
  for (const Diagnostic& failure : failures)
    connection_.print("stderr", diagnostic_text(failure, false), sources_.place_of(failure.span));
  // The end has a description only where a replay has parted from its recording.
  if (!stop_.description.empty()) connection_.print("stderr", formatted("error: {}\n", stop_.description));
  return !failures.empty() || !stop_.description.empty();
}

void Execution::finish() {
  const bool has_failed = show_failures();
  const std::string subject = debuggee_.test() == nullptr ? "The run ended"
                              : has_failed                ? "The test failed"
                                                          : "The test passed";
  connection_.print("console", formatted("{} after {}.\n", subject, counted(debugger_.tick(), "tick")));
  connection_.announce("exited", {{"exitCode", has_failed ? 1 : 0}});
  terminate();
}

void Execution::announce_threads(const std::vector<debugger::Thread>& threads) {
  std::set<std::uint32_t> numbers;
  for (const debugger::Thread& thread : threads) numbers.insert(number_of_thread(thread.id));
  if (numbers.empty()) numbers.insert(world_thread_number);
  for (const std::uint32_t number : announced_threads_) {
    if (!numbers.contains(number)) connection_.announce("thread", {{"reason", "exited"}, {"threadId", number}});
  }
  for (const std::uint32_t number : numbers) {
    if (!announced_threads_.contains(number))
      connection_.announce("thread", {{"reason", "started"}, {"threadId", number}});
  }
  announced_threads_ = std::move(numbers);
}

std::uint32_t Execution::thread_to_show(const std::vector<debugger::Thread>& threads) const {
  if (threads.empty()) return world_thread_number;
  const auto merit = [&](const debugger::Thread& thread) {
    return std::pair(thread.id == focus_, thread.state != "stopped" && thread.state != "trapped");
  };
  return number_of_thread(std::ranges::max_element(threads, {}, merit)->id);
}

void Execution::come_to_rest() {
  phase_ = Phase::stopped;
  if (stop_.reason == Reason::end) show_failures();
  // Few editors show a stop's text, and this one is the answer to the user's question.
  if (stop_.reason == Reason::data_breakpoint)
    connection_.print("console", formatted("Tick {}: {}\n", debugger_.tick(), stop_.description));

  const std::vector<debugger::Thread> threads = debugger_.threads();
  announce_threads(threads);
  if (stop_.thread) focus_ = stop_.thread;
  shown_thread_ = thread_to_show(threads);

  Json clock{{"tick", debugger_.tick()}, {"firstTick", debugger_.first_tick()}};
  if (const std::optional<std::uint32_t> last = debugger_.last_tick()) clock["lastTick"] = *last;
  if (stop_.thread && *stop_.thread != test_thread) clock["monster"] = *stop_.thread;
  connection_.announce("gfc/tick", std::move(clock));

  Json stopped{{"reason", name_of_reason(stop_.reason, move_.arrival)},
               {"description", caption_of(stop_.reason, debugger_.tick())},
               {"threadId", shown_thread_},
               {"allThreadsStopped", true}};
  if (!stop_.description.empty()) stopped["text"] = stop_.description;
  if (!stop_.breakpoints.empty()) stopped["hitBreakpointIds"] = stop_.breakpoints;
  connection_.announce("stopped", std::move(stopped));
}

Json Execution::exception_info() const {
  if (!is_failure(stop_.reason)) throw Failure("the program has not stopped at a trap or a failed `expect`");
  return {{"exceptionId", filter_behind(stop_.reason)}, {"description", stop_.description}, {"breakMode", "always"}};
}

}  // namespace gfc::dap
